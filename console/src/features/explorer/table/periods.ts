// Iceberg keeps a year, a month or an hour of a partition as a count since 1970, in UTC.

import type { TableColumn } from "@/api/names";
import type { Column, Rows } from "@/api/types";

const HOUR_MS = 3_600_000;

const SPELLINGS: Record<string, (count: number) => string> = {
  year: (count) => String(1970 + count),
  month: (count) => {
    const years = Math.floor(count / 12);
    return `${1970 + years}-${String(count - 12 * years + 1).padStart(2, "0")}`;
  },
  hour: (count) => new Date(count * HOUR_MS).toISOString().replace(/T(\d\d).*/, " $1:00"),
};

/**
 * The server does not say which transform made a field. It is that of the only term, or else the one that
 * Iceberg's name for it tells, like placed_month. A column named birth_year is no such field.
 */
function unitOf(field: Column, isAlone: boolean, terms: string[], schema: TableColumn[]): string | undefined {
  if (field.type !== "int") return undefined;
  if (isAlone && terms.length === 1) return /^(year|month|hour)s\(/.exec(terms[0]!)?.[1];
  if (schema.some(({ name }) => name === field.name)) return undefined;
  const [, source, unit] = /^(.+)_(year|month|hour)(?:_\d{4,})?$/s.exec(field.name) ?? [];
  const isTime = schema.some(({ name, type }) => name === source && /^(date|timestamp)/.test(type));
  return isTime || terms.includes(`${unit}s(${source})`) ? unit : undefined;
}

/** Spells the periods in the first `fieldCount` columns like 2024, 2024-03 and 2024-03-02 10:00. */
export function withPeriods(
  { columns, rows }: Rows,
  fieldCount: number,
  terms: string[],
  schema: TableColumn[],
): Rows {
  const spellings = columns.slice(0, fieldCount).map((field) => {
    const unit = unitOf(field, fieldCount === 1, terms, schema);
    return unit === undefined ? undefined : SPELLINGS[unit];
  });
  return {
    columns: columns.map((column, at) => (spellings[at] ? { ...column, type: "string" } : column)),
    rows: rows.map((row) => row.map((cell, at) => cell && (spellings[at]?.(Number(cell)) ?? cell))),
  };
}
