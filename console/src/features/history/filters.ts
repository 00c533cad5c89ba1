// The list's filters are in the address, so that they outlast a reload and a visit to a query.

import type { Schemas } from "@/api/types";

import { PROTOCOLS, STATES } from "./labels";

export interface Filters {
  text: string;
  user: string;
  state?: Schemas["QueryState"];
  protocol?: Schemas["Protocol"];
  /** Whether to list the statements that pages run to fill themselves. */
  pages: boolean;
}

function keyOf<Key extends string>(labels: Record<Key, string>, text: string | null): Key | undefined {
  return text !== null && Object.hasOwn(labels, text) ? (text as Key) : undefined;
}

export function readFilters(search: URLSearchParams): Filters {
  return {
    text: search.get("text") ?? "",
    user: search.get("user") ?? "",
    state: keyOf(STATES, search.get("state")),
    protocol: keyOf(PROTOCOLS, search.get("protocol")),
    pages: search.has("pages"),
  };
}

export function writeFilters(filters: Filters): URLSearchParams {
  const given = Object.entries(filters).filter(([, value]) => value);
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
}
