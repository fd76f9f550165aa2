// Headings, cards, tables and other ways to lay an answer out.

import { href } from "../core/address.js";
import { h } from "../core/dom.js";
import { counted, fixed, reference } from "../core/format.js";

export const heading = (title, about, ...actions) =>
  h(
    "header",
    { class: "heading" },
    h("div", {}, h("h1", {}, title), h("p", {}, about)),
    h("div", { class: "row" }, actions),
  );

export const card = (title, aside, ...content) =>
  h("section", { class: "card" }, h("header", {}, h("h2", {}, title), h("span", { class: "note" }, aside)), content);

export const columns = (...parts) => h("div", { class: "columns" }, parts);
export const badge = (text, kind = "") => h("span", { class: `badge ${kind}` }, text);
export const summary = (model) => `${reference(model)} · ${model.algorithm} · ${counted(model.vocabulary, "word")}`;
export const modelLink = (model) => h("a", { href: href("model", { model }) }, model);
export const wordLink = (address, word) => h("a", { class: "word", href: address, dir: "auto" }, word);

/** `columns` maps each title to a function of the row. A title that starts with # is of numbers. */
export function table(rows, columns, rowClass = () => null) {
  const shown = Object.entries(columns).filter(([, cell]) => cell);
  const kind = (title) => (title.startsWith("#") ? "number" : null);
  const text = (title) => title.replace(/^#/, "");
  const head = shown.map(([title]) => h("th", { scope: "col", class: kind(title) }, text(title)));
  const line = (row, n) =>
    h(
      "tr",
      { class: rowClass(row) },
      shown.map(([title, cell]) => h("td", { class: kind(title), "data-title": text(title) }, cell(row, n))),
    );
  return h(
    "div",
    { class: "scroll" },
    h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows.map(line))),
  );
}

export const scoreBar = (score) =>
  h("span", { class: "score" }, h("span", { class: "track", "--share": Math.max(score ?? 0, 0) }), fixed(score));

function definitions(kind, values) {
  const shown = (value) => (typeof value === "string" ? value : JSON.stringify(value));
  const entry = ([name, value]) => value != null && h("div", {}, h("dt", {}, name), h("dd", {}, shown(value)));
  return h("dl", { class: kind }, Object.entries(values).map(entry));
}

export const facts = (values) => definitions("facts", values);
export const figures = (values) => definitions("figures", values);
