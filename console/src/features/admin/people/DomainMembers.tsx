import { Badge, SegmentedControl } from "@mantine/core";
import { Users } from "lucide-react";
import { type ReactNode, useState } from "react";

import type { Resource } from "@/api/resources";
import type { DataColumn } from "@/components/DataTable";
import { Empty } from "@/components/Empty";
import { Section } from "@/components/Section";
import { useMe } from "@/session/context";

import { PUBLIC, useNamesOf } from "../fields/names";
import { withValue } from "../frame/draft";
import { hasName, withName, withoutName } from "../frame/names";
import { SearchableTable } from "../frame/SearchableTable";
import { editResource } from "../frame/store";
import { AddMemberForm } from "./AddMemberForm";
import { RemoveMemberButton } from "./RemoveMemberButton";

type Domain = Resource<"Domain">;
type MemberKind = "users" | "groups";

interface Member {
  kind: MemberKind;
  name: string;
  isOwner: boolean;
}

/** Owners first. One who is listed as a member too stands there once. */
function membersOf({ owners, members }: Domain): Member[] {
  const kinds = ["groups", "users"] as const;
  return [
    ...kinds.flatMap((kind) => [...new Set(owners?.[kind])].map((name) => ({ kind, name, isOwner: true }))),
    ...kinds.flatMap((kind) =>
      [...new Set(members?.[kind])]
        .filter((name) => !hasName(owners?.[kind], name))
        .map((name) => ({ kind, name, isOwner: false })),
    ),
  ];
}

function changeMembers(
  domain: string,
  kind: MemberKind,
  name: string,
  edit: typeof withoutName,
): Promise<void> {
  return editResource("Domain", domain, (stored) =>
    withValue(stored, `members.${kind}`, edit(stored.members?.[kind], name)),
  );
}

function AddMember(props: { domain: string; known?: Record<MemberKind, string[]> }): ReactNode {
  const [kind, setKind] = useState<MemberKind>("users");
  return (
    <AddMemberForm
      label={kind === "users" ? "User's name" : "Group's name"}
      suggestions={props.known?.[kind] ?? []}
      add={(name) => changeMembers(props.domain, kind, name, withName)}
    >
      <SegmentedControl<MemberKind>
        aria-label="Kind of member"
        size="xs"
        data={[
          { value: "users", label: "User" },
          { value: "groups", label: "Group" },
        ]}
        value={kind}
        onChange={setKind}
      />
    </AddMemberForm>
  );
}

/** Only admins may list users and groups. */
function AddKnownMember({ domain }: { domain: string }): ReactNode {
  return <AddMember domain={domain} known={{ users: useNamesOf("User"), groups: useNamesOf("Group") }} />;
}

export function DomainMembers({ domain }: { domain: Domain }): ReactNode {
  const me = useMe();
  const owns =
    hasName(domain.owners?.users, me.name) ||
    me.groups.some((group) => hasName(domain.owners?.groups, group));
  const mayEdit = me.admin || owns;
  const columns: DataColumn<Member>[] = [
    { title: "Name", cell: ({ name }) => name },
    {
      title: "Type",
      width: 140,
      cell: ({ kind, name }) => (kind === "users" ? "User" : name === PUBLIC ? "Everyone" : "Group"),
    },
    {
      title: "Role",
      width: 140,
      cell: ({ isOwner }) => (isOwner ? <Badge color="lake">Owner</Badge> : "Member"),
    },
  ];
  if (mayEdit) {
    columns.push({
      title: "Actions",
      untitled: true,
      width: 52,
      cell: ({ kind, name, isOwner }) =>
        !isOwner && (
          <RemoveMemberButton
            name={name}
            from={domain.name}
            remove={() => changeMembers(domain.name, kind, name, withoutName)}
          />
        ),
    });
  }
  return (
    <Section
      title="Members"
      description={
        mayEdit
          ? "A new member gets what the policies give them in these catalogs, at once. Admins choose the owners."
          : "The owners and admins may add and remove members."
      }
    >
      {me.admin ? <AddKnownMember domain={domain.name} /> : owns && <AddMember domain={domain.name} />}
      <SearchableTable
        label="Members"
        noun={["member", "members"]}
        columns={columns}
        rows={membersOf(domain)}
        empty={<Empty icon={Users} title="No members yet" />}
      />
    </Section>
  );
}
