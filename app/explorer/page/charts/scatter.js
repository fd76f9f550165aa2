// Words on a plane, with zoom, labels that never overlap, and perhaps arrows.

import { h } from "../core/dom.js";
import { whole } from "../core/format.js";
import { color, seriesColor } from "../core/theme.js";
import { Camera } from "./camera.js";
import { axis, Figure, plain, shortened } from "./figure.js";
import { placeLabels } from "./labels.js";

const STEPS = {
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  ArrowUp: [0, 1, 0],
  ArrowDown: [0, -1, 0],
  "+": [0, 0, 1],
  "=": [0, 0, 1],
  "-": [0, 0, -1],
};
const hue = (point) => (point.muted ? color("muted") : seriesColor(point.cluster ?? 0));
const places = (points) => ({ x: points.map(({ x }) => x), y: points.map(({ y }) => y) });

/** A trace for each colour, which Plotly draws much faster than a colour for each point. */
function dotTraces(points) {
  const size = points.length > 3000 ? 4 : points.length > 300 ? 6 : 8;
  const opacity = points.length > 300 ? 0.5 : 0.85;
  return [...Map.groupBy(points, (point) => `${point.muted} ${point.cluster}`).values()].map((some) => ({
    ...places(some),
    mode: "markers",
    marker: { size, opacity, color: hue(some[0]) },
    customdata: some.map(({ number }) => number),
    hovertext: some.map(({ word, count }) => plain(shortened(word, 80)) + (count ? ` · ${whole(count)}×` : "")),
    hoverinfo: "text",
  }));
}

const labelTrace = (labels) => ({
  ...places(labels),
  mode: "markers+text",
  marker: {
    size: labels.map(({ strong }) => (strong ? 11 : 7)),
    color: labels.map(hue),
    opacity: 1,
    line: { width: 0 },
  },
  text: labels.map(({ label }) => plain(label)),
  textposition: labels.map(({ side }) => side),
  textfont: {
    shadow: Array(3)
      .fill(`0 0 3px ${color("surface")}`)
      .join(),
    size: labels.map(({ size }) => size),
    weight: labels.map(({ strong }) => (strong ? 700 : 400)),
    color: labels.map(({ muted }) => color(muted ? "muted" : "text")),
  },
  hoverinfo: "skip",
});

const arrowTrace = ([from, to]) => ({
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

/**
 * `points` are `{word, x, y}`, the most important first, and may have `count`, `cluster`, `strong` and `muted`.
 * `arrows` are pairs of them. With `axes`, two titles, the axes are drawn. For `stretch`, see `Camera`.
 * `linkOf(point)` is where a click leads, and `onView` is told which points are in view.
 */
export function scatter(
  visit,
  { title, points, arrows = [], axes, stretch = 1, caption, kind = "tall", linkOf, onView, tool },
) {
  const camera = new Camera(points, axes ? Infinity : stretch, visit.params.zoom);
  const margin = axes ? { l: 68, r: 8, t: 8, b: 52 } : { l: 0, r: 0, t: 0, b: 0 };
  let area;

  function describe({ width, height }) {
    area = { width: width - margin.l - margin.r, height: height - margin.t - margin.b };
    const [xs, ys] = camera.ranges(area);
    const [across, up] = camera.scales(area);
    const size = points.length > 60 || width < 500 ? 12 : 14;
    const locate = (point, number) => ({
      ...point,
      number,
      px: (point.x - xs[0]) * across,
      py: (ys[1] - point.y) * up,
    });
    const located = points.map(locate);
    const within = (spare) =>
      located.filter(
        ({ px, py }) => px >= -spare && px <= area.width + spare && py >= -spare && py <= area.height + spare,
      );
    const seen = within(0).map((point) => ({
      ...point,
      label: shortened(point.word),
      size: point.strong ? size + 2 : size,
    }));
    const labels = placeLabels(
      seen.toSorted((a, b) => !!b.strong - !!a.strong),
      arrows.map((ends) => ends.map(locate)),
      area,
    );
    const line = (n, range) => axis(axes?.[n], { range, visible: !!axes, fixedrange: false });
    onView?.(seen);
    return {
      data: [...arrows.map(arrowTrace), ...dotTraces(within(300)), labelTrace(labels)],
      layout: { margin, dragmode: "pan", xaxis: line(0, xs), yaxis: line(1, ys) },
    };
  }

  function move(change) {
    if (!area || visit.signal.aborted) return;
    change();
    visit.note({ zoom: `${camera}` });
    figure.redraw();
  }

  const step = (key) => move(() => (key === "0" ? camera.reset() : camera.step(...STEPS[key], area)));
  const button = (text, label, key) =>
    h("button", { class: "small", "aria-label": label, onclick: () => step(key) }, text);
  const events = {
    plotly_relayout: () =>
      move(() => camera.adopt(figure.plot.layout.xaxis.range, figure.plot.layout.yaxis.range, area)),
    plotly_click: ({ points: [hit] }) => linkOf && visit.go(linkOf(points[hit.customdata])),
  };
  const tools = [
    tool,
    h(
      "span",
      { class: "joined" },
      button("+", "Zoom in", "+"),
      button("−", "Zoom out", "-"),
      button("Fit", "Fit all", "0"),
    ),
  ];
  // Where the picture is not the whole page, the wheel is left to scroll.
  const figure = new Figure(visit, {
    title,
    describe,
    kind,
    caption,
    tools,
    events,
    config: { scrollZoom: kind === "full" },
  });
  figure.plot.tabIndex = 0;
  figure.plot.setAttribute("role", "application");
  figure.plot.setAttribute("aria-description", "Arrow keys move, plus and minus zoom, and 0 fits all.");
  figure.plot.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !(event.key in STEPS || event.key === "0")) return;
    event.preventDefault();
    step(event.key);
  });

  function reveal(point) {
    for (const each of points) each.strong = each === point;
    move(() => camera.moveTo(point.x, point.y, Math.max(camera.zoom, Math.sqrt(points.length / 120))));
  }

  return { element: figure.element, reveal };
}
