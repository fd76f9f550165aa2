// The steps that led to a model's version, oldest first. What has been deleted ends the trail.

import { href } from "../core/address.js";
import { h } from "../core/dom.js";
import { counted, fixed, moment, reference } from "../core/format.js";
import { python } from "../core/snippets.js";
import { modelLink } from "./blocks.js";
import { note } from "./notices.js";

const step = (title, ...text) => h("li", {}, h("strong", {}, title), note(text));

async function find(visit, kind, method, asked) {
  try {
    return await visit.ask({ path: [kind, asked], sdk: python(method, [asked]) });
  } catch (error) {
    if (error.status !== 404) throw error;
  }
}

async function corpusSteps(visit, asked) {
  const corpus = await find(visit, "corpora", "client.corpus", asked);
  if (!corpus) return step(asked, "A corpus that is not on this server");
  const size = `${counted(corpus.tokens, "token")} in ${counted(corpus.documents, "document")}`;
  return [corpus.parent && (await corpusSteps(visit, corpus.parent)), step(asked, `Corpus of ${size}`)];
}

async function modelSteps(visit, model) {
  const { parent, alignment, job } = model;
  const found = parent && (await find(visit, "models", "client.model", parent));
  // An imported archive names the parent that it had elsewhere, which here may be itself or a later model.
  const isEarlier = found && new Date(found.created_at) < new Date(model.created_at);
  const before = isEarlier
    ? await modelSteps(visit, found)
    : parent && step(parent, "A model that is not on this server");
  const inherited = isEarlier ? [found.corpus].flat() : [];
  const corpora = [model.corpus ?? []].flat().filter((corpus) => !inherited.includes(corpus));
  const about = [
    [model.algorithm, model.period, moment(model.created_at)].filter(Boolean).join(", "),
    alignment && ` · aligned to ${alignment.to}, mean cosine ${fixed(alignment.cosine, 2)}`,
    job && [" · ", h("a", { href: href("job", { id: job }) }, "its job")],
  ];
  const sources = await Promise.all(corpora.map((corpus) => corpusSteps(visit, corpus)));
  return [before, sources, step(modelLink(reference(model)), about)];
}

export const lineage = async (visit) => h("ol", { class: "trail" }, await modelSteps(visit, visit.model));
