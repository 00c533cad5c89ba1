import type { Query } from "@/api/types";

/** Milliseconds from submission to the end. Until then it goes by `now`, which is the browser's clock. */
export function durationOf({ submitted, finished }: Query, now = Date.now()): number {
  return Math.max((finished ? Date.parse(finished) : now) - Date.parse(submitted), 0);
}
