// Scores with their 95% intervals, best at the top.

import { interval } from "../core/format.js";
import { color } from "../core/theme.js";
import { axis, Figure, plain, shortened } from "./figure.js";

export function intervalChart(visit, board) {
  const rows = board.items.map(({ model, score, within_noise }) => ({ label: model, score, isBest: within_noise }));
  if (board.baseline) rows.push({ label: "tf-idf baseline", score: board.baseline });

  function trace({ score, isBest }, n) {
    const hue = color(isBest ? "accent" : "muted");
    const reach = { array: [score.high - score.value], arrayminus: [score.value - score.low] };
    return {
      x: [score.value],
      y: [n],
      mode: "markers",
      marker: { size: 10, color: hue },
      error_x: { ...reach, type: "data", symmetric: false, color: hue, thickness: 2, width: 4 },
      hovertext: interval(score),
      hoverinfo: "text",
    };
  }

  const ticks = { tickvals: rows.map((_, n) => n), ticktext: rows.map(({ label }) => plain(shortened(label, 24))) };
  const describe = () => ({
    data: rows.map(trace),
    layout: {
      margin: { l: 8, r: 16, t: 4, b: 52 },
      xaxis: axis(`${board.measure} on ${board.dataset}`),
      yaxis: axis("", {
        ...ticks,
        range: [rows.length - 0.5, -0.5],
        zeroline: false,
        automargin: true,
        ticklabelstandoff: 8,
        tickfont: { size: 13 },
      }),
    },
  });
  const caption = "Bars are 95% intervals. Those in colour cannot be told from the best.";
  const figure = new Figure(visit, { title: `Leaderboard of ${board.dataset}`, describe, caption });
  figure.element.style.setProperty("--height", `${70 + 38 * rows.length}px`);
  return figure;
}
