// Where a small form shows the server's refusal.

import { ApiError } from "@/api/client";

/** The message, if it is about this field. */
export function errorAt(error: Error | null, field: string): string | undefined {
  return error instanceof ApiError && error.field === field ? error.message : undefined;
}

/** The error, if it is about none of these fields. */
export function errorElsewhere(error: Error | null, fields: string[]): Error | null {
  return fields.some((field) => errorAt(error, field)) ? null : error;
}
