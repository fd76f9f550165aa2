// Words along two axes that pairs of words define.

import { shortened } from "../charts/figure.js";
import { scatter } from "../charts/scatter.js";
import { badInput } from "../core/api.js";
import { h } from "../core/dom.js";
import { exampleWords, knownGroups, ownPairs } from "../core/examples.js";
import { projection } from "../core/requests.js";
import { parseGroups, parseWords, writeGroups, writeWords } from "../core/words.js";
import { heading } from "../parts/blocks.js";
import { listField, settingsForm, textField } from "../parts/fields.js";
import { later, wordNotes } from "../parts/notices.js";

const WORDS =
  "king queen prince princess emperor empress actor actress boy girl father mother soldier nurse teacher priest nun engineer farmer merchant widow";
const AXES = ["man woman, he she, his her", "poor rich, poverty wealth, servant master"];

async function defaults(visit) {
  const [x, y] = await Promise.all(AXES.map((text) => knownGroups(visit, text)));
  const own = x.length && y.length ? [] : await ownPairs(visit, 2);
  const words = writeWords(await exampleWords(visit, WORDS));
  return { words, x: writeGroups(x.length ? x : own.slice(0, 1)), y: writeGroups(y.length ? y : own.slice(-1)) };
}

function pairsIn(text) {
  const pairs = parseGroups(text);
  if (pairs.length && pairs.every((pair) => pair.length === 2)) return pairs;
  throw badInput("An axis takes pairs of words, with commas between them: man woman, he she");
}

const titleOf = (pairs) => [0, 1].map((end) => shortened(pairs.map((pair) => pair[end]).join(", "), 24)).join("  ⟷  ");

async function picture(visit) {
  const [x, y] = [visit.params.x, visit.params.y].map(pairsIn);
  const found = await visit.ask(
    projection(visit.model, { words: parseWords(visit.params.words), method: "axes", x, y }),
  );
  const linkOf = ({ word }) => visit.link("word", { word });
  const caption = "Each coordinate is the word's cosine with the mean step from a pair's first word to its second.";
  const chart = scatter(visit, {
    title: "Words along two axes",
    points: found.points,
    axes: [x, y].map(titleOf),
    linkOf,
    caption,
  });
  return [wordNotes(found), h("div", { class: "card" }, chart.element)];
}

export async function axesView(visit) {
  const { params } = visit;
  if (!(params.words && params.x && params.y)) visit.assume(await defaults(visit));
  return [
    heading(
      "Words along two axes",
      "Define each axis by pairs of opposites. The picture shows the corpus's habits, its biases too.",
    ),
    settingsForm(
      visit,
      h("div", { class: "line" }, listField("Words", "words", params.words)),
      textField("Pairs from left to right", "x", params.x),
      textField("Pairs from bottom to top", "y", params.y),
    ),
    later(visit, () => picture(visit)),
  ];
}
