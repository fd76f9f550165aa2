// The newest version of each model.

import { href } from "../core/address.js";
import { h } from "../core/dom.js";
import { counted, moment, whole } from "../core/format.js";
import { badge, heading, table } from "../parts/blocks.js";
import { empty, note } from "../parts/notices.js";

export function modelsView(visit) {
  visit.calls.add({ path: ["models"], sdk: "client.models()" });
  if (!visit.models.length) {
    return empty(
      "No models yet",
      note("Train one on your own text, or import vectors."),
      h("a", { class: "button primary", href: href("start") }, "Make a model"),
    );
  }
  const rows = table(visit.models, {
    Name: ({ name }) => h("a", { class: "word", href: href("model", { model: name }) }, name),
    Version: ({ version, aliases }) => [version, aliases.map((alias) => badge(alias))],
    Algorithm: ({ algorithm }) => algorithm,
    "#Words": ({ vocabulary }) => whole(vocabulary),
    "#Dimensions": ({ dim }) => whole(dim),
    From: ({ parent, corpus }) => [parent ?? corpus ?? "a file"].flat().join(", "),
    Made: ({ created_at }) => moment(created_at),
    Open: ({ name }) => h("a", { href: href("map", { model: name }), "aria-label": `Map of ${name}` }, "Map"),
  });
  return [
    heading("Models", `${counted(visit.models.length, "model")}, each at its newest version.`),
    h("div", { class: "card" }, rows),
  ];
}
