// A job's progress: its phase, speed, time left and loss.

import { lossChart } from "../charts/loss.js";
import { fill, h } from "../core/dom.js";
import { compact, duration, fixed, percent } from "../core/format.js";
import { figures } from "./blocks.js";
import { note } from "./notices.js";

const HINTS = {
  queued: "Waiting for a worker. A first start compiles for half a minute; with --no-worker, run `nearword worker`.",
};

export function progressCard(visit, onCancel) {
  const phase = h("h2", { class: "phase", role: "status" });
  const bar = h("progress", { max: 1, "aria-label": "Progress of this phase" });
  const cancel = h("button", { type: "button", onclick: onCancel }, "Cancel");
  const [numbers, chart] = [h("div"), h("div")];
  const losses = [];
  let figure;

  function update(progress) {
    if (phase.textContent !== progress.phase) phase.textContent = progress.phase;
    if (progress.fraction) bar.value = progress.fraction;
    else bar.removeAttribute("value");
    const shown = figures({
      Done: percent(progress.fraction),
      "Time left": duration(progress.eta_seconds),
      "Words a second": progress.words_per_second && compact(progress.words_per_second),
      Loss: progress.losses?.length ? fixed(progress.losses.at(-1)) : null,
    });
    fill(numbers, HINTS[progress.phase] ? note(HINTS[progress.phase]) : shown);
    if (!(progress.losses?.length > losses.length)) return;
    losses.push(...progress.losses.slice(losses.length));
    if (figure) figure.redraw();
    else chart.append((figure = lossChart(visit, losses)).element);
  }

  return { element: h("section", { class: "card" }, h("header", {}, phase, cancel), bar, numbers, chart), update };
}
