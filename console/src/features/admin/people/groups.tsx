import { Badge } from "@mantine/core";
import { Users } from "lucide-react";
import type { ReactNode } from "react";

import { type Resource, useResources } from "@/api/resources";
import type { DataColumn } from "@/components/DataTable";
import { Empty } from "@/components/Empty";
import { Loaded } from "@/components/Loaded";
import { Section } from "@/components/Section";
import { formatCount } from "@/lib/format";

import { FlagField } from "../fields/simple";
import { withValue } from "../frame/draft";
import type { KindPage } from "../frame/kind-page";
import { hasName, withName, withoutName } from "../frame/names";
import { NameLink } from "../frame/ResourceList";
import { SearchableTable } from "../frame/SearchableTable";
import { editResource } from "../frame/store";
import { AddMemberForm } from "./AddMemberForm";
import { RemoveMemberButton } from "./RemoveMemberButton";
import { SERVICE_ACCOUNTS, USERS } from "./users";

/** It is the user that names its groups, so these change users. */
function GroupMembers({ resource: { name: group } }: { resource: Resource<"Group"> }): ReactNode {
  const users = useResources("User");
  const change = (user: string, edit: typeof withoutName): Promise<void> =>
    editResource("User", user, (stored) => withValue(stored, "groups", edit(stored.groups, group)));
  const columns: DataColumn<Resource<"User">>[] = [
    {
      title: "Name",
      cell: ({ name, type }) => (
        <NameLink path={(type === "service" ? SERVICE_ACCOUNTS : USERS).path} name={name} />
      ),
    },
    { title: "Type", width: 180, cell: ({ type }) => (type === "service" ? "Service account" : "User") },
    {
      title: "Actions",
      untitled: true,
      width: 52,
      cell: ({ name }) => (
        <RemoveMemberButton name={name} from={group} remove={() => change(name, withoutName)} />
      ),
    },
  ];
  return (
    <Section title="Members" description="Adding or removing one holds at once.">
      <Loaded query={users}>
        {(all) => (
          <>
            <AddMemberForm
              label="User's name"
              suggestions={all.filter(({ groups }) => !hasName(groups, group)).map(({ name }) => name)}
              add={(user) => change(user, withName)}
            />
            <SearchableTable
              label="Members"
              noun={["member", "members"]}
              columns={columns}
              rows={all.filter(({ groups }) => hasName(groups, group))}
              empty={<Empty icon={Users} title="No members yet" />}
            />
          </>
        )}
      </Loaded>
    </Section>
  );
}

function MemberCount({ group }: { group: string }): ReactNode {
  const members = useResources("User").data?.filter(({ groups }) => hasName(groups, group));
  return members && formatCount(members.length);
}

export const GROUPS: KindPage<"Group"> = {
  kind: "Group",
  path: "/admin/groups",
  title: "Groups",
  noun: ["group", "groups"],
  icon: Users,
  description:
    "Name groups in domains and policies, and their members follow. Everyone is in the group public.",
  columns: [
    { title: "Members", width: 120, cell: ({ name }) => <MemberCount group={name} /> },
    { title: "Rights", cell: ({ admin }) => (admin ? <Badge color="lake">Admins</Badge> : "By policies") },
  ],
  blank: {},
  Fields: () => (
    <FlagField
      path="admin"
      label="Members are admins"
      description="They may do everything, and are exempt from all policies."
    />
  ),
  Related: GroupMembers,
  opensWhenCreated: true,
  deletion: "Only a group that has no members, and that nothing names, can be deleted.",
};
