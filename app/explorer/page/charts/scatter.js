// Words on a plane, with zoom, labels that never overlap, and perhaps arrows.

import { h } from "../core/dom.js";
import { Camera } from "./camera.js";
import { axis, Figure } from "./figure.js";
import { Gestures } from "./gestures.js";
import { placeLabels } from "./labels.js";
import { arrowTrace, dotTraces, labelTrace } from "./traces.js";

const REACH = 20; // pixels from a word's dot within which a click opens it
const STEPS = {
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  ArrowUp: [0, 1, 0],
  ArrowDown: [0, -1, 0],
  "+": [0, 0, 1],
  "=": [0, 0, 1],
  "-": [0, 0, -1],
};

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
    const pixels = ({ x, y }) => ({ px: (x - xs[0]) * across, py: (ys[1] - y) * up });
    for (const point of points) Object.assign(point, pixels(point));
    const seen = points.filter(({ px, py }) => px >= 0 && px <= area.width && py >= 0 && py <= area.height);
    const ranked = seen.toSorted((a, b) => !!b.strong - !!a.strong);
    const labels = placeLabels(ranked, arrows, area, points.length > 60 || width < 500 ? 12 : 14);
    const line = (n, range) => axis(axes?.[n], { range, visible: !!axes });
    onView?.(seen);
    return {
      data: [...arrows.map(arrowTrace), ...dotTraces(seen), labelTrace(labels)],
      layout: { margin, xaxis: line(0, xs), yaxis: line(1, ys) },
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
  const zooming = [button("+", "Zoom in", "+"), button("−", "Zoom out", "-"), button("Fit", "Fit all", "0")];
  const tools = [tool, h("span", { class: "joined" }, zooming)];
  const figure = new Figure(visit, { title, describe, kind, caption, tools });
  const follow = ({ x, y, scale }) =>
    move(() => camera.follow({ x: x + margin.l * (scale - 1), y: y + margin.t * (scale - 1), scale }, area));
  // Where the picture is not the whole page, the wheel is left to scroll.
  const gestures = new Gestures(figure.plot, follow, { hasWheel: kind === "full", signal: visit.signal });
  // Plotly's own click needs a hover first, which a finger does not always give.
  figure.plot.addEventListener("click", ({ clientX, clientY }) => {
    const { left, top } = figure.plot.getBoundingClientRect();
    const away = ({ px, py }) => Math.hypot(left + margin.l + px - clientX, top + margin.t + py - clientY);
    const nearest = points.reduce((best, point) => (away(point) < away(best) ? point : best));
    if (!gestures.wasDrag && away(nearest) < REACH) visit.go(linkOf(nearest));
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
