// What a view shows before anything is typed: well-known examples if the model has them, else its own words.

import { ask } from "./api.js";
import { frequentWords, neighbors, similarityMatrix } from "./requests.js";
import { parseGroups } from "./words.js";

/** The groups in `text` of which the model has every word. */
export async function knownGroups({ model, signal }, text) {
  const groups = parseGroups(text);
  const { unknown, composed } = await ask(similarityMatrix(model, groups.flat(), groups[0].slice(0, 1)), signal);
  return groups.filter((group) => !group.some((word) => unknown.includes(word) || composed.includes(word)));
}

/** Frequent words, but not the most frequent, which say little. */
export async function ownWords({ model, signal }, count) {
  const { items } = await ask(frequentWords(model, Math.max(count, Math.min(200, model.vocabulary >> 2))), signal);
  return items.slice(-count).map(({ word }) => word);
}

/** Pairs of a word and its nearest neighbour. */
export async function ownPairs(visit, count) {
  const paired = async (word) => {
    const found = await ask(neighbors(visit.model, word, 1), visit.signal);
    return [word, found.neighbors[0]?.word ?? word];
  };
  return Promise.all((await ownWords(visit, count)).map(paired));
}

export async function exampleWord(visit) {
  return (await knownGroups(visit, "piano, freedom, king"))[0]?.[0] ?? (await ownWords(visit, 1))[0];
}

export async function exampleWords(visit, text, least = 8) {
  const known = (await knownGroups(visit, text.replaceAll(" ", ","))).flat();
  return known.length >= least ? known : ownWords(visit, 12);
}
