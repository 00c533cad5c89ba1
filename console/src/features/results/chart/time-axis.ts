// An axis of milliseconds since 1970. No zone comes into it: times are drawn as they are spelt.

import { parseMoment } from "../moments";

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const MONTH = 30.44 * DAY;

const STEPS = [
  ...[1, 10, 50, 100, 500],
  ...[1, 5, 15, 30].flatMap((count) => [count * SECOND, count * MINUTE]),
  ...[1, 3, 6, 12].map((count) => count * HOUR),
  ...[1, 2, 7, 14].map((count) => count * DAY),
].sort((a, b) => a - b);
const MONTH_STEPS = [
  1,
  2,
  3,
  6,
  ...[1, 10, 100, 1e3, 1e4, 1e5].flatMap((years) => [12, 24, 60].map((n) => n * years)),
];

/** NaN beyond the years that JavaScript has. */
export function timeOf(text: string): number {
  const moment = parseMoment(text);
  const time = moment ? moment.seconds * SECOND + moment.nanoseconds / 1e6 : NaN;
  return Number.isNaN(new Date(time).getTime()) ? NaN : time;
}

function multiples(step: number, from: number, to: number): number[] {
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, index) => (first + index) * step);
}

/** At most about `count` round times from `min` to `max`, each with a label that is no finer than it needs. */
export function timeTicks(min: number, max: number, count: number): Map<number, string> {
  const least = (max - min) / count;
  const step = STEPS.find((size) => size >= least);
  const months = MONTH_STEPS.find((size) => size * MONTH >= least) ?? Infinity;
  const monthOf = (time: number): number =>
    new Date(time).getUTCFullYear() * 12 + new Date(time).getUTCMonth();
  const times = step
    ? multiples(step, min, max)
    : multiples(months, monthOf(min), monthOf(max)).map((month) => new Date(0).setUTCFullYear(0, month, 1));
  // How much to cut from the end of "2024-01-31T12:00:00.000Z".
  let cut = months < 12 ? 17 : 20;
  if (step) cut = step < SECOND ? 1 : step < MINUTE ? 5 : step < DAY ? 8 : 14;
  const label = (time: number): string => new Date(time).toISOString().slice(0, -cut).replace("T", " ");
  const valid = times.filter((time) => time >= min && !Number.isNaN(new Date(time).getTime()));
  return new Map(valid.map((time) => [time, label(time)]));
}
