// A field for one word, which offers the model's words that start with what is typed (an ARIA combobox).

import { ask } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { whole } from "../core/format.js";
import { frequentWords } from "../core/requests.js";
import { VERBATIM } from "./fields.js";

export function wordField(visit, label, name, model = visit.model) {
  const id = `offers-${name}`;
  const list = h("ul", { id, role: "listbox", "aria-label": "Completions", hidden: true });
  const roles = { role: "combobox", "aria-controls": id, "aria-autocomplete": "list", "aria-expanded": "false" };
  const events = { oninput: lookUp, onkeydown: steer, onblur: close };
  const input = h("input", {
    name,
    id: `field-${name}`,
    value: visit.params[name],
    required: true,
    ...VERBATIM,
    ...roles,
    ...events,
  });
  let offered = [];
  let active = -1;
  let latest = 0;

  function offer(items, place = -1) {
    [offered, active] = [items, place];
    const option = ({ word, count }, n) =>
      h(
        "li",
        {
          id: `${id}-${n}`,
          role: "option",
          "aria-selected": `${n === active}`,
          onmousedown: (event) => choose(event, word),
        },
        h("span", { class: "word" }, word),
        count !== null && h("span", { class: "note" }, whole(count)),
      );
    fill(list, items.map(option));
    list.hidden = !items.length;
    input.setAttribute("aria-expanded", !list.hidden);
    input.setAttribute("aria-activedescendant", active < 0 ? "" : `${id}-${active}`);
  }

  function close() {
    latest++;
    offer([]);
  }

  async function lookUp() {
    if (!input.value) return close();
    const mine = ++latest;
    // If this fails, so will the query itself, which then says why.
    const found = await ask(frequentWords(model, 8, input.value), visit.signal).catch(() => ({ items: [] }));
    if (mine === latest) offer(found.items);
  }

  function choose(event, word) {
    event.preventDefault();
    input.value = word;
    close();
    input.form.requestSubmit();
  }

  function steer(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step && offered.length) {
      event.preventDefault();
      offer(offered, active < 0 && step < 0 ? offered.length - 1 : (active + step + offered.length) % offered.length);
    } else if (event.key === "Enter" && active >= 0) choose(event, offered[active].word);
    else if (event.key === "Enter" || event.key === "Escape") close();
  }

  return h("div", { class: "field wide completing" }, h("label", { for: input.id }, label), input, list);
}
