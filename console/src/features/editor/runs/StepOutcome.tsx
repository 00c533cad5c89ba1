import { Button, Group } from "@mantine/core";
import { CircleDashed, CircleHelp, CircleSlash, Unplug } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";

import type { Query } from "@/api/types";
import { Empty } from "@/components/Empty";
import { ErrorAlert } from "@/components/ErrorAlert";
import { Loading } from "@/components/Loaded";
import { QueryProgress } from "@/features/results/QueryProgress";
import { QueryResult } from "@/features/results/QueryResult";

import type { Desk } from "../desk";
import { fingerprint } from "../fingerprint";
import { readSetting, withSetting } from "../sheets/settings";
import type { Sheet } from "../sheets/sheet";
import { useStore } from "../store";
import type { Step } from "./runner";
import classes from "./Runs.module.css";

/** A chart belongs to a set of columns, so it stays while its statement is refined. */
function Result({ sheet, query }: { sheet: Sheet; query: Query }): ReactNode {
  const view = useStore(sheet, ({ content }) => content.view);
  const name = fingerprint(JSON.stringify(query.columns.map((column) => column.name)));
  return (
    <QueryResult
      query={query}
      view={readSetting(view, name)}
      onViewChange={(chart) => sheet.edit({ view: withSetting(view, name, chart) })}
    />
  );
}

export function StepOutcome({ desk, step }: { desk: Desk; step: Step }): ReactNode {
  const { phase, query } = step;
  const cause = query?.error?.message ?? step.error?.message ?? "";
  switch (phase) {
    case "running":
      if (!query) return <Loading />;
      return (
        <div className={`tarn-loading ${classes.outcome}`}>
          <QueryProgress query={query} onCancel={() => desk.runner.stop()} />
        </div>
      );
    case "succeeded":
      return query && <Result key={query.id} sheet={desk.sheet} query={query} />;
    case "failed":
      return (
        <ErrorAlert error={new Error(cause)} m="sm" flex="none">
          <Group mt="xs" gap="sm">
            <Button variant="default" size="compact-sm" onClick={() => desk.reveal(step)}>
              Show in the editor
            </Button>
            <span className={classes.code}>{query?.error?.code}</span>
          </Group>
        </ErrorAlert>
      );
    case "refused":
      return <ErrorAlert error={step.error} title="The statement was not run" m="sm" flex="none" />;
    case "cancelled":
      return (
        <Empty icon={CircleSlash} title="The statement was stopped">
          It changed nothing.
        </Empty>
      );
    case "lost": {
      const giveUp = (
        <Button variant="default" onClick={() => desk.runner.abandon()}>
          Stop waiting
        </Button>
      );
      return (
        <Empty icon={Unplug} title="The outcome is unknown for now" action={giveUp}>
          {cause} The statement may be running, or have ended. It will be followed again, and not sent twice.
        </Empty>
      );
    }
    case "unknown": {
      const history = (
        <Button component={Link} to="/history" variant="default">
          Open the query history
        </Button>
      );
      return (
        <Empty icon={CircleHelp} title="The outcome is unknown" action={history}>
          {cause} The statement may have run, and was not sent again. Check before you repeat a write.
        </Empty>
      );
    }
    case "waiting":
      return <Empty icon={CircleDashed} title="Waiting for the statements before it" />;
    case "skipped":
      return (
        <Empty icon={CircleDashed} title="The statement was not run">
          The script ended before it.
        </Empty>
      );
  }
}
