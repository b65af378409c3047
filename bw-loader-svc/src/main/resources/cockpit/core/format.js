// How numbers and times are spelled. Amounts come as texts and stay texts, so that no digit is lost.

export const count = (number) => (number ?? 0).toLocaleString("en-US");

export const amount = (text) => text.replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));

export const counted = (number, noun, plural = `${noun}s`) => `${count(number)} ${number === 1 ? noun : plural}`;

export const rate = (perSecond) =>
  `${count(perSecond < 10 ? Math.round(perSecond * 10) / 10 : Math.round(perSecond))}/s`;

const UNITS = [
  [172_800, 86_400, "days"],
  [7_200, 3_600, "h"],
  [120, 60, "min"],
  [10, 1, "s"],
];

export function duration(seconds) {
  const unit = UNITS.find(([from]) => seconds >= from);
  if (unit) {
    return `${Math.round(seconds / unit[1])} ${unit[2]}`;
  }
  return seconds >= 1 ? `${seconds.toFixed(1)} s` : `${Math.max(0, Math.round(seconds * 1000))} ms`;
}

export const secondsBetween = (from, to) => (new Date(to) - new Date(from)) / 1000;

export const took = ({ startedAt, endedAt }) =>
  startedAt && endedAt ? duration(secondsBetween(startedAt, endedAt)) : "";

/** In the browser's zone. Swedish dates are ISO dates. */
export const time = (instant) => (instant ? new Date(instant).toLocaleString("sv-SE") : "");

export const clock = (instant) => new Date(instant).toLocaleTimeString("sv-SE");

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** That a field has this one value, as `--where` spells it. */
export const condition = (field, value) => `${field}=${value.replace(/[,.<\\]/g, "\\$&")}`;
