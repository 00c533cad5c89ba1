import { useState } from "react";

import { SYSTEM_CATALOG, useCatalogs, useDatabases, useTables } from "@/api/names";
import type { TableName } from "@/lib/links";
import { useDomain } from "@/session/context";

export const TAKEN = "This table exists. Choose another name, or Existing table.";

interface Chosen extends Partial<TableName> {
  isNew: boolean;
  /** Until it is typed, the file's name gives it. */
  newName?: string;
}

export interface Target {
  /** A part that is not known yet is empty. */
  name: TableName;
  isNew: boolean;
  /** As it was typed. */
  newName: string;
  choices: Record<keyof TableName, string[]>;
  problems: Partial<Record<keyof TableName, string>>;
  choose: (change: Partial<Chosen>) => void;
}

/** Like orders_2024 for "Orders 2024.csv.gz". */
function nameFor(fileName: string): string {
  const stem = fileName.replace(/(\.[a-z]\w*){1,2}$/i, "").toLowerCase();
  return stem.replace(/[^\p{L}\p{M}\p{N}]+/gu, "_").replace(/^_|_$/g, "");
}

/** The table to load into, which starts as what `place` names. */
export function useTarget(place: Partial<TableName>, fileName: string): Target {
  const { holds } = useDomain();
  const [chosen, setChosen] = useState<Chosen>({ ...place, isNew: !place.table });
  const all = useCatalogs();
  const catalogs = (all.data ?? []).filter(
    (name) => name !== SYSTEM_CATALOG && (holds(name) || name === place.catalog),
  );
  const catalog = chosen.catalog ?? catalogs[0] ?? "";
  const databases = useDatabases(catalog);
  const database = chosen.database ?? databases.data?.[0] ?? "";
  const tables = useTables(catalog, database);
  const newName = chosen.newName ?? nameFor(fileName);
  const table = chosen.isNew ? newName.trim() : (chosen.table ?? "");
  const isTaken = chosen.isNew && tables.data?.some(({ name }) => name.toLowerCase() === table.toLowerCase());
  return {
    name: { catalog, database, table },
    isNew: chosen.isNew,
    newName,
    choices: {
      catalog: catalogs,
      database: databases.data ?? [],
      table: (tables.data ?? []).filter(({ kind }) => kind === "table").map(({ name }) => name),
    },
    problems: {
      catalog: (all.error ?? databases.error)?.message,
      database: databases.data?.length === 0 ? "Create a database first." : tables.error?.message,
      table: isTaken ? TAKEN : undefined,
    },
    choose: (change) => setChosen({ ...chosen, ...change }),
  };
}
