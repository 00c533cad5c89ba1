import { Text, TextInput } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { Search } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";

import { Loaded } from "@/components/Loaded";
import { useDomain, useMe } from "@/session/context";

import { useStore } from "../store";
import { useWorkspace } from "../use-workspace";
import { outline, type Row } from "./outline";
import classes from "./Sheets.module.css";
import { WorksheetRow } from "./WorksheetRow";
import { type Summary, useWorksheets } from "./worksheets";

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const rows = [...event.currentTarget.querySelectorAll<HTMLElement>("[data-row]")];
  const at = rows.indexOf(event.target as HTMLElement);
  const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: rows.length - 1 }[event.key];
  if (at < 0 || to == null) return;
  event.preventDefault();
  rows[to]?.focus();
}

function Rows({
  worksheets,
  search,
  shown,
}: {
  worksheets: Summary[];
  search: string;
  shown: string;
}): ReactNode {
  const { stuck, running } = useStore(useWorkspace(), (state) => state);
  const [focused, setFocused] = useState<string>();
  const [closed, setClosed] = useLocalStorage<string[]>({
    key: `tarn/${encodeURIComponent(useMe().name)}/closed-folders`,
    defaultValue: [],
    getInitialValueInEffect: false,
  });
  const rows = outline(worksheets, search, closed);
  if (stuck.length > 0) {
    rows.unshift(
      { kind: "heading", key: "stuck", depth: 0, name: "Not saved" },
      ...stuck.map(({ key, name }): Row => ({
        kind: "stuck",
        key: `stuck/${key}`,
        depth: 0,
        name,
        sheet: key,
      })),
    );
  }
  if (rows.length === 0) {
    return (
      <Text c="dimmed" px="md" py="xs">
        {search ? "No name or folder matches." : "What you type is saved here, as a worksheet."}
      </Text>
    );
  }
  const tabStop = [focused, shown, rows[1]?.key].find((wanted) => rows.some(({ key }) => key === wanted));
  return (
    <ul className={classes.rows} onKeyDown={moveFocus}>
      {rows.map((row) =>
        row.kind === "heading" ? (
          <li key={row.key} className={classes.heading}>
            {row.name}
          </li>
        ) : (
          <WorksheetRow
            key={row.key}
            row={row}
            isShown={row.key === shown}
            isRunning={running.includes(row.key)}
            isTabStop={row.key === tabStop}
            onFocus={() => setFocused(row.key)}
            onToggle={() =>
              setClosed(
                closed.includes(row.key) ? closed.filter((key) => key !== row.key) : [...closed, row.key],
              )
            }
          />
        ),
      )}
    </ul>
  );
}

/** `shown` is the id of the worksheet in the editor. */
export function WorksheetList({ shown }: { shown: string }): ReactNode {
  const worksheets = useWorksheets(useDomain().domain?.name);
  const [search, setSearch] = useState("");
  return (
    <nav className={classes.list} aria-label="Worksheets">
      <TextInput
        type="search"
        m={8}
        mb={0}
        aria-label="Search worksheets"
        placeholder="Search worksheets"
        leftSection={<Search size={14} />}
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      <Loaded query={worksheets}>{(all) => <Rows worksheets={all} search={search} shown={shown} />}</Loaded>
    </nav>
  );
}
