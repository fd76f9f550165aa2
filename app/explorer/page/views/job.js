// A job, live. When one that was watched makes a model, the page goes on to its map.

import { lossChart } from "../charts/loss.js";
import { href } from "../core/address.js";
import { ask, follow, hasEnded } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { moment, reference } from "../core/format.js";
import { python } from "../core/snippets.js";
import { card, facts, heading } from "../parts/blocks.js";
import { empty, failure, note } from "../parts/notices.js";
import { progressCard } from "../parts/progress.js";

const VERBS = { ingest: "Read", import_model: "Import", continue_model: "Continue as" };

export function jobTitle({ kind, request }) {
  const verb = VERBS[kind] ?? kind[0].toUpperCase() + kind.slice(1).replaceAll("_", " ");
  return `${verb} ${request.name ?? request.model ?? ""}`;
}

/** Where to go on to from a job that succeeded: a button's text, a view and its settings. */
function destination({ kind, request, result }) {
  if (kind === "timeline") return ["Open the timeline", "changes", { timeline: reference(result) }];
  if (kind === "dataset") return ["Open the leaderboard", "leaderboard", { dataset: reference(result) }];
  if (kind === "evaluate") return ["See the scores", "model", { model: request.model }];
  if (result.model) return [`Open ${result.model}`, "map", { model: result.model }];
  if (result.corpus) return ["Train on it", "start", { corpus: result.corpus }];
}

function outcome(visit, job) {
  const { corpus, algorithm, model } = job.request;
  const button = (text, view, params) => h("a", { class: "button primary", href: href(view, params) }, text);
  const again =
    job.kind === "train"
      ? button("Change and try again", "start", { corpus, algorithm, name: model })
      : button("Make a model", "start");
  if (job.state === "failed")
    return empty("The job failed", h("p", { class: "failure", role: "alert" }, job.error.detail), again);
  if (job.state === "cancelled") return empty("The job was cancelled", note("It published nothing."), again);
  const { losses } = job.progress;
  const made = destination(job);
  const next = made && button(...made);
  return [empty("The job succeeded", next), losses.length > 0 && card("Loss", "", lossChart(visit, losses).element)];
}

export async function jobView(visit) {
  const { id, land } = visit.params;
  if (!id) return visit.redirect("jobs");
  const job = await visit.ask({ path: ["jobs", id], sdk: python("client.job", [id]) });
  const [place, trouble] = [h("div", { class: "stack" }), h("div")];
  const fail = (error) => fill(trouble, failure(error, visit));
  function end(ended) {
    const isWatched = land || !hasEnded(job);
    const [, view, params] = (ended.state === "succeeded" && destination(ended)) || [];
    if (isWatched && view === "map") visit.redirect(view, params);
    else fill(place, outcome(visit, ended));
  }
  if (hasEnded(job)) end(job);
  else {
    const progress = progressCard(visit, () => ask({ method: "POST", path: ["jobs", id, "cancel"] }).catch(fail));
    place.append(progress.element);
    progress.update(job.progress);
    visit.calls.add({ path: ["jobs", id, "events"], sdk: python("client.wait", [id]) });
    follow(id, (update) => progress.update(update.progress), visit.signal).then(end, fail);
  }
  return [
    heading(jobTitle(job), `Asked ${moment(job.created_at)}`),
    trouble,
    place,
    card("Request", "", facts(job.request)),
  ];
}
