// The curl commands and the Python behind a view.

import { fill, h } from "../core/dom.js";
import { curl, program } from "../core/snippets.js";

function snippet(title, text) {
  const code = h("pre", { tabindex: 0, "aria-label": title }, text);
  async function copy({ target }) {
    getSelection().selectAllChildren(code);
    if (!navigator.clipboard) return; // only HTTPS and loopback have one; the selection is left for Ctrl+C
    await navigator.clipboard.writeText(text);
    target.textContent = "Copied";
  }
  return h(
    "div",
    {},
    h("header", {}, h("h3", {}, title), h("button", { class: "small", onclick: copy }, "Copy")),
    code,
  );
}

export class Calls {
  #made = new Map();
  #body = h("div", { class: "snippets" });
  panel = h("details", { class: "calls", hidden: true }, h("summary", {}, "This view in curl and Python"), this.#body);

  replace(calls) {
    this.#made.clear();
    for (const call of calls) this.add(call);
  }

  add(call) {
    this.#made.set(curl(call), call);
    const commands = [...this.#made.keys()].join("\n");
    fill(this.#body, snippet("curl", commands), snippet("Python", program([...this.#made.values()])));
    this.panel.hidden = false;
  }
}
