import { Checkbox, Group } from "@mantine/core";
import { ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";

import type { Resource } from "@/api/resources";
import { Section } from "@/components/Section";

import { ItemList } from "../fields/ItemList";
import { Row } from "../fields/layout";
import { NameField, NamesField, PeopleFields } from "../fields/names";
import { DescriptionField } from "../fields/simple";
import { useField } from "../frame/form-context";
import type { KindPage } from "../frame/kind-page";
import { peopleText } from "../frame/names";
import { PERMISSIONS } from "./permissions";
import { STATUS_COLUMN, useSuggestions, ValidityFields } from "./policy-parts";

type Selector = Resource<"AccessPolicy">["resources"][number];

const EVERYTHING = { databases: ["*"], tables: ["*"], columns: ["*"] };

function SelectorFields({ path }: { path: string }): ReactNode {
  const { catalog, databases, tables } = useField<Partial<Selector>>(path).value ?? {};
  const suggestions = useSuggestions({ catalog, database: databases?.at(-1), table: tables?.at(-1) });
  // A policy that allows must say so itself.
  const placeholder = useField("allow").value ? "Names, or * for all" : "All";
  const list = (field: string, label: string, names: string[]): ReactNode => (
    <NamesField
      path={`${path}.${field}`}
      label={label}
      placeholder={placeholder}
      suggestions={["*", ...names]}
    />
  );
  return (
    <Row>
      <NameField path={`${path}.catalog`} label="Catalog" suggestions={suggestions.catalog} required />
      {list("databases", "Databases", suggestions.database)}
      {list("tables", "Tables", suggestions.table)}
      {list("columns", "Columns", suggestions.column)}
    </Row>
  );
}

function PermissionsField({ path }: { path: string }): ReactNode {
  const { value = [], set, error } = useField<string[]>(path);
  // Choosing All clears the others, and choosing another clears All: no box then seems to narrow it.
  const change = (chosen: string[]): void => {
    const added = chosen.find((permission) => !value.includes(permission));
    set(added === "all" ? [added] : chosen.filter((permission) => !added || permission !== "all"));
  };
  return (
    <Checkbox.Group label="Permissions" value={value} error={error} onChange={change}>
      <Group gap="lg" my={4} data-field={path}>
        {Object.entries({ all: "All", ...PERMISSIONS }).map(([permission, label]) => (
          <Checkbox
            key={permission}
            value={permission}
            label={label}
            size="xs"
            styles={{ label: { fontSize: 13, paddingLeft: 6 } }}
          />
        ))}
      </Group>
    </Checkbox.Group>
  );
}

function conditionFields(path: string): ReactNode {
  return (
    <>
      <PeopleFields path={path} />
      <PermissionsField path={`${path}.permissions`} />
    </>
  );
}

function AccessFields(): ReactNode {
  return (
    <>
      <DescriptionField />
      <Section title="Resources" description="In a name, * stands for any characters and ? for one.">
        <ItemList path="resources" title="Resource" addLabel="Add resource" blank={EVERYTHING}>
          {(path) => <SelectorFields path={path} />}
        </ItemList>
      </Section>
      <Section title="Allow" description="All gives full read and write access, and Select only reading.">
        <ItemList path="allow" title="Allow" addLabel="Add allow condition" blank={{}}>
          {conditionFields}
        </ItemList>
      </Section>
      <Section title="Deny" description="A denial beats whatever any policy allows.">
        <ItemList path="deny" title="Deny" addLabel="Add deny condition" blank={{}}>
          {conditionFields}
        </ItemList>
      </Section>
      <ValidityFields />
    </>
  );
}

function selectorText({ catalog, databases, tables, columns }: Selector): string {
  const level = (names = ["*"]): string => (names.length > 1 ? `{${names.join(", ")}}` : names.join());
  const table = `${catalog}.${level(databases)}.${level(tables)}`;
  return level(columns) === "*" ? table : `${table} (${columns?.join(", ")})`;
}

function conditionsText(items: Resource<"AccessPolicy">["allow"]): string | undefined {
  return items?.map((item) => `${peopleText(item)}: ${item.permissions.join(", ")}`).join("; ");
}

export const ACCESS_POLICIES: KindPage<"AccessPolicy"> = {
  kind: "AccessPolicy",
  path: "/admin/security/access",
  title: "Access policies",
  noun: ["access policy", "access policies"],
  icon: ShieldCheck,
  description: "Something is allowed if a policy allows it and none denies it. Admins are exempt.",
  columns: [
    { title: "Resources", cell: ({ resources }) => resources.map(selectorText).join("; ") },
    { title: "Allows", cell: ({ allow }) => conditionsText(allow) },
    { title: "Denies", cell: ({ deny }) => conditionsText(deny) },
    STATUS_COLUMN,
  ],
  blank: { resources: [EVERYTHING], allow: [{}] },
  Fields: AccessFields,
  deletion: "What it allows and what it denies ends with the next statement.",
};
