// Dragging, pinching and the wheel. A crowded picture is slow to draw, so it is only slid and scaled until they end.

const STILL = { x: 0, y: 0, scale: 1 };
const SLOP = 5; // pixels that a click may move
const WHEEL_REST = 150; // milliseconds

export class Gestures {
  #pointers = new Map();
  #shift = STILL;
  #resting;
  #travel = 0;

  /** `onEnd` is told where the picture's top left corner went, and its scale. */
  constructor(element, onEnd, { hasWheel, signal }) {
    Object.assign(this, { element, onEnd });
    element.addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#drag(event), { signal });
    for (const name of ["pointerup", "pointercancel"])
      addEventListener(name, (event) => this.#release(event), { signal });
    if (hasWheel) element.addEventListener("wheel", (event) => this.#roll(event), { passive: false });
  }

  /** Whether the last press moved too far to be a click. */
  get wasDrag() {
    return this.#travel > SLOP;
  }

  #place({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** The middle of the fingers, and how far apart they are. */
  #grip() {
    const [a, b = a] = this.#pointers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, width: Math.hypot(a.x - b.x, a.y - b.y) || 1 };
  }

  #carry(from, to, factor) {
    const { x, y, scale } = this.#shift;
    this.#shift = { x: to.x + (x - from.x) * factor, y: to.y + (y - from.y) * factor, scale: scale * factor };
    const transform = `translate(${this.#shift.x}px, ${this.#shift.y}px) scale(${this.#shift.scale})`;
    this.element.firstElementChild?.style.setProperty("transform", transform);
  }

  #press(event) {
    if (event.button) return;
    if (!this.#pointers.size) this.#travel = 0;
    this.#pointers.set(event.pointerId, this.#place(event));
  }

  #drag(event) {
    if (!this.#pointers.has(event.pointerId)) return;
    const from = this.#grip();
    this.#pointers.set(event.pointerId, this.#place(event));
    const to = this.#grip();
    this.#travel += Math.hypot(to.x - from.x, to.y - from.y);
    this.#carry(from, to, to.width / from.width);
  }

  #release(event) {
    if (event.type === "pointercancel") this.#shift = STILL; // the page scrolls instead
    if (this.#pointers.delete(event.pointerId) && !this.#pointers.size && this.#travel) this.#end();
  }

  #roll(event) {
    event.preventDefault();
    const place = this.#place(event);
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1); // a touchpad pinches with Ctrl
    this.#carry(place, place, 2 ** (-Math.min(Math.max(pixels, -150), 150) / 300));
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => this.#pointers.size || this.#end(), WHEEL_REST);
  }

  #end() {
    this.onEnd(this.#shift);
    this.#shift = STILL;
  }
}
