// Forms. A view's form writes its fields into the address, and the view is drawn from there.

import { h } from "../core/dom.js";

export const VERBATIM = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

export const field = (label, control, kind = "") =>
  h("label", { class: `field ${kind}` }, h("span", {}, label), control);

export const textField = (label, name, value, more = {}) =>
  field(label, h("input", { name, value, required: true, ...VERBATIM, ...more }), "wide");

export const listField = (label, name, value) =>
  field(label, h("textarea", { name, rows: 2, required: true, onkeydown: submitOnEnter, ...VERBATIM }, value), "long");

function submitOnEnter(event) {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  event.target.form.requestSubmit();
}

/** `choices` are values, or `[value, text]`. A value from the address that is not among them is added. */
export function select(name, choices, chosen = "", more = {}) {
  const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, choice]));
  if (chosen && !pairs.some(([value]) => `${value}` === `${chosen}`)) pairs.push([chosen, chosen]);
  return h(
    "select",
    { name, ...more },
    pairs.map(([value, text]) => h("option", { value, selected: `${value}` === `${chosen}` }, text)),
  );
}

export const choiceField = (label, ...choice) => field(label, select(...choice));

export function settingsForm(visit, ...fields) {
  const onsubmit = (event) => {
    event.preventDefault();
    visit.go(visit.changed({ zoom: "", ...Object.fromEntries(new FormData(form)) }));
  };
  const onchange = ({ target }) => target.matches("select") && form.requestSubmit();
  const form = h(
    "form",
    { class: "settings", onsubmit, onchange },
    fields,
    h("button", { class: "primary", name: "submitter" }, "Show"),
  );
  return form;
}

/** Links that each fill the form with an example. */
export const presets = (visit, examples) =>
  examples.length > 0 &&
  h(
    "p",
    { class: "row note" },
    "Try",
    examples.map(([text, params]) => h("a", { class: "chip", href: visit.link(visit.view, params) }, text)),
  );
