// Chooses which points get a label, and on which side, so that no two labels overlap.

import { FONT, shortened } from "./figure.js";

const GAP = 7; // from a point's centre, about as Plotly sets it
const MOST = 400;
const ruler = document.createElement("canvas").getContext("2d");

function sides(x, y, width, height) {
  const [right, left, above, below] = [x + GAP, x - GAP - width, y - GAP - height + 2, y + GAP - 2];
  return [
    ["middle right", right, y - height / 2],
    ["middle left", left, y - height / 2],
    ["top center", x - width / 2, above],
    ["bottom center", x - width / 2, below],
    ["top right", right, above],
    ["bottom right", right, below],
    ["top left", left, above],
    ["bottom left", left, below],
  ].map(([side, left, top]) => ({ side, left, top, right: left + width, bottom: top + height }));
}

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const grown = (box, by) => ({ left: box.left - by, right: box.right + by, top: box.top - by, bottom: box.bottom + by });
const dotAt = ({ px, py }) => grown({ left: px, right: px, top: py, bottom: py }, 3);

function dotsAlong([from, to]) {
  const count = Math.min(Math.ceil(Math.hypot(to.px - from.px, to.py - from.py) / 10), 150);
  const between = (name, share) => from[name] + share * (to[name] - from[name]);
  return Array.from({ length: count }, (_, n) => ({ px: between("px", n / count), py: between("py", n / count) }));
}

/**
 * `points` are `{px, py, word, strong}` in pixels, the most important first, and `lines` are pairs of them.
 * Gives the points whose labels fit, each with a `size` and a `side`.
 */
export function placeLabels(points, lines, area, usualSize) {
  // In a crowd a label may cover other dots. Otherwise it keeps clear of dots and lines where it can.
  const isCrowded = points.length > 300;
  const obstacles = isCrowded ? [] : [...points, ...lines.flatMap(dotsAlong)].map(dotAt);
  const [taken, placed] = [[], []];
  const isClear = (box, others) => !others.some((other) => overlap(box, other));
  const isInside = (box) => box.left >= 0 && box.top >= 0 && box.right <= area.width && box.bottom <= area.height;
  for (const point of points) {
    if (placed.length === MOST) break;
    if (isCrowded && !isClear(dotAt(point), taken)) continue;
    const size = usualSize + (point.strong ? 2 : 0);
    ruler.font = `${point.strong ? 700 : 400} ${size}px ${FONT}`;
    const boxes = sides(point.px, point.py, ruler.measureText(shortened(point.word)).width, size + 3);
    const free = boxes.slice(0, isCrowded ? 2 : 8).filter((box) => isInside(box) && isClear(box, taken));
    const covered = free.map((box) => obstacles.filter((dot) => overlap(box, dot)).length);
    const box = free[covered.indexOf(Math.min(...covered))];
    if (!box) continue;
    taken.push(grown({ ...box, left: box.left - 3, right: box.right + 3 }, isCrowded ? 4 : 1), dotAt(point));
    placed.push({ ...point, size, side: box.side });
  }
  return placed;
}
