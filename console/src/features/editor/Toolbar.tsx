import { Badge, Button, Menu, Select, Tooltip, UnstyledButton } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { modals } from "@mantine/modals";
import { Keyboard, Play, RotateCcw, Square, Users } from "lucide-react";
import type { ReactNode } from "react";

import type { Dialect } from "@/api/types";
import { notifyDone } from "@/components/feedback";
import { formatTime } from "@/lib/format";
import { useMe } from "@/session/context";

import { MOD } from "./code/basics";
import { mayPass } from "./contact";
import type { Desk } from "./desk";
import classes from "./Editor.module.css";
import { MoreMenu } from "./MoreMenu";
import { PlacePicker } from "./PlacePicker";
import { useActions } from "./sheets/actions";
import type { SheetState } from "./sheets/sheet";
import { WorksheetItems } from "./sheets/WorksheetItems";
import { Shortcuts } from "./Shortcuts";
import { useStore } from "./store";

const DIALECTS: { value: Dialect; label: string }[] = [
  { value: "spark", label: "Spark SQL" },
  { value: "trino", label: "Trino SQL" },
  { value: "postgres", label: "PostgreSQL" },
];

function saveState({ stored, isUnsaved, trouble }: SheetState, user: string): string {
  if (trouble && trouble.kind !== "failed") return "Not saved";
  if (!isUnsaved) return !stored ? "" : stored.updatedBy === user ? "Saved" : `Saved by ${stored.updatedBy}`;
  if (!trouble) return "Saving…";
  return mayPass(trouble.error) ? "Not saved yet" : "Not saved";
}

function RunButtons({ desk }: { desk: Desk }): ReactNode {
  const hasSelection = useStore(desk, (state) => state.hasSelection);
  const isRunning = useStore(desk.runner, (state) => state.isRunning);
  const isStopping = useStore(desk.runner, (state) => state.isStopping);
  const what = hasSelection ? "the selection" : "the statement at the cursor";
  return (
    <>
      <Tooltip label={`Run the whole script (${MOD}+Shift+Enter)`}>
        <Button
          variant="default"
          size="xs"
          flex="none"
          aria-disabled={isRunning}
          data-disabled={isRunning || undefined}
          onClick={() => void desk.run("all")}
        >
          Run all
        </Button>
      </Tooltip>
      <Tooltip label={isRunning ? "Stop, and skip the rest" : `Run ${what} (${MOD}+Enter)`}>
        <Button
          size="xs"
          w={84}
          px={0}
          flex="none"
          leftSection={
            isRunning ? <Square size={11} fill="currentColor" /> : <Play size={12} fill="currentColor" />
          }
          // The second click of a double one must not undo the first.
          onClick={({ detail }) => detail < 2 && (isRunning ? desk.runner.stop() : void desk.run("cursor"))}
        >
          {isStopping ? "Stopping" : isRunning ? "Stop" : "Run"}
        </Button>
      </Tooltip>
    </>
  );
}

function SessionItems({ desk }: { desk: Desk }): ReactNode {
  const { session, isRunning } = useStore(desk.runner, (state) => state);
  const reset = (): void => {
    desk.resetSession();
    notifyDone("The session's settings and temporary views are gone.");
  };
  return (
    <>
      <Menu.Label>Session{session.timeZone && `, in the time zone ${session.timeZone}`}</Menu.Label>
      <Menu.Item leftSection={<RotateCcw />} disabled={isRunning} onClick={reset}>
        Start a new session
      </Menu.Item>
    </>
  );
}

export function Toolbar({ desk }: { desk: Desk }): ReactNode {
  const { sheet } = desk;
  const me = useMe();
  const actions = useActions();
  const state = useStore(sheet, (all) => all);
  const { content, trouble } = state;
  const stored = trouble?.kind === "conflict" ? trouble.theirs : state.stored;
  const { name, folder, dialect } = content;
  const subject = {
    id: sheet.id ?? sheet.key,
    name,
    folder,
    shared: stored?.shared ?? false,
    owner: stored ? stored.owner : me.name,
  };
  useDocumentTitle(`${name} · Tarn`);
  return (
    <header className={classes.toolbar}>
      <div className={classes.identity}>
        <Tooltip label="Rename or move">
          <UnstyledButton className={classes.name} onClick={() => actions.rename(subject)}>
            {name}
          </UnstyledButton>
        </Tooltip>
        {stored?.shared && (
          <Badge
            flex="none"
            leftSection={<Users size={12} />}
            title={`Shared with ${stored.domain ?? "a domain"}`}
          >
            Shared
          </Badge>
        )}
        <span
          className={classes.saveState}
          role="note"
          aria-label="Save state"
          title={stored && `Last saved at ${formatTime(stored.updated)}`}
        >
          {saveState(state, me.name)}
        </span>
      </div>
      <div className={classes.controls}>
        <PlacePicker desk={desk} />
        <Select<Dialect>
          size="xs"
          w={104}
          flex="none"
          aria-label="Dialect"
          // Only another program makes a worksheet in PostgreSQL's.
          data={DIALECTS.filter(({ value }) => value !== "postgres" || value === dialect)}
          value={dialect}
          comboboxProps={{ width: 140 }}
          onChange={(value) => value && sheet.edit({ dialect: value })}
        />
        <RunButtons desk={desk} />
        <MoreMenu label="More actions" size={30}>
          <WorksheetItems subject={subject} />
          <Menu.Divider />
          <SessionItems desk={desk} />
          <Menu.Divider />
          <Menu.Item
            leftSection={<Keyboard />}
            onClick={() => modals.open({ title: "Keyboard shortcuts", size: 500, children: <Shortcuts /> })}
          >
            Keyboard shortcuts
          </Menu.Item>
        </MoreMenu>
      </div>
    </header>
  );
}
