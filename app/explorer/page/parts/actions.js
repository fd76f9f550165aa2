// Forms that change or fetch something, where a view's own form only changes the address.

import { fill, h } from "../core/dom.js";
import { failure, spinner } from "./notices.js";

/** `act` gets the form's values. What it gives, or its failure, is shown under the form. */
export function actionForm(visit, verb, act, ...fields) {
  const [outcome, button] = [h("div"), h("button", {}, verb)];
  async function onsubmit(event) {
    event.preventDefault();
    button.disabled = true;
    fill(outcome, spinner("Working…"));
    fill(outcome, await act(Object.fromEntries(new FormData(event.target))).catch((error) => failure(error, visit)));
    button.disabled = false;
  }
  return [h("form", { class: "settings", onsubmit }, fields, button), outcome];
}
