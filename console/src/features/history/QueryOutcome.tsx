import { Paper, Tabs } from "@mantine/core";
import { Cable, Lock } from "lucide-react";
import type { ReactNode } from "react";

import { hasEnded } from "@/api/queries";
import type { Query } from "@/api/types";
import { Empty } from "@/components/Empty";
import { QueryProgress } from "@/features/results/QueryProgress";
import { QueryResult } from "@/features/results/QueryResult";
import { useMe } from "@/session/context";

import { useStop } from "./history-api";
import classes from "./History.module.css";
import { PlanTree } from "./PlanTree";

/** Why a succeeded query's rows cannot be shown, as far as that is known without asking for them. */
function obstacle({ protocol, user }: Query, me: string): ReactNode {
  if (protocol !== null && protocol !== "api") {
    return (
      <Empty icon={Cable} title="The rows went straight to the client">
        Only results of the console and the HTTP API are kept.
      </Empty>
    );
  }
  if (user.toLowerCase() === me.toLowerCase()) return undefined;
  return <Empty icon={Lock} title="Only the user who ran a query can see its rows" />;
}

/** The progress of a query, and then its result and its plan. */
export function QueryOutcome({ query }: { query: Query }): ReactNode {
  const { name } = useMe();
  const stop = useStop();
  if (!hasEnded(query)) {
    return (
      <Paper withBorder className={classes.panel}>
        <QueryProgress query={query} onCancel={() => stop(query)} />
      </Paper>
    );
  }
  const hasRows = query.state === "succeeded" && query.columns.length > 0;
  const instead = obstacle(query, name);
  return (
    <Tabs
      defaultValue={hasRows && !instead ? "result" : "plan"}
      keepMounted={false}
      className={classes.outcome}
    >
      <Tabs.List>
        {hasRows && <Tabs.Tab value="result">Result</Tabs.Tab>}
        <Tabs.Tab value="plan">Plan</Tabs.Tab>
      </Tabs.List>
      {hasRows && (
        <Tabs.Panel value="result" className={classes.tab}>
          {instead ?? <QueryResult query={query} />}
        </Tabs.Panel>
      )}
      <Tabs.Panel value="plan" className={classes.tab}>
        <PlanTree queryId={query.id} />
      </Tabs.Panel>
    </Tabs>
  );
}
