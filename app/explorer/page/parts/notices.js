// Waiting, nothing to show, and failure. Each says what to do next.

import { href } from "../core/address.js";
import { fill, h } from "../core/dom.js";
import { parseGroups, parseWords, quoted } from "../core/words.js";

export const spinner = (text = "Loading…") => h("p", { class: "waiting", role: "status" }, text);
export const note = (...text) => h("p", { class: "note" }, text);
export const commands = (...lines) => h("pre", { tabindex: 0 }, lines.join("\n"));
export const empty = (title, ...more) => h("div", { class: "empty" }, h("h2", {}, title), more);

/** This view with a word respelt, wherever it stands in the settings. */
function respelt(visit, word, better) {
  const inList = (text) =>
    text.replace(/"(?:[^"]|"")+"|[^\s,]+/g, (it) => (parseWords(it)[0] === word ? quoted(better) : it));
  const holds = ([name, text]) => name !== "model" && (text === word || parseGroups(text).flat().includes(word));
  const settings = Object.entries(visit.params).filter(holds);
  return visit.changed(
    Object.fromEntries(settings.map(([name, text]) => [name, text === word ? better : inList(text)])),
  );
}

function nextStep(error, visit) {
  if (error.suggestions?.length) {
    return error.suggestions.map((each) => h("a", { class: "chip", href: respelt(visit, error.word, each) }, each));
  }
  if (error.word) return note("Try another word. One that is rare in the corpus gets no vector.");
  if (error.status === 401 || error.status === 403)
    return h("a", { class: "button", href: href("key") }, "Enter a key");
  if (error.status === 404) return h("a", { class: "button", href: href("models") }, "See the models");
  if (!error.status || error.status >= 500) return h("button", { type: "button", onclick: visit.reload }, "Try again");
}

export function failure(error, visit) {
  if (error.name === "AbortError") return null;
  if (error.status === undefined) reportError(error); // a fault of the page, and no answer of the server
  const text = error.message.replace(/ Close spellings: .*/s, " Did you mean:");
  return h(
    "div",
    { class: "failure", role: "alert" },
    h("p", {}, text),
    h("div", { class: "row" }, nextStep(error, visit)),
  );
}

/** A part of a view that arrives, or fails, by itself. */
export function later(visit, make, waiting) {
  const place = h("div", { class: "later" }, spinner(waiting));
  make(visit).then(
    (nodes) => fill(place, nodes),
    (error) => fill(place, failure(error, visit)),
  );
  return place;
}

/** Says which of the typed words have no vector, or only a composed one. */
export function wordNotes({ unknown = [], composed = [] }) {
  const listed = (text, words) =>
    words.length > 0 && h("p", { class: "warning" }, text, words.slice(0, 30).join(", "), words.length > 30 && "…");
  return [
    listed("Not in the model, and left out: ", unknown),
    listed("Not in the vocabulary, and composed from subwords: ", composed),
  ];
}
