// A word: its neighbours, in one model or two, and its uses in the corpus.

import { scatter } from "../charts/scatter.js";
import { ask, collect } from "../core/api.js";
import { h } from "../core/dom.js";
import { exampleWord } from "../core/examples.js";
import { counted, reference, whole } from "../core/format.js";
import { neighbors, projection } from "../core/requests.js";
import { python } from "../core/snippets.js";
import { card, columns, heading, scoreBar, summary, table, wordLink } from "../parts/blocks.js";
import { wordField } from "../parts/completion.js";
import { choiceField, settingsForm } from "../parts/fields.js";
import { later, note, wordNotes } from "../parts/notices.js";

const USES = 10;

/** The projection brings each neighbour's count. */
async function neighborhood(visit, model) {
  const { word, k } = visit.params;
  const found = await visit.ask(neighbors(model, word, +k));
  const { points } = await visit.ask(
    projection(model, { words: [word, ...found.neighbors.map((each) => each.word)], clusters: 4 }),
  );
  return { ...found, points, counts: new Map(points.map((point) => [point.word, point.count])) };
}

function neighborTable(visit, found, others) {
  const shared = new Set(others?.neighbors.map(({ word }) => word));
  const cells = {
    Word: ({ word }) => wordLink(visit.changed({ word, zoom: "" }), word),
    Cosine: ({ score }) => scoreBar(score),
    "#Count": found.points.some(({ count }) => count) && (({ word }) => whole(found.counts.get(word))),
  };
  return [wordNotes(found), table(found.neighbors, cells, ({ word }) => (shared.has(word) ? "marked" : null))];
}

async function alone(visit, finding) {
  const [found, { word }] = [await finding, visit.params];
  const points = found.points.map((point, n) => ({ ...point, strong: n === 0 }));
  const linkOf = (point) => visit.changed({ word: point.word, zoom: "" });
  const picture = scatter(visit, {
    title: `Neighbours of ${word}`,
    points,
    linkOf,
    kind: "medium",
    caption: "By PCA.",
  });
  const wider = h("a", { href: visit.link("map", { show: "near", word }) }, "Open a wider map");
  return columns(
    card("Nearest words", found.model, neighborTable(visit, found)),
    card("Around it", wider, picture.element),
  );
}

function sideBySide(visit, finding) {
  const second = visit.findModel(visit.params.versus).then((model) => neighborhood(visit, model));
  const side = (title, own, other) => {
    const rows = async () => neighborTable(visit, await own, await other.catch(() => null));
    return card(title, "Words in both lists are shaded", later(visit, rows));
  };
  return columns(side(reference(visit.model), finding, second), side(visit.params.versus, second, finding));
}

async function concordance(visit, corpus) {
  const { word } = visit.params;
  const call = { path: ["corpora", corpus, "concordance"], query: { word, limit: USES, width: 100 } };
  const sdk = python("client.concordance", [corpus, word, USES], { width: 100 });
  const page = await visit.ask({ ...call, sdk }).catch((error) => {
    if (error.status !== 404) throw error;
    return { missing: error.word ? `It does not occur in ${corpus}.` : `The corpus ${corpus} has been deleted.` };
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

export async function wordView(visit) {
  visit.assume({ word: visit.params.word || (await exampleWord(visit)), k: "15" });
  const { model, params } = visit;
  const versions = await collect({ path: ["models", model.name, "versions"] }, visit.signal);
  const others = [
    ...visit.models.filter(({ name }) => name !== model.name).map(({ name }) => name),
    ...versions.map(reference),
  ];
  const finding = neighborhood(visit, model);
  const uses = (corpus) =>
    later(visit, () =>
      finding.then(
        () => concordance(visit, corpus),
        () => null,
      ),
    );
  return [
    heading(params.word, summary(model)),
    settingsForm(
      visit,
      wordField(visit, "Word", "word"),
      choiceField("Neighbours", "k", [15, 30, 100], params.k),
      choiceField(
        "Beside",
        "versus",
        [["", "No other model"], ...others.filter((each) => each !== reference(model))],
        params.versus,
      ),
    ),
    params.versus ? sideBySide(visit, finding) : later(visit, () => alone(visit, finding)),
    [model.corpus ?? []].flat().slice(0, 3).map(uses),
  ];
}
