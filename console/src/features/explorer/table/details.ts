import type { Rows } from "@/api/types";

export type Pair = [string, string];

/** What DESCRIBE EXTENDED lists below the columns, from `heading` to the next empty line. */
export function sectionOf({ rows }: Rows, heading: string): Pair[] {
  // A column always has a type.
  const start = rows.findIndex(([name, type]) => name === heading && type === "");
  const rest = start < 0 ? [] : rows.slice(start + 1);
  const end = rest.findIndex(([name]) => name === "");
  return rest.slice(0, end < 0 ? undefined : end).map(([name, value]) => [name ?? "", value ?? ""]);
}
