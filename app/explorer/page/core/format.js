// Numbers and times as text.

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

export const whole = (number) => (number == null ? "–" : WHOLE.format(number));
export const fixed = (number, digits = 3) => (number == null ? "–" : number.toFixed(digits).replace("-", "−"));
export const percent = (share) => (share == null ? "–" : `${Math.round(100 * share)}%`);
export const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;
export const moment = (time) => new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
export const reference = ({ name, version }) => `${name}@${version}`;
export const counted = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;

export function duration(seconds) {
  if (seconds == null) return "–";
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export const interval = (measure) =>
  measure ? `${fixed(measure.value)} (${fixed(measure.low)} to ${fixed(measure.high)})` : "–";

export const byteSize = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${whole(bytes / 1e6)} MB`);
