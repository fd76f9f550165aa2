// One version of a model: its parameters, where it came from, its other versions, and export.

import { lossChart } from "../charts/loss.js";
import { href } from "../core/address.js";
import { ask, send } from "../core/api.js";
import { fill, h, save } from "../core/dom.js";
import { counted, fixed, moment, reference, whole } from "../core/format.js";
import { modelPath, onModel } from "../core/requests.js";
import { python } from "../core/snippets.js";
import { badge, card, columns, facts, figures, heading, table } from "../parts/blocks.js";
import { choiceField, textField } from "../parts/fields.js";
import { failure, later, note, spinner } from "../parts/notices.js";

const FORMATS = [
  "word2vec-binary",
  "word2vec-text",
  "glove",
  "fasttext",
  "safetensors",
  "npz",
  "projector",
  "neighbors-csv",
  "neighbors-parquet",
  "synonyms",
  "nearword",
];
const modelLink = (model) => h("a", { href: href("model", { model }) }, model);

/** A form that does something, and shows the outcome under itself. */
function actionForm(visit, verb, act, ...fields) {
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

function exportForm(visit) {
  async function download({ format }) {
    const call = { path: modelPath(visit.model, "export"), query: { format }, isFile: true };
    const response = await send(call);
    const name = response.headers.get("Content-Disposition").match(/filename="(.*)"/)[1];
    const changed = JSON.parse(response.headers.get("Nearword-Changed"));
    visit.calls.add({ ...call, sdk: onModel(visit.model, "export", [name, format]) });
    save(await response.blob(), name);
    return note(`Saved ${name}.`, changed && ` ${counted(changed.count, "word")} had to be respelt for this format.`);
  }
  return actionForm(visit, "Download", download, choiceField("Format", "format", FORMATS));
}

async function versions(visit) {
  const { name, version } = visit.model;
  const all = await visit.collect({ path: ["models", name, "versions"], sdk: python("client.model_versions", [name]) });
  async function point({ alias }) {
    const expected = all.find(({ aliases }) => aliases.includes(alias))?.version;
    await ask({ method: "PUT", path: ["models", name, "aliases", alias], body: { version, expected } });
    visit.reload();
  }
  const cells = {
    Version: (each) => [modelLink(reference(each)), each.aliases.map((alias) => badge(alias))],
    Algorithm: ({ algorithm }) => algorithm,
    "#Words": ({ vocabulary }) => whole(vocabulary),
    Made: ({ created_at }) => moment(created_at),
  };
  const rules = {
    placeholder: "live",
    pattern: "[A-Za-z][A-Za-z0-9._\\-]{0,99}",
    title: "A letter, then letters, digits, dots, dashes or underscores.",
  };
  return [
    table(all, cells, (each) => each.version === version && "marked"),
    actionForm(visit, "Set alias", point, textField(`Point an alias at version ${version}`, "alias", "", rules)),
  ];
}

/** The steps that led to a version, oldest first. What has been deleted ends the trail. */
async function trail(visit, kind, asked, known) {
  const sdk = python(kind === "models" ? "client.model" : "client.corpus", [asked]);
  const found =
    known ??
    (await visit
      .ask({ path: [kind, asked], sdk })
      .catch((error) => (error.status === 404 ? null : Promise.reject(error))));
  const step = (title, text) => h("li", {}, h("strong", {}, title), note(text));
  if (!found) return [step(asked, "Since deleted")];
  const sources = found.parent
    ? [[kind, found.parent]]
    : [found.corpus ?? []]
        .flat()
        .slice(0, 10)
        .map((corpus) => ["corpora", corpus]);
  const before = await Promise.all(sources.map((source) => trail(visit, ...source)));
  if (kind === "corpora")
    return [
      before,
      step(asked, `Corpus of ${counted(found.tokens, "token")} in ${counted(found.documents, "document")}`),
    ];
  return [
    before,
    step(modelLink(asked), [
      `${found.algorithm}, ${moment(found.created_at)}`,
      found.job && [" · ", h("a", { href: href("job", { id: found.job }) }, "its job")],
    ]),
  ];
}

export function modelView(visit) {
  const { model } = visit;
  visit.calls.add({ path: modelPath(model), sdk: `${python("client.model", [reference(model)])}.info` });
  const shown = (value) => (typeof value === "object" ? JSON.stringify(value) : `${value}`);
  const tokenizer = model.tokenizer.kind + (model.tokenizer.lowercase ? ", lower case" : "");
  const parameters = [
    ...Object.entries(model.params).map(([name, value]) => [name, shown(value)]),
    ["tokenizer", tokenizer],
  ];
  const noted = (verb, notes) =>
    Object.entries(notes).map(([reason, { count, examples }]) =>
      note(
        `${verb} (${reason.replaceAll("_", " ")}): ${counted(count, "word")}, such as ${examples.slice(0, 5).join(", ")}`,
      ),
    );
  const lineage = async () => h("ol", { class: "trail" }, await trail(visit, "models", reference(model), model));
  const search =
    model.index.kind === "exact"
      ? ["Search", "Exact"]
      : ["Index recall at 10", fixed(Math.min(model.index.recall_frequent, model.index.recall_random))];
  return [
    heading(
      [reference(model), model.aliases.map((alias) => badge(alias))],
      `Made ${moment(model.created_at)}`,
      h("a", { class: "button primary", href: visit.link("map") }, "Open the map"),
    ),
    h(
      "div",
      { class: "card" },
      figures([
        ["Algorithm", model.algorithm],
        ["Words", whole(model.vocabulary)],
        ["Dimensions", whole(model.dim)],
        search,
      ]),
    ),
    columns(
      h(
        "div",
        { class: "stack" },
        card("Parameters", "", facts(parameters), noted("Left out", model.left_out), noted("Changed", model.changed)),
        model.losses.length > 0 && card("Loss", "", lossChart(visit, model.losses).element),
      ),
      h(
        "div",
        { class: "stack" },
        card(
          "Versions",
          "",
          later(visit, () => versions(visit)),
        ),
        card("Lineage", "", later(visit, lineage)),
        card("Export", "", exportForm(visit)),
      ),
    ),
  ];
}
