// The bar's sections and model picker, and a section's tabs.

import { fill, h } from "../core/dom.js";
import { SECTIONS, VIEWS } from "../views/index.js";
import { select } from "./fields.js";

const tabOf = (view) => VIEWS[view]?.under ?? view;
const sectionOf = (view) => Object.keys(SECTIONS).find((title) => Object.hasOwn(SECTIONS[title], tabOf(view)));
const link = (address, text, isCurrent) => h("a", { href: address, "aria-current": isCurrent && "page" }, text);

export function showNavigation(visit) {
  const { word, model } = visit.params;
  const links = Object.entries(SECTIONS).map(([title, tabs]) => {
    const [view] = Object.keys(tabs);
    return link(visit.link(view, VIEWS[view].takesWord ? { word } : {}), title, title === sectionOf(visit.view));
  });
  const hadFocus = document.activeElement.closest("#sections, #picker");
  const onchange = ({ target }) => visit.go(visit.changed({ model: target.value, zoom: "" }));
  const names = visit.models.map(({ name }) => name);
  const hasPicker = VIEWS[visit.view]?.needsModel && names.length > 0;
  fill(document.querySelector("#sections"), links);
  fill(
    document.querySelector("#picker"),
    hasPicker && select("model", names, model, { "aria-label": "Model", onchange }),
  );
  hadFocus?.querySelector("select, [aria-current]")?.focus();
}

export function tabs(visit) {
  const views = Object.entries(SECTIONS[sectionOf(visit.view)] ?? {});
  const links = views.map(([view, title]) =>
    link(visit.link(view, { timeline: visit.params.timeline }), title, view === tabOf(visit.view)),
  );
  return views.length > 1 && h("nav", { class: "tabs", "aria-label": sectionOf(visit.view) }, links);
}
