// The loss by epoch.

import { color } from "../core/theme.js";
import { axis, Figure } from "./figure.js";

/** `losses` may grow between drawings. */
export function lossChart(visit, losses) {
  const describe = () => ({
    data: [
      {
        x: losses.map((_, n) => n + 1),
        y: [...losses],
        mode: losses.length > 40 ? "lines" : "lines+markers",
        line: { color: color("accent"), width: 2 },
        hovertemplate: "Epoch %{x}: %{y:.4f}<extra></extra>",
      },
    ],
    layout: {
      margin: { l: 56, r: 12, t: 12, b: 44 },
      xaxis: axis("Epoch", { dtick: losses.length > 12 ? undefined : 1, showgrid: false, zeroline: false }),
      yaxis: axis("Mean loss", { zeroline: false }),
    },
  });
  return new Figure(visit, { title: "Loss by epoch", describe, kind: "short" });
}
