// A timeline: the words that changed most, and one word's path through the periods.

import { scatter } from "../charts/scatter.js";
import { ask, collect } from "../core/api.js";
import { h } from "../core/dom.js";
import { counted, fixed, percent, reference, whole } from "../core/format.js";
import { python } from "../core/snippets.js";
import { card, heading, table, wordLink } from "../parts/blocks.js";
import { wordField } from "../parts/completion.js";
import { choiceField, settingsForm } from "../parts/fields.js";
import { commands, empty, later, note } from "../parts/notices.js";

const STABLE = 0.5; // the share of resampled models in which a neighbour must recur

/** Gives `show` the timeline and a field to choose another, or says how to make one. */
const ofTimeline = (show) => async (visit) => {
  const names = (await collect({ path: ["timelines"] }, visit.signal)).map(({ name }) => name);
  if (!names.length) {
    const how = commands(
      "nearword timelines train eras old-books new-books",
      "nearword timelines train eras speeches --by year --periods 3",
    );
    return empty(
      "No timelines yet",
      note("Train one on a corpus for each period, or on one with dated documents."),
      how,
    );
  }
  visit.assume({ timeline: names[0] });
  const timeline = await ask({ path: ["timelines", visit.params.timeline] }, visit.signal);
  return show(visit, timeline, choiceField("Timeline", "timeline", names, visit.params.timeline));
};

const pathOf = (visit, word) => visit.link("path", { timeline: visit.params.timeline, word });
const about = (timeline) =>
  `${reference(timeline)} · ${timeline.algorithm} · ${counted(timeline.periods.length, "period")}`;

function neighborLinks(visit, neighbors) {
  function link({ word, recurrence }) {
    const element = wordLink(pathOf(visit, word), word);
    if (recurrence !== undefined) element.title = `Recurs in ${percent(recurrence)} of the resampled models`;
    element.classList.toggle("faint", recurrence < STABLE);
    return element;
  }
  return h("span", { class: "words" }, neighbors.map(link));
}

const changesCall = (timeline, options) => ({
  path: ["timelines", reference(timeline), "changes"],
  query: options,
  sdk: python("client.changes", [reference(timeline)], options),
});

async function movers(visit, timeline, options) {
  const found = await visit.ask(changesCall(timeline, options));
  if (!found.items.length) return empty("No word is that frequent in both periods", note("Lower the least count."));
  const rows = table(found.items, {
    Word: ({ word }) => wordLink(pathOf(visit, word), word),
    "#Moved": ({ distance }) => fixed(distance, 2),
    "#Noise": ({ floor }) => fixed(floor, 2),
    "#Count": ({ count_then, count_now }) => `${whole(count_then)} → ${whole(count_now)}`,
    [`Nearest in ${found.then}`]: ({ neighbors_then }) => neighborLinks(visit, neighbors_then),
    [`And in ${found.now}`]: ({ neighbors_now }) => neighborLinks(visit, neighbors_now),
  });
  const total = `${whole(found.above_floor)} of ${counted(found.compared, "word")} moved further than their noise`;
  return card(
    "Furthest first",
    total,
    rows,
    note("Moved is 1 − the cosine. Noise is a distance that resampling alone seldom passes."),
  );
}

export const changesView = ofTimeline((visit, timeline, picker) => {
  const labels = timeline.periods.map(({ label }) => label);
  const chosen = (name, usual) => (labels.includes(visit.params[name]) ? visit.params[name] : usual);
  const options = {
    then: chosen("then", labels[0]),
    now: chosen("now", labels.at(-1)),
    min_count: +visit.params.least || 1,
  };
  const form = settingsForm(
    visit,
    picker,
    choiceField("From", "then", labels, options.then),
    choiceField("To", "now", labels, options.now),
    choiceField("Least count", "least", [1, 20, 100], options.min_count),
  );
  return [
    h("div", { class: "beside" }, heading("The words that changed most", about(timeline)), form),
    later(visit, () => movers(visit, timeline, options)),
  ];
});

async function path(visit, timeline) {
  const { word } = visit.params;
  const sdk = python("client.history", [reference(timeline), word]);
  const found = await visit.ask({ path: ["timelines", reference(timeline), "word"], query: { word }, sdk });
  const stops = found.stages.map(({ period, x, y, count }) => ({ word: period, x, y, count, strong: true }));
  const picture = scatter(visit, {
    title: `The path of ${word}`,
    points: [...stops, ...found.landmarks.map((point) => ({ ...point, muted: true }))],
    arrows: stops.slice(1).map((stop, n) => [stops[n], stop]),
    linkOf: (point) => pathOf(visit, point.strong ? word : point.word),
    stretch: 2,
    caption: "The arrows follow the word. Grey words are its neighbours, each where it last was one.",
  });
  const rows = table(found.stages, {
    Period: ({ period }) => period,
    "#Count": ({ count }) => whole(count),
    "#Moved": ({ distance }) => fixed(distance, 2),
    "#Noise": ({ floor }) => fixed(floor, 2),
    Nearest: ({ neighbors }) => neighborLinks(visit, neighbors),
  });
  return [
    h("div", { class: "card" }, picture.element),
    card("By period", "Words in italics recur in under half of the resampled models", rows),
  ];
}

export const pathView = ofTimeline(async (visit, timeline, picker) => {
  const example = async () => (await ask(changesCall(timeline, { k: 1 }), visit.signal)).items[0]?.word ?? "";
  visit.assume({ word: visit.params.word || (await example()) });
  const [name, version] = timeline.models.at(-1).split("@");
  const form = settingsForm(visit, picker, wordField(visit, "Word", "word", { name, version }));
  return [
    h("div", { class: "beside" }, heading(`The path of ${visit.params.word || "a word"}`, about(timeline)), form),
    later(visit, () => path(visit, timeline)),
  ];
});
