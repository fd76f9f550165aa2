// Which part of a plane is in view: a centre, and how many times nearer than the whole.

const clamp = (zoom) => Math.min(Math.max(zoom, 0.25), 2000);

function extent(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return { middle: (low + high) / 2, span: high - low };
}

export class Camera {
  #whole;
  #stretch;

  /**
   * To fill the picture, a unit may be `stretch` times as long on one axis as on the other.
   * `saved` is an earlier `toString()`.
   */
  constructor(points, stretch, saved = "") {
    this.#whole = { x: extent(points.map(({ x }) => x)), y: extent(points.map(({ y }) => y)) };
    this.#stretch = stretch;
    this.reset();
    const numbers = saved.split("_").map(Number);
    if (numbers.length === 3 && numbers.every(Number.isFinite)) this.moveTo(...numbers);
  }

  reset() {
    this.moveTo(this.#whole.x.middle, this.#whole.y.middle, 1);
  }

  moveTo(x, y, zoom) {
    Object.assign(this, { x, y, zoom: clamp(zoom) });
  }

  /** Pixels to a unit. The whole leaves room at its edges for labels. */
  scales({ width, height }) {
    const x = (width - Math.min(150, width / 4)) / this.#whole.x.span;
    const y = (height - 56) / this.#whole.y.span;
    const even = Math.min(x, y) === Infinity ? 1 : Math.min(x, y);
    return [x, y].map((own) => this.zoom * (own > 1e7 ? even : Math.min(own, even * this.#stretch)));
  }

  ranges(area) {
    const [x, y] = this.scales(area);
    const around = (middle, half) => [middle - half, middle + half];
    return [around(this.x, area.width / x / 2), around(this.y, area.height / y / 2)];
  }

  /** Follows a picture whose plotting area was moved by `x` and `y` pixels, and scaled from its top left corner. */
  follow({ x, y, scale }, area) {
    const [across, up] = this.scales(area);
    const gone = (length, shift) => (length / 2 - shift) / scale - length / 2;
    this.moveTo(this.x + gone(area.width, x) / across, this.y - gone(area.height, y) / up, this.zoom * scale);
  }

  step(right, up, nearer, area) {
    const [x, y] = this.scales(area);
    this.moveTo(this.x + (80 * right) / x, this.y + (80 * up) / y, this.zoom * 1.6 ** nearer);
  }

  toString() {
    const isWhole = this.zoom === 1 && this.x === this.#whole.x.middle && this.y === this.#whole.y.middle;
    return isWhole ? "" : [this.x, this.y, this.zoom].map((number) => +number.toPrecision(5)).join("_");
  }
}
