// Reads a page of an audit log. What people type reaches the server only as parameters.

import { records, select } from "@/api/queries";
import type { Schemas } from "@/api/types";
import { formatTime } from "@/lib/format";

import type { AuditEvent, AuditLog } from "./logs";

export const PAGE_EVENTS = 100;

export interface Filters {
  /** How far to look back from the server's present. */
  hours?: number;
  /** Times that name their zone. The first is in the range, and the second is not. */
  from?: string;
  until?: string;
  user: string;
  outcome?: boolean;
  text: string;
}

/** Where a page starts: at this time, past the events of that very time which earlier pages had. */
export interface Cursor {
  time: string;
  skip: number;
}

export interface EventPage {
  events: AuditEvent[];
  next?: Cursor;
}

/** In the browser's zone. The server spells it in UTC, and perhaps without saying so. */
export function eventTime(time: string): string {
  return formatTime(/(Z|[+-]\d\d:\d\d)$/.test(time) ? time : `${time.replace(" ", "T")}Z`);
}

/** Newest first. Events that come in meanwhile do not shift later pages. */
export async function loadEvents(
  log: AuditLog,
  filters: Filters,
  cursor: Cursor | undefined,
  signal: AbortSignal,
): Promise<EventPage> {
  const columns = Object.keys(log.fields);
  const conditions = ["true"];
  const parameters: Schemas["Parameter"][] = [];
  const where = (condition: string, parameter: Schemas["Parameter"]): void => {
    conditions.push(condition);
    parameters.push(parameter);
  };
  if (filters.hours) conditions.push(`event_time >= current_timestamp() - INTERVAL '${filters.hours}' HOUR`);
  if (filters.from) where("event_time >= ?", { type: "timestamp", value: filters.from });
  if (filters.until) where("event_time < ?", { type: "timestamp", value: filters.until });
  if (cursor) where("event_time <= ?", { type: "timestamp", value: cursor.time });
  if (log.outcome && filters.user) where("lower(user_name) = lower(?)", filters.user);
  if (log.outcome && filters.outcome !== undefined) where(`${log.outcome.column} = ?`, filters.outcome);
  // With dots between them, a table is also found by its whole name.
  const texts = columns.filter((name) => name !== log.outcome?.column && name !== "last_event_time");
  for (const word of filters.text.split(" ").filter(Boolean)) {
    where(`instr(lower(concat_ws('.', ${texts.join(", ")})), lower(?)) > 0`, word);
  }
  const sql = `SELECT event_time, event_count, ${columns.join(", ")} FROM system.audit.${log.table}
WHERE ${conditions.join(" AND ")}
ORDER BY event_time DESC, ${columns.join(", ")}, event_count LIMIT ${PAGE_EVENTS + 1} OFFSET ${cursor?.skip ?? 0}`;

  const all = records<string>(await select(sql, parameters, signal));
  const events = all.slice(0, PAGE_EVENTS);
  const time = all[PAGE_EVENTS]?.event_time;
  if (!time) return { events };
  const skip = events.filter((event) => event.event_time === time).length;
  return { events, next: { time, skip: skip + (cursor?.time === time ? cursor.skip : 0) } };
}
