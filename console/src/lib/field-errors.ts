// Where a form shows the server's refusal.

import { ApiError } from "@/api/client";

/** The message for beside the field that it is about, where the field's path would only be in the way. */
export function messageBesideField(error: Error): string {
  const field = error instanceof ApiError ? error.field : undefined;
  if (error.message === `The field ${field} is missing.`) return "This cannot be left empty.";
  return error.message.startsWith(`${field}: `) ? error.message.slice(`${field}: `.length) : error.message;
}

/** The message, if it is about this field. */
export function errorAt(error: Error | null, field: string): string | undefined {
  return error instanceof ApiError && error.field === field ? messageBesideField(error) : undefined;
}

/** The error, if it is about none of these fields. */
export function errorElsewhere(error: Error | null, fields: string[]): Error | null {
  return fields.some((field) => errorAt(error, field)) ? null : error;
}
