import { Alert, Badge, Code, Text } from "@mantine/core";
import { EyeOff, TriangleAlert, UserStar } from "lucide-react";
import type { ReactNode } from "react";

import type { Schemas } from "@/api/types";
import { type DataColumn, DataTable } from "@/components/DataTable";
import { Section } from "@/components/Section";

import { NameLink } from "../frame/ResourceList";
import { ACCESS_POLICIES } from "./access-policies";
import { MASKING_POLICIES } from "./masking-policies";
import { PERMISSIONS } from "./permissions";
import { ROW_FILTER_POLICIES } from "./row-filter-policies";

type Decision = Schemas["Decision"];
type Restriction = Schemas["Restriction"];

const FORMER_NAME = " (through a former name)";

function outcome(decision?: Decision): ReactNode {
  if (!decision) return null;
  if (decision.allowed) return <Badge color="green">Allowed</Badge>;
  return decision.policy ? <Badge color="red">Denied</Badge> : <Badge>Not allowed</Badge>;
}

function decider({ policy, reason, throughFormerName }: Decision): ReactNode {
  if (!policy) return reason.charAt(0).toUpperCase() + reason.slice(1);
  return (
    <span title={reason}>
      <NameLink path={ACCESS_POLICIES.path} name={policy} />
      {throughFormerName && FORMER_NAME}
    </span>
  );
}

function restriction(
  path: string,
  { policy, type, expression, problem, throughFormerName }: Restriction,
): ReactNode {
  const isExempt = type === "none" || (!type && !expression);
  return (
    <div className="tarn-wrap">
      {isExempt ? "Exempt" : <Code>{expression || type}</Code>} by <NameLink path={path} name={policy} />
      {throughFormerName && FORMER_NAME}
      {problem && <Text c="var(--mantine-color-error)">No longer binds: {problem}</Text>}
    </div>
  );
}

/** The policies that decided on a column, each once. */
function columnDeciders({ permissions }: Schemas["ColumnAccess"]): ReactNode {
  const decisions = Object.values(permissions).filter(({ policy }) => policy);
  const distinct = new Map(decisions.map((decision) => [decision.policy, decision]));
  return [...distinct.values()].map((decision) => <div key={decision.policy}>{decider(decision)}</div>);
}

const PERMISSION_COLUMNS: DataColumn<[string, Decision]>[] = [
  { title: "Permission", width: "22%", cell: ([label]) => label },
  { title: "Outcome", width: 110, cell: ([, decision]) => outcome(decision) },
  { title: "Decided by", cell: ([, decision]) => decider(decision) },
];

const COLUMN_COLUMNS: DataColumn<Schemas["ColumnAccess"]>[] = [
  { title: "Column", width: "22%", cell: ({ name }) => name },
  ...(["select", "insert", "update"] as const).map((permission) => ({
    title: PERMISSIONS[permission],
    width: 110,
    cell: ({ permissions }: Schemas["ColumnAccess"]) => outcome(permissions[permission]),
  })),
  { title: "Decided by", cell: columnDeciders },
  { title: "Mask", cell: ({ mask }) => mask && restriction(MASKING_POLICIES.path, mask) },
];

/** What stands out in the answer. */
export function Notices({ access }: { access: Schemas["AccessExplanation"] }): ReactNode {
  const { user, admin, visible, domains, catalog, kind, warnings } = access;
  return (
    <>
      {admin && <Alert icon={<UserStar />}>{user} is an admin, and so exempt from all policies.</Alert>}
      {!visible && (
        <Alert color="yellow" icon={<EyeOff />} title={`This ${kind} does not exist for ${user}`}>
          {domains.length > 0
            ? "No policy leaves them a permission on it."
            : `They are in no domain that has the catalog ${catalog}.`}
        </Alert>
      )}
      {warnings.map((warning) => (
        <Alert key={warning} color="yellow" icon={<TriangleAlert />} className="tarn-wrap">
          {warning}
        </Alert>
      ))}
    </>
  );
}

export function Explanation({ access }: { access: Schemas["AccessExplanation"] }): ReactNode {
  const { domains, kind, columns, rowFilters, outsideEngines } = access;
  const permissions = Object.entries(PERMISSIONS).flatMap(([name, label]): [string, Decision][] => {
    const decision = access.permissions[name];
    return decision ? [[label, decision]] : [];
  });
  const notes = [
    domains.length > 0 && `They see the catalog through ${domains.join(", ")}.`,
    kind === "view" && "This is about the view alone: the tables that it reads have their own policies.",
  ];
  return (
    <>
      <Section title="Row filters">
        {rowFilters.length === 0 && <Text c="dimmed">None applies.</Text>}
        {rowFilters.map((filter, index) => (
          <div key={index}>{restriction(ROW_FILTER_POLICIES.path, filter)}</div>
        ))}
      </Section>
      <Section title="Columns">
        <DataTable
          label="Columns"
          columns={COLUMN_COLUMNS}
          rows={columns}
          rowKey={(_, index) => index}
          empty={null}
        />
      </Section>
      <Section title="Permissions" description={notes.filter(Boolean).join(" ")}>
        <DataTable
          label="Permissions"
          columns={PERMISSION_COLUMNS}
          rows={permissions}
          rowKey={([label]) => label}
          empty={null}
        />
      </Section>
      <Section title="Other engines">
        <Text c="dimmed" className="tarn-wrap">
          {outsideEngines.allowed
            ? "They may load it through the Iceberg REST catalog."
            : `They may not load it through the Iceberg REST catalog. ${outsideEngines.reason ?? ""}`}
        </Text>
      </Section>
    </>
  );
}
