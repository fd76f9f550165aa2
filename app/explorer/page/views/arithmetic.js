// Analogies, and sums of words.

import { scatter } from "../charts/scatter.js";
import { ask, Problem } from "../core/api.js";
import { knownGroups, ownWords } from "../core/examples.js";
import { whole } from "../core/format.js";
import { modelPath, neighbors, onModel, projection } from "../core/requests.js";
import { parseSum, quoted } from "../core/words.js";
import { card, columns, heading, scoreBar, table, wordLink } from "../parts/blocks.js";
import { wordField } from "../parts/completion.js";
import { choiceField, presets, settingsForm, textField } from "../parts/fields.js";
import { later, wordNotes } from "../parts/notices.js";

const EXAMPLES = "man king woman, france paris italy, good better bad, walk walked go, he his she";
const COMMON = 30_000; // rarer words have noisy vectors, and crowd out the answer

async function examples(visit) {
  const known = await knownGroups(visit, EXAMPLES);
  if (known.length) return known;
  const [a, b = a, c = a] = await ownWords(visit, 3);
  return [[a, b, c]];
}

function amongField(visit) {
  if (visit.model.vocabulary <= COMMON && !visit.params.among) return null;
  visit.assume({ among: `${COMMON}` });
  return choiceField(
    "Answers among",
    "among",
    [
      [COMMON, `The ${whole(COMMON)} most frequent`],
      ["all", "All words"],
    ],
    visit.params.among,
  );
}

async function solve(visit, sum) {
  const { model } = visit;
  const options = { k: 10, most_frequent: +visit.params.among || undefined };
  const call = {
    path: modelPath(model, "neighbors"),
    body: { queries: [sum], ...options },
    sdk: onModel(model, "search", [[sum]], options),
  };
  const [result] = (await visit.ask(call)).results;
  if (!result.error) return result;
  await ask(neighbors(model, result.error.word, 1), visit.signal); // fails too, but with close spellings
  throw new Problem(result.error);
}

/** `joins(best)` gives the pairs of words to draw arrows between. */
async function answer(visit, sum, joins = () => []) {
  const found = await solve(visit, sum);
  const [asked, best] = [[...sum.positive, ...sum.negative], found.neighbors[0]?.word];
  const linkOf = ({ word }) => visit.link("word", { word });
  const placed = await visit.ask(projection(visit.model, { words: best ? [best, ...asked] : asked }));
  const points = placed.points.map((point) => ({ ...point, strong: point.word === best }));
  const arrows = best ? joins(best).map((pair) => pair.map((word) => points.find((point) => point.word === word))) : [];
  const picture = scatter(visit, {
    title: `From ${asked.join(" ")}`,
    points,
    arrows,
    linkOf,
    kind: "low",
    caption: "By PCA.",
  });
  const cells = { Word: (each) => wordLink(linkOf(each), each.word), Cosine: ({ score }) => scoreBar(score) };
  const rows = table(found.neighbors, cells, ({ word }) => word === best && "marked");
  return [
    wordNotes(found),
    columns(card("Best answers", "Without the words asked", rows), card("With the best answer", "", picture.element)),
  ];
}

export async function analogyView(visit) {
  const offered = (await examples(visit)).map(([a, b, c]) => [`${a} : ${b} :: ${c}`, { a, b, c }]);
  visit.assume(offered[0][1]);
  const { a, b, c } = visit.params;
  return [
    heading(`${a} is to ${b} as ${c} is to…`, "The words nearest to B − A + C."),
    settingsForm(
      visit,
      wordField(visit, "A", "a"),
      wordField(visit, "is to B", "b"),
      wordField(visit, "as C", "c"),
      amongField(visit),
    ),
    presets(visit, offered),
    later(visit, () =>
      answer(visit, { positive: [b, c], negative: [a] }, (best) => [
        [a, b],
        [c, best],
      ]),
    ),
  ];
}

export async function sumView(visit) {
  const sums = (await examples(visit)).map((words) => words.map(quoted)).map(([a, b, c]) => `${b} - ${a} + ${c}`);
  sums.push(...(await knownGroups(visit, "russia river, music film")).map((words) => words.join(" + ")));
  visit.assume({ sum: sums[0] });
  return [
    heading(visit.params.sum, "The words nearest to a sum of unit vectors."),
    settingsForm(visit, textField("Words, with + and - between spaces", "sum", visit.params.sum), amongField(visit)),
    presets(
      visit,
      sums.map((sum) => [sum, { sum }]),
    ),
    later(visit, () => answer(visit, parseSum(visit.params.sum))),
  ];
}
