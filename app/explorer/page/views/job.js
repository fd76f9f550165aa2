// A job, live. When one that was watched makes a model, the page goes on to its map.

import { lossChart } from "../charts/loss.js";
import { href } from "../core/address.js";
import { ask, follow, hasEnded } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { moment } from "../core/format.js";
import { python } from "../core/snippets.js";
import { card, facts, heading } from "../parts/blocks.js";
import { empty, failure, note } from "../parts/notices.js";
import { progressCard } from "../parts/progress.js";

const VERBS = { ingest: "Read", import_model: "Import" };

export function jobTitle({ kind, request }) {
  const verb = VERBS[kind] ?? kind[0].toUpperCase() + kind.slice(1).replaceAll("_", " ");
  return `${verb} ${request.name ?? request.model ?? ""}`;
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
  const next = job.result?.model
    ? button(`Open ${job.result.model}`, "map", { model: job.result.model })
    : job.result?.corpus && button("Train on it", "start", { corpus: job.result.corpus });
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
    if (isWatched && ended.state === "succeeded" && ended.result?.model)
      visit.redirect("map", { model: ended.result.model });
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
  const asked = Object.entries(job.request).map(([name, value]) => [
    name,
    typeof value === "string" ? value : JSON.stringify(value),
  ]);
  return [heading(jobTitle(job), `Asked ${moment(job.created_at)}`), trouble, place, card("Request", "", facts(asked))];
}
