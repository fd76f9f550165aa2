// Pairs and chains of words as arrows. A relation that the model holds shows as parallel lines.

import { scatter } from "../charts/scatter.js";
import { badInput } from "../core/api.js";
import { h } from "../core/dom.js";
import { knownGroups, ownPairs } from "../core/examples.js";
import { fixed } from "../core/format.js";
import { projection, similarityMatrix } from "../core/requests.js";
import { parseGroups, writeGroups } from "../core/words.js";
import { heading } from "../parts/blocks.js";
import { choiceField, listField, presets, settingsForm } from "../parts/fields.js";
import { later, wordNotes } from "../parts/notices.js";

const EXAMPLES = {
  "man → woman": "man woman, king queen, uncle aunt, son daughter, boy girl, actor actress, monk nun",
  "slow → slower → slowest":
    "slow slower slowest, fast faster fastest, strong stronger strongest, short shorter shortest, large larger largest",
  "country → capital":
    "france paris, italy rome, japan tokyo, russia moscow, china beijing, germany berlin, egypt cairo",
  "present → past": "go went, take took, give gave, write wrote, speak spoke, begin began",
};
const MOST = 300;
const METHODS = [
  ["axes", "Along the mean arrow"],
  ["pca", "PCA"],
];
const steps = (chain) => chain.slice(1).map((to, n) => [chain[n], to]);

/** How parallel the arrows really are: the mean cosine of those at the same step of their chains. */
async function agreement(visit, chains, words) {
  const { scores } = await visit.ask(similarityMatrix(visit.model, words));
  const dot = ([a, b], [c, d]) => scores[b][d] - scores[b][c] - scores[a][d] + scores[a][c];
  const arrows = chains
    .flatMap((chain) => steps(chain.map((word) => words.indexOf(word))).map((ends, step) => ({ ends, step })))
    .filter(({ ends }) => !ends.includes(-1) && dot(ends, ends) > 1e-5);
  const cosine = (a, b) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
  const cosines = arrows.flatMap((one, n) =>
    arrows
      .slice(0, n)
      .filter(({ step }) => step === one.step)
      .map(({ ends }) => cosine(one.ends, ends)),
  );
  const mean = cosines.reduce((total, each) => total + each, 0) / cosines.length;
  return cosines.length
    ? `In all dimensions their mean cosine is ${fixed(mean, 2)}, where 1 is parallel and 0 unrelated.`
    : "";
}

async function picture(visit) {
  const chains = parseGroups(visit.params.pairs);
  if (!chains.some((chain) => chain.length > 1))
    throw badInput("An arrow needs two words. Write: man woman, king queen");
  const words = chains.flat();
  if (words.length > MOST) throw badInput(`This picture holds at most ${MOST} words.`);
  let found = await visit.ask(projection(visit.model, { words }));
  const pairs = chains.flatMap(steps).filter((pair) => !pair.some((word) => found.unknown.includes(word)));
  if (visit.params.method === "axes" && pairs.length)
    found = await visit.ask(projection(visit.model, { words, method: "axes", x: pairs }));
  const named = new Map(
    found.points.map((point) => [
      point.word,
      { ...point, cluster: chains.findIndex((chain) => chain.includes(point.word)) },
    ]),
  );
  const arrows = pairs.map((pair) => pair.map((word) => named.get(word)));
  const how = found.explained ? "By PCA." : "Left to right is the mean of these arrows, which flatters them.";
  const caption =
    arrows.length > 1
      ? `${how} ${await agreement(
          visit,
          chains,
          found.points.map(({ word }) => word),
        )}`
      : how;
  const linkOf = ({ word }) => visit.link("word", { word });
  const chart = scatter(visit, {
    title: "Word pairs as arrows",
    points: [...named.values()],
    arrows,
    linkOf,
    stretch: 2.5,
    caption,
  });
  return [wordNotes(found), h("div", { class: "card" }, chart.element)];
}

export async function arrowsView(visit) {
  const known = await Promise.all(
    Object.entries(EXAMPLES).map(async ([title, text]) => [title, await knownGroups(visit, text)]),
  );
  const offered = known
    .filter(([, chains]) => chains.length > 2)
    .map(([title, chains]) => [title, { pairs: writeGroups(chains) }]);
  visit.assume({
    pairs: visit.params.pairs || offered[0]?.[1].pairs || writeGroups(await ownPairs(visit, 4)),
    method: "axes",
  });
  return [
    heading("Word pairs as arrows", "Where the model holds one relation for all the pairs, the arrows run parallel."),
    settingsForm(
      visit,
      listField("Pairs or longer chains, with commas between them", "pairs", visit.params.pairs),
      choiceField("Method", "method", METHODS, visit.params.method),
    ),
    presets(visit, offered),
    later(visit, () => picture(visit)),
  ];
}
