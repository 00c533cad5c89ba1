// The list's filters are in the address, so that they outlast a reload and a visit to a query.

import { useState } from "react";
import { useSearchParams } from "react-router";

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

function readFilters(search: URLSearchParams): Filters {
  return {
    text: search.get("text") ?? "",
    user: search.get("user") ?? "",
    state: keyOf(STATES, search.get("state")),
    protocol: keyOf(PROTOCOLS, search.get("protocol")),
    pages: search.has("pages"),
  };
}

function writeFilters(filters: Partial<Filters>): URLSearchParams {
  const given = Object.entries(filters).filter(([, value]) => value);
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
}

/** The filters, and what sets them. A change shows at once, though the address follows a moment later. */
export function useFilters(): [Filters, (filters: Partial<Filters>) => void] {
  const [search, setSearch] = useSearchParams();
  const [state, setState] = useState({ seen: search, shown: search });
  if (state.seen !== search) setState({ seen: search, shown: search });
  const set = (filters: Partial<Filters>): void => {
    const shown = writeFilters(filters);
    setState({ seen: search, shown });
    setSearch(shown, { replace: true });
  };
  return [readFilters(state.shown), set];
}
