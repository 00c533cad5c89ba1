import { Anchor, Tabs } from "@mantine/core";
import { Table2 } from "lucide-react";
import { memo, type ReactNode, useEffect, useRef } from "react";
import { Link } from "react-router";

import { Empty } from "@/components/Empty";
import { ErrorAlert } from "@/components/ErrorAlert";
import { Loading } from "@/components/Loaded";
import { queryLink } from "@/lib/links";

import { MOD } from "../code/basics";
import type { Desk } from "../desk";
import { useStore } from "../store";
import { outcomeOf, PhaseIcon } from "./phases";
import type { Step } from "./runner";
import classes from "./Runs.module.css";
import { StepOutcome } from "./StepOutcome";

function oneLine(sql: string): string {
  return sql.slice(0, 400).replace(/\s+/g, " ");
}

/** Like "SELECT" or "CREATE VIEW". */
function verbOf(sql: string): string {
  const words = oneLine(sql).toUpperCase().match(/\w+/g) ?? [];
  const [verb = "", object = ""] = words.filter((word) => !/^(OR|REPLACE|TEMP|TEMPORARY)$/.test(word));
  return /^(CREATE|DROP|ALTER|SHOW)$/.test(verb) ? `${verb} ${object}` : (words[0] ?? "");
}

const StepTab = memo(function StepTab({ step, index }: { step: Step; index: number }): ReactNode {
  return (
    <Tabs.Tab
      value={String(index)}
      className={classes.tab}
      title={oneLine(step.sql)}
      leftSection={<PhaseIcon phase={step.phase} />}
    >
      <span className={classes.verb}>
        {index + 1}. {verbOf(step.sql)}
      </span>{" "}
      <span className={classes.summary}>{outcomeOf(step)}</span>
    </Tabs.Tab>
  );
});

function Steps({ desk }: { desk: Desk }): ReactNode {
  const { steps, shown, error, isRunning } = useStore(desk.runner, (state) => state);
  const list = useRef<HTMLDivElement>(null);
  const step = steps[shown];
  useEffect(() => {
    const tabs = list.current;
    if (!tabs) return;
    // It is also called once at the start.
    const observer = new ResizeObserver(() =>
      tabs.children[shown]?.scrollIntoView({ block: "nearest", inline: "nearest" }),
    );
    observer.observe(tabs);
    return () => observer.disconnect();
  }, [shown, step?.phase]);

  if (error) return <ErrorAlert error={error} title="Nothing was run" m="sm" flex="none" />;
  if (!step) {
    if (isRunning) return <Loading />;
    return (
      <Empty icon={Table2} title="Results show here">
        {MOD}+Enter runs the selection, or the statement at the cursor.{"\n"}
        {MOD}+Shift+Enter runs the whole script.
      </Empty>
    );
  }
  return (
    <Tabs
      className={classes.outcome}
      value={String(shown)}
      onChange={(value) => desk.runner.show(Number(value))}
    >
      <div className={classes.bar}>
        <Tabs.List ref={list} className={classes.tabs} aria-label="Statements">
          {steps.map((each, index) => (
            <StepTab key={index} step={each} index={index} />
          ))}
        </Tabs.List>
        {step.query && (
          <Anchor component={Link} to={queryLink(step.query.id)} size="xs" className={classes.history}>
            Show in history
          </Anchor>
        )}
      </div>
      <Tabs.Panel value={String(shown)} className={classes.outcome}>
        <StepOutcome desk={desk} step={step} />
      </Tabs.Panel>
    </Tabs>
  );
}

/** The latest run, with a tab for each statement. */
export function RunPanel({ desk }: { desk: Desk }): ReactNode {
  const news = useStore(desk.runner, ({ steps, isRunning }) => {
    const last = isRunning ? undefined : steps.findLast(({ phase }) => phase !== "skipped");
    return last ? `Statement ${steps.indexOf(last) + 1} of ${steps.length}: ${outcomeOf(last)}` : "";
  });
  return (
    <section className={classes.outcome} aria-label="Results">
      <div className="tarn-unseen" aria-live="polite">
        {news}
      </div>
      <Steps desk={desk} />
    </section>
  );
}
