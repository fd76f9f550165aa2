// A Plotly picture that follows the theme and its box, and can be saved.

import { Problem } from "../core/api.js";
import { h, save } from "../core/dom.js";
import { color } from "../core/theme.js";
import { failure } from "../parts/notices.js";

export const FONT = "Inter, system-ui, Helvetica, Arial, sans-serif";
const CONFIG = { displayModeBar: false, showTips: false, doubleClick: false };
let loading;

/** Plotly is large, so it is loaded with the first picture. */
function loadPlotly() {
  return (loading ??= new Promise((resolve, reject) => {
    const onerror = () => {
      loading = null;
      reject(new Problem({ status: 0, detail: "The plotting library did not load." }));
    };
    document.head.append(h("script", { src: "explorer/plotly.min.js", onload: () => resolve(window.Plotly), onerror }));
  }));
}

export const shortened = (text, most = 32) =>
  text.length > most && [...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text;

/** Plotly reads tags and entities in every label, so all users' text goes through here. XML has no control codes. */
export const plain = (text) =>
  text
    .replace(/[&<>]/g, (sign) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[sign])
    .replace(/[\p{Cc}\uFFFE\uFFFF]/gu, "\uFFFD");

export const axis = (title, more = {}) => ({
  title: { text: title && plain(title), font: { size: 12, color: color("muted") }, standoff: 14 },
  tickfont: { size: 11, color: color("muted") },
  gridcolor: color("grid"),
  zerolinecolor: color("line"),
  fixedrange: true,
  ...more,
});

const themed = (layout) => ({
  paper_bgcolor: color("surface"),
  plot_bgcolor: color("surface"),
  font: { family: FONT, size: 12, color: color("text") },
  hoverlabel: { bgcolor: color("text"), bordercolor: color("text"), font: { family: FONT, color: color("surface") } },
  showlegend: false,
  hovermode: "closest",
  dragmode: false,
  ...layout,
});

export class Figure {
  #drawing = Promise.resolve();
  #isWaiting = false;

  /** `describe({width, height})` gives Plotly's `{data, layout}`. */
  constructor(visit, { title, describe, kind = "", tools = [], caption }) {
    Object.assign(this, { visit, title, describe });
    this.plot = h("div", { class: "plot", role: "img", "aria-label": title });
    const saver = (format) =>
      h(
        "button",
        { class: "small", "aria-label": `Download ${format}`, onclick: () => this.#save(format.toLowerCase()) },
        format,
      );
    const controls = h("div", { class: "row" }, tools, h("span", { class: "joined" }, saver("SVG"), saver("PNG")));
    this.element = h(
      "figure",
      { class: kind },
      this.plot,
      h("figcaption", {}, h("span", { class: "note" }, caption), controls),
    );
    const sizes = new ResizeObserver(() => this.redraw());
    sizes.observe(this.plot);
    addEventListener("themechange", () => this.redraw(), { signal: visit.signal });
    visit.signal.addEventListener("abort", () => sizes.disconnect());
  }

  /** Requests that come while a drawing is under way become one. */
  redraw() {
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    const fail = (error) => this.plot.replaceWith(failure(error, this.visit));
    this.#drawing = this.#drawing.then(() => this.#draw()).catch(fail);
  }

  async #draw() {
    const Plotly = await loadPlotly();
    await new Promise(requestAnimationFrame);
    this.#isWaiting = false;
    const size = { width: this.plot.clientWidth, height: this.plot.clientHeight };
    if (!size.width || this.visit.signal.aborted) return;
    const { data, layout } = this.describe(size);
    await Plotly.react(this.plot, data, themed({ ...size, ...layout }), CONFIG);
    this.plot.firstElementChild.style.removeProperty("transform"); // that a gesture left
  }

  async #save(format) {
    await this.#drawing;
    const options = { format, width: null, height: null, scale: format === "png" ? 2 : 1, imageDataOnly: true };
    const image = await window.Plotly.toImage(this.plot, options);
    const content = format === "svg" ? image : Uint8Array.from(atob(image), (byte) => byte.charCodeAt(0));
    const name = this.title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      .join("-")
      .slice(0, 80);
    save(new Blob([content]), `${name}.${format}`);
  }
}
