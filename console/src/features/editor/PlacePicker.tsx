import { Select } from "@mantine/core";
import { Database, Library } from "lucide-react";
import { type ReactNode, useEffect } from "react";

import { SYSTEM_CATALOG, useCatalogs, useDatabases } from "@/api/names";
import { useDomain } from "@/session/context";

import { DEFAULT_CATALOG, DEFAULT_DATABASE } from "./code/names";
import type { Desk } from "./desk";
import classes from "./Editor.module.css";
import { useStore } from "./store";

interface NameSelectProps {
  label: string;
  icon: ReactNode;
  names: string[];
  value: string;
  disabled: boolean;
  onChange: (name: string) => void;
}

function NameSelect({ label, icon, names, value, disabled, onChange }: NameSelectProps): ReactNode {
  const listed = names.find((name) => name.toLowerCase() === value.toLowerCase());
  return (
    <Select
      className={classes.place}
      size="xs"
      aria-label={label}
      title={`${label}: ${value}`}
      leftSection={icon}
      searchable
      readOnly={disabled}
      data={listed ? names : [value, ...names]}
      value={listed ?? value}
      nothingFoundMessage="No match"
      comboboxProps={{ width: 260, position: "bottom-start" }}
      onFocus={(event) => event.target.select()}
      onChange={(name) => name != null && onChange(name)}
    />
  );
}

/** The session's catalog and database, in which names without them are looked up. */
export function PlacePicker({ desk }: { desk: Desk }): ReactNode {
  const { runner } = desk;
  const { holds } = useDomain();
  const session = useStore(runner, (state) => state.session);
  const isRunning = useStore(runner, (state) => state.isRunning);
  const catalog = session.catalog ?? DEFAULT_CATALOG;
  const catalogs = (useCatalogs().data ?? []).filter((name) => holds(name));
  const databases = useDatabases(catalog).data ?? [];

  // Whoever lacks the server's default starts in a catalog that they have.
  const first = catalogs.includes(DEFAULT_CATALOG)
    ? undefined
    : catalogs.find((name) => name !== SYSTEM_CATALOG);
  useEffect(() => {
    if (first && session.catalog == null && !isRunning) runner.setSession({ ...session, catalog: first });
  }, [first, session, isRunning, runner]);

  return (
    <>
      <NameSelect
        label="Catalog"
        icon={<Library size={14} />}
        names={catalogs}
        value={catalog}
        disabled={isRunning}
        onChange={(name) => desk.use(name, DEFAULT_DATABASE)}
      />
      <NameSelect
        label="Database"
        icon={<Database size={14} />}
        names={databases}
        value={session.database ?? DEFAULT_DATABASE}
        disabled={isRunning}
        onChange={(name) => desk.use(catalog, name)}
      />
    </>
  );
}
