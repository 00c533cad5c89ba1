import { Loader } from "@mantine/core";
import { Ban, CircleCheck, CircleX, Clock } from "lucide-react";
import type { ReactNode } from "react";

import type { Query } from "@/api/types";

import classes from "./History.module.css";
import { STATES } from "./labels";

const ICONS: Record<Query["state"], ReactNode> = {
  queued: <Clock size={14} />,
  running: <Loader size={14} />,
  succeeded: <CircleCheck size={14} />,
  failed: <CircleX size={14} />,
  cancelled: <Ban size={14} />,
};

export function StateLabel({ state }: { state: Query["state"] }): ReactNode {
  return (
    <span className={classes.state} data-state={state}>
      {ICONS[state]}
      {STATES[state]}
    </span>
  );
}
