import { useQueries } from "@tanstack/react-query";
import { useState } from "react";

import { columnsQuery, databasesQuery, SYSTEM_CATALOG, tablesQuery, useCatalogs } from "@/api/names";
import { useDomain } from "@/session/context";

import { closedRowOf, keyOf, type Path, type TreeRow, treeRows } from "./rows";

/** Each takes a request. Beyond so many they stay closed, and in view. */
const MOST_DATABASES_TO_FILTER = 100;

type Choices = ReadonlyMap<string, boolean>;

function withAncestors(choices: Choices, path: Path): Choices {
  const opened = path.slice(0, 2).map((_, index) => [keyOf(path.slice(0, index + 1)), true] as const);
  return new Map([...choices, ...opened]);
}

function byKey<T>(paths: Path[], results: T[]): Map<string, T> {
  return new Map(paths.map((path, index) => [keyOf(path), results[index]!]));
}

/** Loads what is open. `selected` is opened when it changes. A filter opens all that it can, for its time. */
export function useTree(
  filter: string,
  selected: Path,
): { rows: TreeRow[]; setOpen: (row: TreeRow, open: boolean) => void } {
  const { holds } = useDomain();
  const [browsing, setBrowsing] = useState(() => withAncestors(new Map(), selected));
  const [filtering, setFiltering] = useState<Choices>(new Map());
  const [shown, setShown] = useState(keyOf(selected));
  if (shown !== keyOf(selected)) {
    setShown(keyOf(selected));
    setBrowsing(withAncestors(browsing, selected));
  }
  if (!filter && filtering.size > 0) setFiltering(new Map());
  const [choices, setChoices] = filter ? [filtering, setFiltering] : [browsing, setBrowsing];

  const { data, error, refetch } = useCatalogs();
  const catalogs = data?.filter(holds);
  const own = catalogs?.filter((name) => name !== SYSTEM_CATALOG) ?? [];
  const openCatalogs = (catalogs ?? [])
    .filter((name) => choices.get(keyOf([name])) ?? (!!filter || (own.length === 1 && own[0] === name)))
    .map((name): [string] => [name]);
  const databases = useQueries({ queries: openCatalogs.map(([name]) => databasesQuery(name)) });

  const listed = openCatalogs.flatMap(([catalog], index) =>
    (databases[index]?.data ?? []).map((name): [string, string] => [catalog, name]),
  );
  const openDatabases = listed.filter(
    (path, index) => choices.get(keyOf(path)) ?? (!!filter && index < MOST_DATABASES_TO_FILTER),
  );
  const tables = useQueries({ queries: openDatabases.map((path) => tablesQuery(...path)) });

  const openTables = openDatabases.flatMap((parent, index) =>
    (tables[index]?.data ?? [])
      .filter((table) => choices.get(closedRowOf(parent, table).key))
      .map(({ name }): [string, string, string] => [...parent, name]),
  );
  const columns = useQueries({
    queries: openTables.map(([catalog, database, table]) => columnsQuery({ catalog, database, table })),
  });

  const loaded = {
    catalogs: { data: catalogs, error, refetch },
    databases: byKey(openCatalogs, databases),
    tables: byKey(openDatabases, tables),
    columns: byKey(openTables, columns),
  };
  return {
    rows: treeRows(loaded, filter),
    setOpen: (row, open) => setChoices((before) => new Map(before).set(row.key, open)),
  };
}
