// Plotly's traces for words on a plane: dots, labels and arrows.

import { whole } from "../core/format.js";
import { color, seriesColor } from "../core/theme.js";
import { plain, shortened } from "./figure.js";

const DENSE = 3000; // dots
const hue = (point) => (point.muted ? color("muted") : seriesColor(point.cluster ?? 0));
const places = (points) => ({ x: points.map(({ x }) => x), y: points.map(({ y }) => y) });

const pointable = (points) => ({
  ...places(points),
  hovertext: points.map(({ word, count }) => plain(shortened(word, 80)) + (count ? ` · ${whole(count)}×` : "")),
  hoverinfo: "text",
});

/** Each dot is an element, so one that another would cover is left out until there is room. */
function thinned(points, size) {
  const cells = new Set();
  return points.filter(({ px, py }) => {
    const cell = Math.round(px / size) * 100_000 + Math.round(py / size);
    return !cells.has(cell) && cells.add(cell);
  });
}

/** A trace for each colour, which Plotly draws much faster than a colour for each point. */
export function dotTraces(points) {
  const size = points.length > DENSE ? 5 : points.length > 300 ? 6 : 8;
  const opacity = points.length > 300 ? 0.5 : 0.85;
  const shown = points.length > DENSE ? thinned(points, size) : points;
  const groups = Map.groupBy(shown, (point) => (point.muted ? -1 : point.cluster));
  const trace = (some) => ({ ...pointable(some), mode: "markers", marker: { size, opacity, color: hue(some[0]) } });
  return [...groups.values()].map(trace);
}

export const labelTrace = (labels) => ({
  ...pointable(labels),
  mode: "markers+text",
  marker: {
    size: labels.map(({ strong }) => (strong ? 11 : 7)),
    color: labels.map(hue),
    opacity: 1,
    line: { width: 0 },
  },
  text: labels.map(({ word }) => plain(shortened(word))),
  textposition: labels.map(({ side }) => side),
  textfont: {
    shadow: Array(3)
      .fill(`0 0 3px ${color("surface")}`)
      .join(),
    size: labels.map(({ size }) => size),
    weight: labels.map(({ strong }) => (strong ? 700 : 400)),
    color: labels.map(({ muted }) => color(muted ? "muted" : "text")),
  },
});

export const arrowTrace = ([from, to]) => ({
  ...places([from, to]),
  mode: "lines+markers",
  line: { width: 1.6, color: hue(to) },
  marker: {
    symbol: "arrow",
    angleref: "previous",
    size: [0, 12],
    standoff: 4,
    color: hue(to),
    opacity: 1,
    line: { width: 0 },
  },
  hoverinfo: "skip",
});
