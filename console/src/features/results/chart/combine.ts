import { compareKeys, sortKeys } from "../sorting";
import { scaled, scaleOf, type ValueKind } from "../value-kinds";
import type { Combination } from "./settings";

function sum(values: string[], kind: ValueKind): string {
  if (kind !== "exact") return String(values.reduce((total, text) => total + Number(text), 0));
  const scale = scaleOf(values);
  const total = values.reduce((units, text) => units + scaled(text, scale)!, 0n);
  const digits = String(total < 0n ? -total : total).padStart(scale + 1, "0");
  const point = digits.length - scale;
  return `${total < 0n ? "-" : ""}${digits.slice(0, point)}${scale > 0 ? "." : ""}${digits.slice(point)}`;
}

/** One number from at least one. Integers and decimals keep every digit, except in an average. */
export function combine(values: string[], kind: ValueKind, how: Combination): string {
  if (values.length === 1) return values[0]!;
  if (how === "sum") return sum(values, kind);
  if (how === "average") return String(Number(sum(values, kind)) / values.length);
  const keyOf = sortKeys(values, kind);
  const sign = how === "minimum" ? 1 : -1;
  return values.reduce((best, text) => (sign * compareKeys(keyOf(text), keyOf(best)) < 0 ? text : best));
}
