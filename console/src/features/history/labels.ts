import { EDITOR_CLIENT, PAGE_CLIENT } from "@/api/queries";
import type { Dialect, Query, Schemas } from "@/api/types";

export const STATES: Record<Schemas["QueryState"], string> = {
  queued: "Queued",
  running: "Running",
  succeeded: "Succeeded",
  failed: "Failed",
  cancelled: "Cancelled",
};

export const PROTOCOLS: Record<Schemas["Protocol"], string> = {
  api: "HTTP API",
  trino: "Trino",
  flight: "Flight SQL",
  postgres: "PostgreSQL",
};

export const DIALECTS: Record<Dialect, string> = {
  spark: "Spark SQL",
  trino: "Trino SQL",
  postgres: "PostgreSQL",
};

/** Like "Trino · dbt". */
export function sourceOf({ protocol, client }: Query): string {
  if (protocol === "api" && client === EDITOR_CLIENT) return "Console";
  if (protocol === "api" && client === PAGE_CLIENT) return "Console, in the background";
  return [protocol && PROTOCOLS[protocol], client].filter(Boolean).join(" · ");
}
