// What the three kinds of policy have in common.

import { Badge, Text } from "@mantine/core";
import type { ReactNode } from "react";

import { useColumns, useDatabases, useTables } from "@/api/names";
import type { Resource } from "@/api/resources";
import type { DataColumn } from "@/components/DataTable";
import { Section } from "@/components/Section";
import type { TableName } from "@/lib/links";

import { FieldGroup, Row } from "../fields/layout";
import { NameField, PeopleFields, PUBLIC, useNamesOf } from "../fields/names";
import { FlagField, TextField } from "../fields/simple";
import { useField } from "../frame/form-context";
import { hasName, isSameName, type People } from "../frame/names";

type Policy = Resource<"AccessPolicy" | "MaskingPolicy" | "RowFilterPolicy">;

function status({ enabled, validity }: Policy): ReactNode {
  if (enabled === false) return <Badge>Disabled</Badge>;
  if (validity?.until && Date.parse(validity.until) <= Date.now())
    return <Badge color="yellow">Expired</Badge>;
  if (validity?.from && Date.parse(validity.from) > Date.now()) return <Badge color="yellow">Not yet</Badge>;
  return <Badge color="green">Active</Badge>;
}

export const STATUS_COLUMN: DataColumn<Policy> = { title: "Status", width: 100, cell: status };

export function ValidityFields(): ReactNode {
  return (
    <Section title="When it holds">
      <FlagField path="enabled" label="Enabled" fallback />
      <FieldGroup path="validity">
        <Row>
          <TextField
            path="validity.from"
            label="From"
            placeholder="Always"
            description="Like 2030-01-31 or 2030-01-31T12:00:00+01:00."
          />
          <TextField
            path="validity.until"
            label="Until"
            placeholder="No end"
            description="In UTC, unless a zone is given."
          />
        </Row>
      </FieldGroup>
    </Section>
  );
}

/** The names to suggest at each level. A level is asked for only once what is typed above it exists. */
export function useSuggestions(typed: Partial<TableName>): Record<keyof TableName | "column", string[]> {
  const known = (names: string[], name = ""): string | undefined =>
    names.find((one) => isSameName(one, name));
  const catalogs = useNamesOf("Catalog");
  const catalog = known(catalogs, typed.catalog);
  const databases = useDatabases(catalog).data ?? [];
  const database = known(databases, typed.database);
  const tables = useTables(catalog, database).data?.map(({ name }) => name) ?? [];
  const columns = useColumns({ catalog, database, table: known(tables, typed.table) }).data?.columns ?? [];
  return { catalog: catalogs, database: databases, table: tables, column: columns.map(({ name }) => name) };
}

/** The one table, or column, of a mask or a row filter. */
export function TargetFields({ withColumn }: { withColumn?: boolean }): ReactNode {
  const suggestions = useSuggestions(useField<Partial<TableName>>("resource").value ?? {});
  return (
    <Section title="Resource" description="Exact names, without wildcards. The table need not exist yet.">
      <FieldGroup path="resource">
        <Row>
          <NameField path="resource.catalog" label="Catalog" suggestions={suggestions.catalog} required />
          <NameField path="resource.database" label="Database" suggestions={suggestions.database} required />
          <NameField path="resource.table" label="Table" suggestions={suggestions.table} required />
          {withColumn && (
            <NameField path="resource.column" label="Column" suggestions={suggestions.column} required />
          )}
        </Row>
      </FieldGroup>
    </Section>
  );
}

/** Whom a rule of a mask or a row filter is for. `path` is like "masks[1]". */
export function RulePeople({ path }: { path: string }): ReactNode {
  const [list = "", index] = path.split(/[[\]]/);
  const earlier = useField<People[]>(list).value?.slice(0, Number(index));
  return (
    <>
      <PeopleFields path={path} />
      {earlier?.some(({ groups }) => hasName(groups, PUBLIC)) && (
        <Text c="var(--mantine-color-error)" size="xs" role="status">
          This rule never holds, as an earlier one is for everyone. Move it up.
        </Text>
      )}
    </>
  );
}

export const FIRST_RULE_WINS =
  "The first rule that names a user holds. Whoever is in none is not restricted, so end with one for public.";

export const EXPRESSION_HINT = "Spark SQL. It may use current_user() and is_member('group').";
