import { Loader } from "@mantine/core";
import { CircleCheck, CircleDashed, CircleHelp, CircleSlash, CircleX, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

import { durationOf } from "@/features/results/query-times";
import { countOf, formatDuration } from "@/lib/format";

import type { Phase, Step } from "./runner";

const LOOKS: Record<Phase, { label: string; icon?: LucideIcon; color?: string }> = {
  waiting: { label: "Waiting", icon: CircleDashed },
  running: { label: "Running" },
  lost: { label: "Contact lost", icon: CircleHelp, color: "yellow-text" },
  succeeded: { label: "Done", icon: CircleCheck, color: "green-text" },
  failed: { label: "Failed", icon: CircleX, color: "error" },
  cancelled: { label: "Stopped", icon: CircleSlash },
  unknown: { label: "Outcome unknown", icon: CircleHelp, color: "yellow-text" },
  refused: { label: "Not run", icon: CircleX, color: "error" },
  skipped: { label: "Not run", icon: CircleDashed },
};

export function PhaseIcon({ phase }: { phase: Phase }): ReactNode {
  const { icon: Icon, color = "dimmed" } = LOOKS[phase];
  return Icon ? <Icon size={14} color={`var(--mantine-color-${color})`} /> : <Loader size={14} aria-hidden />;
}

/** Like "3 rows · 20 ms" or "Not run". */
export function outcomeOf({ phase, query }: Step): string {
  let outcome = LOOKS[phase].label;
  if (!query || !["succeeded", "failed", "cancelled"].includes(phase)) return outcome;
  if (query.affectedRows != null) outcome = `${countOf(query.affectedRows, "row")} affected`;
  else if (query.columns.length > 0) outcome = countOf(query.rowCount ?? 0, "row");
  return `${outcome} · ${formatDuration(durationOf(query))}`;
}
