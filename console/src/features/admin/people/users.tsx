import { Anchor, Badge, Group, Text } from "@mantine/core";
import { Bot, User } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";

import { type Resource, useResources } from "@/api/resources";
import { Tokens } from "@/features/account/Tokens";
import { useMe } from "@/session/context";

import { NamesField, useNamesOf } from "../fields/names";
import { SecretField } from "../fields/SecretField";
import { FlagField } from "../fields/simple";
import { useFormState } from "../frame/form-context";
import type { KindPage } from "../frame/kind-page";
import { hasName } from "../frame/names";

/** The built-in user, who stays an admin and cannot be disabled. */
const ADMIN = "admin";

function PasswordField(): ReactNode {
  const { stored } = useFormState();
  // Changed here, it would end this browser's sign-in too.
  if (stored?.name === useMe().name) {
    return (
      <Text c="dimmed">
        This is you. Change your password under{" "}
        <Anchor component={Link} to="/account">
          Password and tokens
        </Anchor>
        .
      </Text>
    );
  }
  return (
    <SecretField
      path="password"
      label="Password"
      description="At least 8 characters. Without one, the user cannot sign in here."
      removal={{ stored: false }}
    />
  );
}

function UserFields(): ReactNode {
  const { draft, stored } = useFormState();
  const isBuiltIn = stored?.name === ADMIN;
  return (
    <>
      {draft.type !== "service" && <PasswordField />}
      <NamesField path="groups" label="Groups" placeholder="Add groups" suggestions={useNamesOf("Group")} />
      <FlagField
        path="admin"
        label="Admin"
        description="May do everything, and is exempt from all policies."
        disabled={isBuiltIn}
      />
      <FlagField
        path="disabled"
        label="Disabled"
        description="Cannot sign in, and no token works, until this is taken back."
        disabled={isBuiltIn}
      />
    </>
  );
}

function UserBadges({ user }: { user: Resource<"User"> }): ReactNode {
  const through = useResources("Group").data?.find(({ admin, name }) => admin && hasName(user.groups, name));
  return (
    <Group gap={6} wrap="nowrap">
      {user.disabled ? <Badge color="red">Disabled</Badge> : <Badge color="green">Active</Badge>}
      {(user.admin || through) && <Badge color="lake">{user.admin ? "Admin" : "Admin by group"}</Badge>}
      {user.type === "person" && !user.password && <Badge>No password</Badge>}
    </Group>
  );
}

export const USERS: KindPage<"User"> = {
  kind: "User",
  path: "/admin/users",
  title: "Users",
  noun: ["user", "users"],
  icon: User,
  description: "People who sign in. They reach data through their domains and the access policies.",
  includes: ({ type }) => type !== "service",
  columns: [
    { title: "Groups", cell: ({ groups }) => groups?.join(", ") },
    { title: "Status", width: 300, cell: (user) => <UserBadges user={user} /> },
  ],
  blank: { type: "person" },
  Fields: UserFields,
  Related: ({ resource }) => <Tokens user={resource.name} />,
  deletion:
    "Their tokens stop working, and their private worksheets are deleted. To keep those, disable the user instead.",
};

export const SERVICE_ACCOUNTS: KindPage<"User"> = {
  ...USERS,
  path: "/admin/service-accounts",
  title: "Service accounts",
  noun: ["service account", "service accounts"],
  icon: Bot,
  description: "Accounts for programs. They have tokens and no password, and are under the same policies.",
  includes: ({ type }) => type === "service",
  blank: { type: "service" },
  opensWhenCreated: true,
  deletion: "Its tokens stop working, and its private worksheets are deleted.",
};
