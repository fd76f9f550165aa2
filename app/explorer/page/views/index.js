// Every view by its name in the address, and the sections that the bar sorts them into.

import { href } from "../core/address.js";
import { h } from "../core/dom.js";
import { empty } from "../parts/notices.js";
import { analogyView, sumView } from "./arithmetic.js";
import { arrowsView } from "./arrows.js";
import { axesView } from "./axes.js";
import { heatView } from "./heat.js";
import { jobView } from "./job.js";
import { jobsView } from "./jobs.js";
import { keyView } from "./key.js";
import { leaderboardView } from "./leaderboard.js";
import { mapView } from "./map.js";
import { modelView } from "./model.js";
import { modelsView } from "./models.js";
import { startView } from "./start.js";
import { changesView, pathView } from "./time.js";
import { wordView } from "./word.js";

export const SECTIONS = {
  Map: { map: "Map" },
  Word: { word: "Word" },
  Relations: { analogy: "Analogy", sum: "Arithmetic", arrows: "Arrows", axes: "Axes", heat: "Heat map" },
  Time: { changes: "Changes", path: "A word's path" },
  Models: { models: "All models", model: "Details", leaderboard: "Leaderboard", jobs: "Jobs" },
};

export const VIEWS = {
  __proto__: null,
  home: { show: (visit) => (visit.models.length ? visit.redirect("map") : visit.redirect("start", { watch: 1 })) },
  start: { show: startView },
  key: { show: keyView },
  map: { show: mapView, needsModel: true, takesWord: true },
  word: { show: wordView, needsModel: true, takesWord: true },
  analogy: { show: analogyView, needsModel: true },
  sum: { show: sumView, needsModel: true },
  arrows: { show: arrowsView, needsModel: true },
  axes: { show: axesView, needsModel: true },
  heat: { show: heatView, needsModel: true },
  changes: { show: changesView },
  path: { show: pathView },
  leaderboard: { show: leaderboardView },
  models: { show: modelsView },
  model: { show: modelView, needsModel: true },
  jobs: { show: jobsView },
  job: { show: jobView, under: "jobs" },
  unknown: {
    show: () => empty("There is no such view", h("a", { class: "button", href: href("") }, "Go to the start")),
  },
};
