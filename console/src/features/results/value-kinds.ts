// What the console needs to know of a column's type, in whichever dialect it is spelt.

import type { Cell } from "@/api/types";

/** `exact` is an integer or a decimal, and `moment` a date or a timestamp. */
export type ValueKind = "exact" | "float" | "moment" | "interval" | "nested" | "unordered" | "text";

const KINDS: [RegExp, ValueKind][] = [
  [/^(array|map|struct|row|json)\b/, "nested"],
  [/^(tinyint|smallint|int|integer|bigint|decimal)\b/, "exact"],
  [/^(float|real|double)\b/, "float"],
  [/^(date\b|timestamp)/, "moment"],
  [/^interval ./, "interval"],
  // A month is neither more nor less than 30 days.
  [/^interval$/, "unordered"],
];

/** Booleans, times of day, UUIDs and binary are `text`: their order is that of their spelling. */
export function kindOf(type: string): ValueKind {
  return KINDS.find(([pattern]) => pattern.test(type))?.[1] ?? "text";
}

export function isNumeric(kind: ValueKind): boolean {
  return kind === "exact" || kind === "float";
}

/** An integer or a decimal, as a whole number of units of 10^-scale. Undefined if it is neither. */
export function scaled(text: string, scale: number): bigint | undefined {
  const [, whole, fraction = ""] = /^(-?\d+)(?:\.(\d+))?$/.exec(text) ?? [];
  return whole === undefined ? undefined : BigInt(whole + fraction.padEnd(scale, "0"));
}

/** The most digits after the point. */
export function scaleOf(values: Cell[]): number {
  return values.reduce((most, text) => {
    const point = text?.indexOf(".") ?? -1;
    return text === null || point < 0 ? most : Math.max(most, text.length - point - 1);
  }, 0);
}
