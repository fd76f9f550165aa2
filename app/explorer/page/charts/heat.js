// Cosines as a grid of colours.

import { fixed } from "../core/format.js";
import { color } from "../core/theme.js";
import { axis, Figure, plain, shortened } from "./figure.js";

export function heatChart(visit, title, words, scores) {
  const labels = words.map((word) => plain(shortened(word, 20)));
  const low = Math.min(0, ...scores.flat());

  function describe({ width, height }) {
    const cell = (Math.min(width, height) - 110) / words.length;
    // Numbered, since Plotly would read words such as 1999 as places on a scale.
    const ticks = {
      ticks: "",
      ticklabelstandoff: 6,
      tickvals: words.map((_, n) => n),
      ticktext: labels,
      tickfont: { size: Math.min(13, Math.max(cell - 1, 7)) },
    };
    const side = (more) =>
      axis("", { ...ticks, showgrid: false, zeroline: false, automargin: true, constrain: "domain", ...more });
    const below = low < 0 ? [[0, color("heat-low")]] : [];
    const trace = {
      type: "heatmap",
      z: scores,
      zmin: low && -1,
      zmax: 1,
      colorscale: [...below, [low < 0 ? 0.5 : 0, color("heat-zero")], [1, color("heat-high")]],
      xgap: cell > 12 ? 2 : 0,
      ygap: cell > 12 ? 2 : 0,
      texttemplate: cell > 28 ? "%{z:.2f}" : "",
      textfont: { size: 11 },
      hovertext: scores.map((row, r) => row.map((score, c) => `${labels[r]} · ${labels[c]}: ${fixed(score)}`)),
      hoverinfo: "text",
      showscale: cell <= 28 && width > 500,
      colorbar: { thickness: 10, outlinewidth: 0, len: 0.6 },
    };
    const layout = {
      margin: { l: 16, r: 16, t: 16, b: 8 },
      xaxis: side({ side: "top", tickangle: cell > 20 ? -45 : -90 }),
      yaxis: side({ autorange: "reversed", scaleanchor: "x" }),
    };
    return { data: [trace], layout };
  }

  return new Figure(visit, { title, describe, kind: "square", caption: "Each cell is the cosine of two words." });
}
