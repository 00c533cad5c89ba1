import { ApiError } from "@/api/client";

import type { OptionField } from "./options";

const OF_THE_TABLE = [
  "PERMISSION_DENIED",
  "ALREADY_EXISTS",
  "CATALOG_NOT_FOUND",
  "DATABASE_NOT_FOUND",
  "TABLE_NOT_FOUND",
];

/**
 * Where a dry run's error is shown: at "file", "table", an option's key, "other", or else in the "preview".
 * The loader names no field, but it names the option that is wrong.
 */
export function placeOf(error: Error, fields: OptionField[], sent: Record<string, string>): string {
  if (!(error instanceof ApiError)) return "preview";
  if (error.code === "RESOURCE_NOT_FOUND") return "file";
  if (OF_THE_TABLE.includes(error.code) || /table's name|table name/i.test(error.message)) return "table";
  const words = error.message.toLowerCase().split(/\W+/);
  const named = error.code === "INVALID_ARGUMENT" && words.find((word) => Object.hasOwn(sent, word));
  if (!named) return "preview";
  return fields.some(({ key }) => key === named) ? named : "other";
}
