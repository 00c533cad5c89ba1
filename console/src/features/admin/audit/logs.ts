// The tables of system.audit.

import type { Cell } from "@/api/types";

/** By the names of the columns. */
export type AuditEvent = Record<string, Cell>;

export interface AuditLog {
  label: string;
  path: string;
  table: string;
  description: string;
  /** The titles of all columns but `event_time` and `event_count`, by name. */
  fields: Record<string, string>;
  /** The column that tells how it went, and the words for true and false. */
  outcome?: { column: string; good: string; bad: string };
  /** What the list shows besides the time, the user and the outcome. */
  summary: { title: string; width?: number; text: (event: AuditEvent) => Cell | undefined }[];
}

const SUCCESS = { column: "succeeded", good: "Succeeded", bad: "Failed" };

function joined(separator: string, ...parts: (Cell | undefined)[]): string {
  return parts.filter(Boolean).join(separator);
}

export const AUDIT_LOGS: AuditLog[] = [
  {
    label: "Data access",
    path: "/admin/audit/data-access",
    table: "data_access",
    description: "Each decision about a table, a view, a database or files.",
    fields: {
      user_name: "User",
      allowed: "Outcome",
      action: "Action",
      catalog_name: "Catalog",
      database_name: "Database",
      table_name: "Table",
      policy: "Policy",
      reason: "Reason",
      restrictions: "Masks and filters",
      protocol: "Protocol",
      source: "Source",
      query_id: "Query",
    },
    outcome: { column: "allowed", good: "Allowed", bad: "Denied" },
    summary: [
      { title: "Action", width: 130, text: (event) => event.action },
      {
        title: "Object",
        text: (event) => joined(".", event.catalog_name, event.database_name, event.table_name),
      },
      { title: "Policy or reason", text: (event) => event.policy ?? event.reason },
    ],
  },
  {
    label: "Changes",
    path: "/admin/audit/changes",
    table: "resource_changes",
    description: "Each change to a resource, a token or a password, and each attempt that failed.",
    fields: {
      user_name: "User",
      succeeded: "Outcome",
      action: "Action",
      kind: "Kind",
      name: "Name",
      reason: "Reason",
      source: "Source",
      difference: "Difference",
    },
    outcome: SUCCESS,
    summary: [
      { title: "Action", width: 130, text: (event) => event.action },
      { title: "Resource", text: (event) => joined(" ", event.kind, event.name) },
      { title: "Reason", text: (event) => event.reason },
    ],
  },
  {
    label: "Sign-ins",
    path: "/admin/audit/sign-ins",
    table: "sign_ins",
    description: "Each check of a password, and each token that was traded or refused.",
    fields: { user_name: "User", succeeded: "Outcome", method: "Method", peer: "Address", reason: "Reason" },
    outcome: SUCCESS,
    summary: [
      { title: "Method", width: 130, text: (event) => event.method },
      { title: "Address", text: (event) => event.peer },
      { title: "Reason", text: (event) => event.reason },
    ],
  },
  {
    label: "Lost events",
    path: "/admin/audit/losses",
    table: "losses",
    description: "Events that could not be kept, as the metastore was away for too long.",
    fields: { table_name: "Log", last_event_time: "Until" },
    summary: [{ title: "Log", text: (event) => event.table_name }],
  },
];
