// From a file to a model: upload, and then hand over to the job that trains or imports.

import { href } from "../core/address.js";
import { ask, collect, follow, hasEnded, pause, Problem, upload } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { python } from "../core/snippets.js";
import { heading } from "../parts/blocks.js";
import { failure, note } from "../parts/notices.js";
import { progressCard } from "../parts/progress.js";
import { trainingForm } from "../parts/training-form.js";
import { jobTitle } from "./job.js";

/** The calls that carry out what the form asks. */
function callsFor({ files, corpus, algorithm, name, reading, training }) {
  const source = files.length > 1 ? "folder" : (files[0]?.name ?? "books.txt");
  const sending = (path, method, options) => ({
    path: [path],
    query: { name, ...options },
    files: files.length ? files : [{ name: source }],
    sdk: python(method, [source, name], options),
  });
  if (algorithm === "import") return { send: sending("models", "client.import_model", { encoding: reading.encoding }) };
  const body = { algorithm, corpus: corpus || name, model: name, ...training };
  const train = { path: ["jobs"], body, sdk: python("client.train", [algorithm, body.corpus, name], training) };
  return { send: corpus ? null : sending("corpora", "client.upload", reading), train };
}

/** Gives the job that makes the model. It goes on if the user looks at another view meanwhile. */
async function begin({ send, train }, update, signal) {
  if (!send) return ask(train);
  const sent = await upload(send, (fraction) => update({ phase: "uploading", fraction }), signal);
  if (!train) return sent;
  // If the job cannot be cancelled, the corpus is stored, and nothing is trained on it.
  signal.addEventListener("abort", () => ask({ method: "POST", path: ["jobs", sent.id, "cancel"] }).catch(() => {}));
  const read = await follow(sent.id, (job) => update(job.progress), signal);
  if (read.state !== "succeeded") throw new Problem(read.error ?? { status: 409, detail: "The upload was cancelled." });
  return ask({ ...train, body: { ...train.body, corpus: read.result.corpus } });
}

/** On an empty server, goes on to the first model that something else, such as the demo, is making. */
async function watch(visit, banner, isTouched) {
  for (; !isTouched(); await pause(1)) {
    const { items } = await ask({ path: ["jobs"], query: { limit: 5 } }, visit.signal);
    const making = items.find((job) => job.kind === "train" && !hasEnded(job));
    const active = items.find((job) => !hasEnded(job));
    await visit.loadModels();
    if (isTouched()) return;
    if (visit.models.length) return visit.redirect("map");
    if (making) return visit.redirect("job", { id: making.id, land: 1 });
    fill(
      banner,
      active &&
        h(
          "p",
          { class: "warning" },
          "The server is at work: ",
          h("a", { href: href("job", { id: active.id }) }, jobTitle(active)),
        ),
    );
  }
}

export async function startView(visit) {
  const corpora = await collect({ path: ["corpora"] }, visit.signal);
  const [place, banner] = [h("div"), h("div")];
  let isTouched = false;

  function onChange(asked) {
    const { send, train } = callsFor(asked);
    const waited = send && { ...send, query: { ...send.query, wait: true } };
    visit.calls.replace([waited, train].filter(Boolean));
  }

  async function onSubmit(asked) {
    const cancelling = new AbortController();
    const progress = progressCard(visit, () => cancelling.abort());
    progress.update({ phase: "starting", fraction: 0 });
    form.hidden = true;
    fill(place, progress.element);
    place.querySelector("button").focus();
    try {
      const job = await begin(callsFor(asked), progress.update, cancelling.signal);
      if (!visit.signal.aborted) visit.go(href("job", { id: job.id, land: 1 }));
    } catch (error) {
      form.hidden = false;
      fill(place, failure(error, visit) ?? note("Cancelled. Nothing was trained."));
      scrollTo(0, 0);
    }
  }

  const form = trainingForm(visit, corpora, onChange, onSubmit);
  for (const event of ["input", "drop", "click"]) form.addEventListener(event, () => (isTouched = true));
  if (visit.params.watch) watch(visit, banner, () => isTouched).catch((error) => fill(banner, failure(error, visit)));
  const title = visit.models.length ? "Make a model" : "Make your first model";
  return h(
    "div",
    { class: "stack middle" },
    heading(title, "Give it text, and see which words it finds alike."),
    banner,
    place,
    form,
  );
}
