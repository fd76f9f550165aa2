// Shows the view that the address names.

import { currentAddress } from "./core/address.js";
import { h } from "./core/dom.js";
import { forgetKey, storedKey } from "./core/key.js";
import { watchTheme } from "./core/theme.js";
import { Visit } from "./core/visit.js";
import { showNavigation, tabs } from "./parts/navigation.js";
import { failure, spinner } from "./parts/notices.js";
import { VIEWS } from "./views/index.js";
import { keyView } from "./views/key.js";

const main = document.querySelector("main");
let visit;

async function content(visit) {
  const { show, needsModel } = VIEWS[visit.view] ?? VIEWS.unknown;
  await visit.loadModels();
  if (needsModel && !visit.models.length) return visit.redirect("start");
  if (needsModel) await visit.loadModel();
  return show(visit);
}

/** The field or button that had the focus gets it back. A new view starts from its top. */
function moveFocus(name, isSameView) {
  const again = isSameView && name && main.querySelector(`[name="${CSS.escape(name)}"]`);
  if (again) return again.focus({ preventScroll: true });
  if (document.activeElement === document.body) main.focus({ preventScroll: true });
  scrollTo(0, 0);
}

async function render() {
  const before = visit;
  before?.leave();
  const mine = (visit = new Visit(currentAddress(), render));
  main.setAttribute("aria-busy", "true");
  if (!before) main.replaceChildren(spinner());
  const nodes = await content(mine).catch((error) => (error.status === 401 ? keyView(mine) : failure(error, mine)));
  if (mine.signal.aborted || !nodes) return;
  const focused = document.activeElement.name;
  showNavigation(mine);
  main.replaceChildren(h("div", { class: "view" }, tabs(mine), nodes, mine.calls.panel));
  main.removeAttribute("aria-busy");
  document.title = [main.querySelector("h1")?.textContent, "Nearword"].filter(Boolean).join(" · ");
  document.querySelector("#forget").hidden = !storedKey();
  if (before) moveFocus(focused, before.view === mine.view);
  main.querySelector("[data-focus]")?.focus();
}

document.querySelector("#skip").addEventListener("click", () => main.focus());
document.querySelector("#forget").addEventListener("click", () => {
  forgetKey();
  render();
});
addEventListener("hashchange", render);
watchTheme(document.querySelector("#theme"));
render();
