import { Workflow } from "lucide-react";
import type { ReactNode } from "react";

import type { Schemas } from "@/api/types";
import { Empty } from "@/components/Empty";
import { Loaded } from "@/components/Loaded";
import { formatCount, formatDuration } from "@/lib/format";

import { usePlan } from "./history-api";
import classes from "./PlanTree.module.css";

type PlanNode = Schemas["PlanNode"];

/** Deeper operators stand under their parent, so that their names keep some room. */
const MOST_INDENTS = 20;

function totalSeconds({ seconds, children }: PlanNode): number {
  return children.reduce((sum, child) => sum + totalSeconds(child), seconds ?? 0);
}

function timeText(seconds: number): string {
  return seconds < 0.01 ? `${(seconds * 1000).toFixed(2)} ms` : formatDuration(seconds * 1000);
}

function Operator({ node, total, depth }: { node: PlanNode; total: number; depth: number }): ReactNode {
  const { name, detail, rows, seconds, children } = node;
  const share = seconds !== null && total > 0 ? (100 * seconds) / total : undefined;
  return (
    <li>
      <div className={classes.line}>
        <span className={classes.operator}>
          <b>{name}</b> {detail}
        </span>
        <span>
          {rows !== null && formatCount(rows)}
          {rows !== null && <span className="tarn-unseen"> rows</span>}
        </span>
        <span>{seconds !== null && timeText(seconds)}</span>
        <span className={classes.share}>
          {share !== undefined && (
            <>
              <span className={classes.track}>
                <span style={{ width: `${share}%` }} />
              </span>
              {Math.round(share)}%
            </>
          )}
        </span>
      </div>
      {children.length > 0 && (
        <ul className={depth < MOST_INDENTS ? classes.inputs : undefined}>
          {children.map((child, index) => (
            <Operator key={index} node={child} total={total} depth={depth + 1} />
          ))}
        </ul>
      )}
    </li>
  );
}

/** The operators of a query that has ended, each above those that feed it. */
export function PlanTree({ queryId }: { queryId: string }): ReactNode {
  return (
    <Loaded query={usePlan(queryId)}>
      {({ plan }) =>
        plan ? (
          <div className={classes.plan} role="region" aria-label="Operators" tabIndex={0}>
            <div className={classes.titles} aria-hidden>
              <span>Operator</span>
              <span>Rows</span>
              <span>Time</span>
              <span>Share</span>
            </div>
            <ul>
              <Operator node={plan} total={totalSeconds(plan)} depth={0} />
            </ul>
            <p>Rows flow upwards. An operator's time is its own, summed over all threads.</p>
          </div>
        ) : (
          <Empty icon={Workflow} title="There is no plan to show">
            The statement ran none, or a policy withholds it.
          </Empty>
        )
      }
    </Loaded>
  );
}
