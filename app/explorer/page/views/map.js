// A map of the most frequent words, a word's neighbourhood, or a typed list.

import { scatter } from "../charts/scatter.js";
import { fill, h } from "../core/dom.js";
import { exampleWord, exampleWords } from "../core/examples.js";
import { counted, percent, whole } from "../core/format.js";
import { projection } from "../core/requests.js";
import { parseWords, writeWords } from "../core/words.js";
import { heading, summary, wordLink } from "../parts/blocks.js";
import { wordField } from "../parts/completion.js";
import { choiceField, listField, settingsForm, VERBATIM } from "../parts/fields.js";
import { later, wordNotes } from "../parts/notices.js";

const LISTED = 150;
const EXAMPLE =
  "dog cat horse cow sheep wolf red green blue yellow purple france spain italy japan china india " +
  "piano violin guitar flute drum bread cheese butter wine rice monday friday sunday physics chemistry biology";
const sizes = (numbers) => numbers.map((number) => [number, whole(number)]);

// Each way to choose the words: its defaults, its fields, and its part of the request.
const SOURCES = {
  __proto__: null,
  frequent: {
    title: () => "The most frequent words",
    defaults: async () => ({ top: "1000", method: "tsne" }),
    fields: ({ params, model }) =>
      choiceField("How many", "top", sizes(model.sparse ? [300, 1000, 2000] : [300, 1000, 3000, 10000]), params.top),
    request: ({ top }) => ({ most_frequent: +top, clusters: 10 }),
  },
  near: {
    title: ({ word }) => `Around ${word}`,
    defaults: async (visit) => ({ word: visit.params.word || (await exampleWord(visit)), k: "100", method: "pca" }),
    fields: (visit) => [
      wordField(visit, "Word", "word"),
      choiceField("Neighbours", "k", sizes([30, 100, 300, 1000]), visit.params.k),
    ],
    request: ({ word, k }) => ({ near: word, k: +k, clusters: 6 }),
  },
  list: {
    title: () => "A list of words",
    defaults: async (visit) => ({
      words: visit.params.words || writeWords(await exampleWords(visit, EXAMPLE)),
      method: "pca",
    }),
    fields: ({ params }) => listField("List", "words", params.words),
    request: ({ words }) => ({
      words: parseWords(words),
      clusters: Math.min(Math.ceil(parseWords(words).length / 5), 10) || 1,
    }),
  },
};

function finder(points, reveal) {
  const find = (word) => points.find((point) => point.word === word);
  function onsubmit(event) {
    event.preventDefault();
    const point = find(input.value) ?? find(input.value.trim().toLowerCase());
    if (point) return reveal(point);
    input.setCustomValidity("That word is not on this map.");
    input.reportValidity();
  }
  const names = { "aria-label": "Find on this map", placeholder: "Find on this map" };
  const input = h("input", { type: "search", ...names, ...VERBATIM, oninput: () => input.setCustomValidity("") });
  return h("form", { class: "finder", onsubmit }, input);
}

async function picture(visit, title, request) {
  const found = await visit.ask(projection(visit.model, request));
  const marked = visit.params.find ?? request.near;
  const points = found.points.map((point) => ({ ...point, strong: point.word === marked }));
  // The very commonest words say least about their part of the map, so their labels come last.
  if (request.most_frequent) points.push(...points.splice(0, Math.min(150, points.length >> 3)));
  const linkOf = ({ word }) => visit.link("word", { word });
  const how = found.explained
    ? `PCA: these two directions hold ${percent(found.explained[0] + found.explained[1])} of the variance.`
    : "t-SNE keeps near words together; long distances mean little.";
  const [total, list] = [h("summary"), h("div", { class: "row" })];
  function onView(seen) {
    total.textContent = `${counted(seen.length, "word")} in view`;
    fill(
      list,
      seen.slice(0, LISTED).map((point) => wordLink(linkOf(point), point.word)),
      seen.length > LISTED && "… zoom in for the rest",
    );
  }
  const map = scatter(visit, {
    title,
    points,
    linkOf,
    onView,
    tool: finder(points, reveal),
    stretch: found.explained ? 1.5 : 2.5,
    kind: "full",
    caption: `${how} Colours are k-means groups.`,
  });
  function reveal(point) {
    visit.note({ find: point.word });
    map.reveal(point);
  }
  return [
    wordNotes(found),
    h("div", { class: "card map" }, map.element),
    h("details", { class: "in-view" }, total, list),
  ];
}

export async function mapView(visit) {
  const { params, model } = visit;
  visit.note({ show: params.show in SOURCES ? params.show : params.word ? "near" : "frequent" });
  const source = SOURCES[params.show];
  visit.assume(await source.defaults(visit));
  const request = { ...source.request(params), method: params.method };
  const isLong = Math.min(request.most_frequent ?? request.k ?? 0, model.vocabulary) > 1000;
  const waiting = `Placing the words… ${isLong ? "The first t-SNE of so many can take half a minute." : ""}`;
  const sources = [
    ["frequent", "The most frequent"],
    ["near", "Around a word"],
    ["list", "A typed list"],
  ];
  const onchange = (event) => {
    event.stopPropagation(); // another source starts from its own defaults
    visit.go(visit.link("map", { show: event.target.value, word: params.word }));
  };
  return [
    h(
      "div",
      { class: "beside" },
      heading(source.title(params), summary(model)),
      settingsForm(
        visit,
        choiceField("Words", "show", sources, params.show, { onchange }),
        source.fields(visit),
        choiceField(
          "Method",
          "method",
          [
            ["pca", "PCA"],
            ["tsne", "t-SNE"],
          ],
          params.method,
        ),
      ),
    ),
    later(visit, () => picture(visit, source.title(params), request), waiting),
  ];
}
