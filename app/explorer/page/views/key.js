// Asks for an API key.

import { h } from "../core/dom.js";
import { storedKey, storeKey } from "../core/key.js";
import { textField } from "../parts/fields.js";
import { note } from "../parts/notices.js";

export function keyView(visit) {
  const isAsked = visit.view === "key"; // by the user, and not by a refusal
  function onsubmit(event) {
    event.preventDefault();
    const { key, lasting } = event.target.elements;
    storeKey(key.value.trim(), lasting.checked);
    if (isAsked) visit.redirect("");
    else visit.reload();
  }
  const rules = {
    type: "password",
    "data-focus": true,
    pattern: "\\s*[!-~]+\\s*",
    title: "The key, as it was printed.",
  };
  return h(
    "form",
    { class: "card narrow", onsubmit },
    h("h1", {}, isAsked ? "Use another key" : "This server needs a key"),
    !isAsked &&
      storedKey() &&
      h("p", { class: "failure", role: "alert" }, "That key was refused. It may be mistyped or revoked."),
    note("Whoever runs the server can make one with ", h("code", {}, "nearword keys create"), "."),
    textField("API key", "key", "", rules),
    h(
      "label",
      { class: "row" },
      h("input", { type: "checkbox", name: "lasting" }),
      "Remember it after this tab closes",
    ),
    h("button", { class: "primary" }, "Continue"),
  );
}
