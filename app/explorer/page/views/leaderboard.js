// Models ranked on a dataset, with intervals.

import { intervalChart } from "../charts/intervals.js";
import { ask, collect, follow, Problem } from "../core/api.js";
import { h } from "../core/dom.js";
import { counted, fixed, interval, percent, reference, whole } from "../core/format.js";
import { python } from "../core/snippets.js";
import { actionForm } from "../parts/actions.js";
import { badge, card, heading, modelLink, table } from "../parts/blocks.js";
import { choiceField, settingsForm } from "../parts/fields.js";
import { commands, empty, later, note } from "../parts/notices.js";

const CORRELATIONS = ["spearman", "pearson"];
const MEASURES = {
  "word-similarity": CORRELATIONS,
  "sentence-similarity": CORRELATIONS,
  analogy: ["3cosadd", "3cosmul"],
  classification: ["accuracy", "macro_f1"],
  duplicates: ["auc", "accuracy"],
};

function verdict({ within_noise, behind }, place) {
  if (place === 0) return badge("best");
  return within_noise ? badge("within noise") : badge(`${fixed(behind.value)} behind`, "quiet");
}

async function ranking(visit, dataset, measure) {
  const sdk = python("client.leaderboard", [dataset], { measure });
  const board = await visit.ask({ path: ["datasets", dataset, "leaderboard"], query: { measure }, sdk });
  const unranked = Object.entries(board.unranked).map(([model, reason]) => note(modelLink(model), `: ${reason}`));
  if (!board.items.length) return empty("No model is ranked yet", note("Score one below."), unranked);
  const rows = table(board.items, {
    Model: (item, place) => [modelLink(item.model), verdict(item, place)],
    "#Score (95% interval)": ({ score }) => interval(score),
    "#Covers": ({ coverage }) => percent(coverage),
  });
  const common = `On the ${whole(board.common)} of ${counted(board.rows, "row")} that every model covers`;
  return card("Ranking", common, intervalChart(visit, board).element, rows, unranked);
}

function scoringForm(visit, dataset) {
  async function score({ scored }) {
    const { id } = await ask({ path: ["models", scored, "evaluations"], body: { datasets: [dataset] } });
    const job = await follow(id, () => {}, visit.signal);
    if (job.error) throw new Problem(job.error);
    visit.reload();
  }
  const names = visit.models.map(({ name }) => name);
  return actionForm(
    visit,
    "Score",
    score,
    choiceField("Add a model to this ranking", "scored", names, visit.params.model),
  );
}

export async function leaderboardView(visit) {
  const datasets = await collect({ path: ["datasets"] }, visit.signal);
  if (!datasets.length) {
    const how = commands("nearword datasets fetch", "nearword datasets upload pairs.csv");
    return empty("No datasets to rank models on", note("Fetch the three classic ones, or upload your own."), how);
  }
  visit.assume({ dataset: datasets[0].name });
  const dataset = await ask({ path: ["datasets", visit.params.dataset] }, visit.signal);
  const measures = MEASURES[dataset.task];
  const measure = measures.find((each) => each === visit.params.measure) ?? measures[0];
  const names = datasets.map(({ name }) => name);
  const form = settingsForm(
    visit,
    choiceField("Dataset", "dataset", names, visit.params.dataset),
    choiceField("Measure", "measure", measures, measure),
  );
  return [
    h(
      "div",
      { class: "beside" },
      heading("Leaderboard", `${reference(dataset)} · ${dataset.task.replace("-", " ")}`),
      form,
    ),
    later(visit, () => ranking(visit, reference(dataset), measure)),
    visit.models.length > 0 && scoringForm(visit, reference(dataset)),
  ];
}
