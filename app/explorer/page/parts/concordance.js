// A word's uses in a corpus, lined up on the word.

import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { counted } from "../core/format.js";
import { python } from "../core/snippets.js";
import { card } from "./blocks.js";
import { note } from "./notices.js";

const USES = 10;

export async function concordance(visit, corpus) {
  const { word } = visit.params;
  const call = { path: ["corpora", corpus, "concordance"], query: { word, limit: USES, width: 100 } };
  const sdk = python("client.concordance", [corpus, word, USES], { width: 100 });
  const page = await visit.ask({ ...call, sdk }).catch((error) => {
    if (error.status !== 404) throw error;
    return { missing: error.word ? `It does not occur in ${corpus}.` : `The corpus ${corpus} is not on this server.` };
  });
  if (page.missing) return card("In the corpus", "", note(page.missing));
  const line = ({ left, word, right, document }) =>
    h(
      "li",
      {},
      h("span", { class: "before" }, h("span", {}, left)),
      h("mark", {}, word),
      h("span", { class: "after" }, right),
      h("cite", { title: document }, document),
    );
  const list = h("ol", { class: "concordance" }, page.items.map(line));
  let cursor = page.next;
  async function showMore() {
    more.disabled = true;
    const next = await ask({ ...call, query: { ...call.query, limit: 3 * USES, cursor } }, visit.signal).catch(
      visit.reload,
    );
    if (!next) return;
    list.append(...next.items.map(line));
    cursor = next.next;
    Object.assign(more, { disabled: false, hidden: !cursor });
  }
  const more = h("button", { class: "small", hidden: !cursor, onclick: showMore }, "Show more");
  return card("In the corpus", `${counted(page.total, "use")} in ${corpus}`, list, more);
}
