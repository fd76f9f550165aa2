// The latest jobs.

import { href } from "../core/address.js";
import { hasEnded } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { duration, moment, percent } from "../core/format.js";
import { badge, heading, table } from "../parts/blocks.js";
import { empty, failure } from "../parts/notices.js";
import { jobTitle } from "./job.js";

const CALL = { path: ["jobs"], query: { limit: 50 }, sdk: "client.jobs(limit=50)" };
const CELLS = {
  Job: (job) => h("a", { class: "word", href: href("job", { id: job.id }) }, jobTitle(job)),
  State: (job) => [
    badge(job.state, job.state),
    job.state === "running" && ` ${job.progress.phase} ${percent(job.progress.fraction)}`,
  ],
  Asked: ({ created_at }) => moment(created_at),
  "#Took": ({ started_at, finished_at }) =>
    duration(started_at && finished_at && (new Date(finished_at) - new Date(started_at)) / 1000),
};

export async function jobsView(visit) {
  const place = h("div", { class: "card" });
  async function refresh() {
    const { items } = await visit.ask(CALL);
    const none = empty("No jobs yet", h("a", { class: "button primary", href: href("start") }, "Make a model"));
    if (!place.contains(document.activeElement)) fill(place, items.length ? table(items, CELLS) : none);
    if (!items.every(hasEnded)) setTimeout(() => refresh().catch((error) => fill(place, failure(error, visit))), 1000);
  }
  await refresh();
  return [heading("Jobs", "The latest uploads, trainings and imports."), place];
}
