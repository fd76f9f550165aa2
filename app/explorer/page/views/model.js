// One version of a model: its parameters, where it came from, its other versions, and export.

import { lossChart } from "../charts/loss.js";
import { ask, send } from "../core/api.js";
import { h, save } from "../core/dom.js";
import { counted, fixed, interval, moment, percent, reference, whole } from "../core/format.js";
import { modelPath, onModel } from "../core/requests.js";
import { python } from "../core/snippets.js";
import { actionForm } from "../parts/actions.js";
import { badge, card, columns, facts, figures, heading, modelLink, table } from "../parts/blocks.js";
import { choiceField, textField } from "../parts/fields.js";
import { lineage } from "../parts/lineage.js";
import { later, note } from "../parts/notices.js";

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

async function scores(visit) {
  const call = {
    path: modelPath(visit.model, "evaluations"),
    sdk: python("client.evaluations", [reference(visit.model)]),
  };
  const found = await visit.collect(call);
  if (!found.length)
    return note("None yet. Score it on the ", h("a", { href: visit.link("leaderboard") }, "leaderboard"), ".");
  return table(found, {
    Dataset: ({ dataset }) => h("a", { href: visit.link("leaderboard", { dataset }) }, dataset),
    Measure: ({ measure, settings }) => h("span", { title: JSON.stringify(settings) }, measure),
    "#Score (95% interval)": ({ measure, measures, reason }) =>
      h("span", { title: reason }, interval(measures[measure])),
    "#Covers": ({ coverage }) => percent(coverage),
  });
}

function parameters({ params, tokenizer, left_out, changed }) {
  const noted = (verb, notes) =>
    Object.entries(notes).map(([reason, { count, examples }]) => {
      const words = `${counted(count, "word")}, such as ${examples.slice(0, 5).join(", ")}`;
      return note(`${verb} (${reason.replaceAll("_", " ")}): ${words}`);
    });
  const splitting = tokenizer.kind + (tokenizer.lowercase ? ", lower case" : "");
  const { continued, ...own } = params;
  const more = continued && [h("h3", {}, "Continued with"), facts(continued)];
  return [facts({ ...own, tokenizer: splitting }), more, noted("Left out", left_out), noted("Changed", changed)];
}

function sizes({ algorithm, vocabulary, dim, index }) {
  const recall = Math.min(index.recall_frequent, index.recall_random);
  const search = index.kind === "exact" ? { Search: "Exact" } : { "Index recall at 10": fixed(recall) };
  return figures({ Algorithm: algorithm, Words: whole(vocabulary), Dimensions: whole(dim), ...search });
}

export function modelView(visit) {
  const { model } = visit;
  visit.calls.add({ path: modelPath(model), sdk: `${python("client.model", [reference(model)])}.info` });
  const fetched = (title, make) => card(title, "", later(visit, make));
  const toMap = h("a", { class: "button primary", href: visit.link("map") }, "Open the map");
  const loss = model.losses.length > 0 && card("Loss", "", lossChart(visit, model.losses).element);
  const left = [card("Parameters", "", parameters(model)), loss];
  const right = [
    fetched("Versions", versions),
    fetched("Scores", scores),
    fetched("Lineage", lineage),
    card("Export", "", exportForm(visit)),
  ];
  return [
    heading([reference(model), model.aliases.map((alias) => badge(alias))], `Made ${moment(model.created_at)}`, toMap),
    h("div", { class: "card" }, sizes(model)),
    columns(h("div", { class: "stack" }, left), h("div", { class: "stack" }, right)),
  ];
}
