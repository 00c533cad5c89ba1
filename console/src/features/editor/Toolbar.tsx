import {
  Badge,
  Button,
  type ButtonProps,
  type ElementProps,
  Menu,
  Select,
  Tooltip,
  UnstyledButton,
} from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { modals } from "@mantine/modals";
import { CircleStop, Keyboard, Play, RotateCcw, Users } from "lucide-react";
import type { ReactNode } from "react";

import type { Dialect } from "@/api/types";
import { notifyDone } from "@/components/feedback";
import { IconButton } from "@/components/IconButton";
import { DIALECTS } from "@/features/history/labels";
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

function saveState({ stored, isUnsaved, trouble }: SheetState, user: string): string {
  if (trouble && trouble.kind !== "failed") return "Not saved";
  if (!isUnsaved) return !stored ? "" : stored.updatedBy === user ? "Saved" : `Saved by ${stored.updatedBy}`;
  if (!trouble) return "Saving…";
  return mayPass(trouble.error) ? "Not saved yet" : "Not saved";
}

/** Stop is a button of its own: a statement may end just before the click, which must not run it again. */
function RunButtons({ desk }: { desk: Desk }): ReactNode {
  const hasSelection = useStore(desk, (state) => state.hasSelection);
  const isRunning = useStore(desk.runner, (state) => state.isRunning);
  const isStopping = useStore(desk.runner, (state) => state.isStopping);
  const what = hasSelection ? "the selection" : "the statement at the cursor";
  // A quick statement has ended before a double click's second half, or before a held key repeats.
  const running = (scope: "cursor" | "all"): ButtonProps & ElementProps<"button", "color" | "style"> => ({
    size: "xs",
    flex: "none",
    "aria-disabled": isRunning,
    "data-disabled": isRunning || undefined,
    onClick: ({ detail }) => detail < 2 && void desk.run(scope),
    onKeyDown: (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
  });
  return (
    <>
      <Tooltip label={`Run the whole script (${MOD}+Shift+Enter)`}>
        <Button variant="default" {...running("all")}>
          Run all
        </Button>
      </Tooltip>
      <Tooltip label={`Run ${what} (${MOD}+Enter)`}>
        <Button leftSection={<Play size={12} fill="currentColor" />} {...running("cursor")}>
          Run
        </Button>
      </Tooltip>
      <IconButton
        icon={CircleStop}
        label={isStopping ? "Stopping" : "Stop, and skip the rest"}
        size={30}
        flex="none"
        bg={isRunning ? undefined : "none"}
        aria-disabled={!isRunning}
        data-disabled={!isRunning || undefined}
        onClick={() => desk.runner.stop()}
      />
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
          data={[...new Set<Dialect>(["spark", "trino", dialect])].map((value) => ({
            value,
            label: DIALECTS[value],
          }))}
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
