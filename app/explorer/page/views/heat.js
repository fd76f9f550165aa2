// The similarity of each word with each other.

import { heatChart } from "../charts/heat.js";
import { badInput } from "../core/api.js";
import { h } from "../core/dom.js";
import { exampleWords } from "../core/examples.js";
import { similarityMatrix } from "../core/requests.js";
import { parseWords, writeWords } from "../core/words.js";
import { heading } from "../parts/blocks.js";
import { listField, settingsForm } from "../parts/fields.js";
import { later, wordNotes } from "../parts/notices.js";

const MOST = 100;
const EXAMPLE = "dog cat horse piano violin guitar france spain italy red green blue war peace";

async function picture(visit) {
  const words = parseWords(visit.params.words);
  if (words.length > MOST) throw badInput(`A heat map holds at most ${MOST} words. The map takes more.`);
  const found = await visit.ask(similarityMatrix(visit.model, words));
  const known = (items) => items.filter((_, n) => !found.unknown.includes(words[n]));
  const chart =
    known(words).length > 0 && heatChart(visit, "Similarity heat map", known(words), known(found.scores).map(known));
  return [wordNotes(found), chart && h("div", { class: "card" }, chart.element)];
}

export async function heatView(visit) {
  visit.assume({ words: visit.params.words || writeWords(await exampleWords(visit, EXAMPLE)) });
  return [
    heading("Similarity heat map", "List related words next to each other, and they show as blocks."),
    settingsForm(visit, listField("Words", "words", visit.params.words)),
    later(visit, () => picture(visit)),
  ];
}
