// A word: its neighbours, in one model or two, and its uses in the corpus.

import { scatter } from "../charts/scatter.js";
import { collect } from "../core/api.js";
import { h } from "../core/dom.js";
import { exampleWord } from "../core/examples.js";
import { reference, whole } from "../core/format.js";
import { neighbors, projection } from "../core/requests.js";
import { python } from "../core/snippets.js";
import { card, columns, heading, scoreBar, summary, table, wordLink } from "../parts/blocks.js";
import { wordField } from "../parts/completion.js";
import { concordance } from "../parts/concordance.js";
import { choiceField, settingsForm } from "../parts/fields.js";
import { later, wordNotes } from "../parts/notices.js";

const CORPORA = 3; // whose uses are shown

/** The word and its neighbours on a plane, which also brings their counts. */
async function place(visit, model, found) {
  const words = [visit.params.word, ...found.map(({ word }) => word)];
  return visit.ask(projection(model, { words, clusters: 4 }));
}

function neighborTable(visit, found, placed, shared = []) {
  const counts = new Map(placed.points.map(({ word, count }) => [word, count]));
  const cells = {
    Word: ({ word }) => wordLink(visit.changed({ word, zoom: "" }), word),
    Cosine: ({ score }) => scoreBar(score),
    "#Count": placed.points.some(({ count }) => count) && (({ word }) => whole(counts.get(word))),
  };
  return [wordNotes(placed), table(found, cells, ({ word }) => shared.includes(word) && "marked")];
}

async function alone(visit) {
  const { word, k } = visit.params;
  const found = await visit.ask(neighbors(visit.model, word, +k));
  const placed = await place(visit, visit.model, found.neighbors);
  const points = placed.points.map((point, n) => ({ ...point, strong: n === 0 }));
  const linkOf = (point) => visit.changed({ word: point.word, zoom: "" });
  const picture = scatter(visit, { title: `Around ${word}`, points, linkOf, kind: "medium", caption: "By PCA." });
  const wider = h("a", { href: visit.link("map", { show: "near", word }) }, "Open a wider map");
  return columns(
    card("Nearest words", found.model, neighborTable(visit, found.neighbors, placed)),
    card("Around it", wider, picture.element),
  );
}

async function sideBySide(visit) {
  const { word, k, versus } = visit.params;
  const models = [visit.model, await visit.findModel(versus)];
  const [own, other] = models.map(reference);
  const sdk = python("client.compare", [own, other, word, +k]);
  const found = await visit.ask({ path: ["models", own, "compare"], query: { other, word, k }, sdk });
  const side = async (list, n) => {
    const rows = neighborTable(visit, list, await place(visit, models[n], list), found.shared);
    return card(reference(models[n]), `${found.shared.length} of ${list.length} are in both, and shaded`, rows);
  };
  return columns(await Promise.all([found.neighbors, found.other_neighbors].map(side)));
}

async function content(visit) {
  const near = await (visit.params.versus ? sideBySide(visit) : alone(visit));
  const corpora = [visit.model.corpus ?? []].flat().slice(0, CORPORA);
  return [near, corpora.map((corpus) => later(visit, () => concordance(visit, corpus)))];
}

export async function wordView(visit) {
  visit.assume({ word: visit.params.word || (await exampleWord(visit)), k: "15" });
  const { model, params } = visit;
  const versions = await collect({ path: ["models", model.name, "versions"] }, visit.signal);
  const others = [
    ["", "No other model"],
    ...visit.models.map(({ name }) => name).filter((name) => name !== model.name),
    ...versions.filter(({ version }) => version !== model.version).map(reference),
  ];
  return [
    heading(params.word, summary(model)),
    settingsForm(
      visit,
      wordField(visit, "Word", "word"),
      choiceField("Neighbours", "k", [15, 30, 100], params.k),
      choiceField("Beside", "versus", others, params.versus),
    ),
    later(visit, content),
  ];
}
