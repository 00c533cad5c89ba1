// The tree as a flat list of the rows that are showing.

import { Columns2, Database, Library, type LucideIcon } from "lucide-react";

import type { ListedTable, TableDescription } from "@/api/names";

import { KINDS } from "../kinds";

/** A catalog, and then perhaps a database, a table and a column. */
export type Path = string[];

export interface TreeRow {
  key: string;
  /** A note has that of the row which it is about. */
  path: Path;
  level: number;
  /** Among its siblings, from 1. */
  position: number;
  siblings: number;
  label: string;
  detail?: string;
  icon?: LucideIcon;
  /** Undefined if it can hold nothing. */
  open?: boolean;
  /** Stands in place of rows that are not there. */
  note?: "loading" | "empty" | "error";
  retry?: () => void;
}

export interface Fetched<T> {
  data?: T;
  error: Error | null;
  refetch: () => unknown;
}

/** The maps have what is open, by `keyOf`. */
export interface TreeData {
  catalogs: Fetched<string[]>;
  databases: Map<string, Fetched<string[]>>;
  tables: Map<string, Fetched<ListedTable[]>>;
  columns: Map<string, Fetched<TableDescription>>;
}

/** Names match without regard to case. */
export function keyOf(path: Path): string {
  return JSON.stringify(path).toLowerCase();
}

export function fits(name: string, filter: string): boolean {
  return name.toLowerCase().includes(filter.toLowerCase());
}

/** A row, and the rows below it. */
type Branch = [TreeRow, ...TreeRow[]];

function branch(path: Path, facts: Partial<TreeRow>, below: TreeRow[] = []): Branch {
  const label = path.at(-1) ?? "";
  return [
    { key: keyOf(path), path, level: path.length, position: 1, siblings: 1, label, ...facts },
    ...below,
  ];
}

/** Each change of the tree makes its rows anew, and a database may have thousands of these. */
const closedTables = new WeakMap<ListedTable, TreeRow>();

export function closedRowOf(parent: Path, table: ListedTable): TreeRow {
  let row = closedTables.get(table);
  if (!row) {
    [row] = branch([...parent, table.name], { icon: KINDS[table.kind].icon, open: false });
    closedTables.set(table, row);
  }
  return row;
}

function note(parent: Path, kind: TreeRow["note"], label: string, retry?: () => void): TreeRow[] {
  return branch(parent, {
    key: `${keyOf(parent)} ${kind}`,
    level: parent.length + 1,
    note: kind,
    label,
    retry,
  });
}

/** `empty` is the note for a list without any row, if it is to have one. */
function children<T>(
  parent: Path,
  fetched: Fetched<T>,
  empty: string | undefined,
  branches: (data: T) => (Branch | undefined)[],
): TreeRow[] {
  if (fetched.error) return note(parent, "error", fetched.error.message, () => void fetched.refetch());
  if (fetched.data === undefined) return note(parent, "loading", "Loading…");
  const shown = branches(fetched.data).filter((each) => each !== undefined);
  shown.forEach(([row], index) => Object.assign(row, { position: index + 1, siblings: shown.length }));
  return shown.length === 0 && empty ? note(parent, "empty", empty) : shown.flat();
}

/** With a filter, a catalog or a database is left out only once it is known to hold no match. */
export function treeRows(data: TreeData, filter: string): TreeRow[] {
  const table = (parent: Path, listed: ListedTable): Branch => {
    const row = closedRowOf(parent, listed);
    const fetched = data.columns.get(row.key);
    if (!fetched) return [row];
    const below = children(row.path, fetched, "No columns", ({ columns }) =>
      columns.map((column) => branch([...row.path, column.name], { icon: Columns2, detail: column.type })),
    );
    return [{ ...row, open: true }, ...below];
  };
  const database = (catalog: string, name: string): Branch | undefined => {
    const path = [catalog, name];
    const fetched = data.tables.get(keyOf(path));
    const whole = fits(name, filter);
    const below =
      fetched &&
      children(path, fetched, whole ? "No tables" : undefined, (tables) =>
        tables.filter((each) => whole || fits(each.name, filter)).map((each) => table(path, each)),
      );
    return below?.length === 0 ? undefined : branch(path, { icon: Database, open: !!below }, below);
  };
  const catalog = (name: string): Branch | undefined => {
    const fetched = data.databases.get(keyOf([name]));
    const below =
      fetched &&
      children([name], fetched, filter ? undefined : "No databases", (databases) =>
        databases.map((each) => database(name, each)),
      );
    return below?.length === 0 ? undefined : branch([name], { icon: Library, open: !!below }, below);
  };
  return children([], data.catalogs, filter ? "Nothing matches" : "No catalogs", (names) =>
    names.map(catalog),
  );
}
