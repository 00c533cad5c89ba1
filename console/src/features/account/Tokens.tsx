import { Badge, Button } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { KeyRound, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useRef } from "react";

import { allPages, api, reachable, request } from "@/api/client";
import type { Schemas } from "@/api/types";
import { type DataColumn, DataTable } from "@/components/DataTable";
import { Empty } from "@/components/Empty";
import { confirmAction, notifyError } from "@/components/feedback";
import { IconButton } from "@/components/IconButton";
import { Loaded } from "@/components/Loaded";
import { Section } from "@/components/Section";
import { formatTime } from "@/lib/format";

import { NewTokenDialog } from "./NewTokenDialog";

function expiry({ expires }: Schemas["Token"]): ReactNode {
  if (!expires) return "Never";
  return Date.parse(expires) < Date.now() ? <Badge color="yellow">Expired</Badge> : formatTime(expires);
}

/** A user's access tokens, as a section of a page. */
export function Tokens({ user }: { user: string }): ReactNode {
  const [isCreating, dialog] = useDisclosure();
  const newButton = useRef<HTMLButtonElement>(null);
  const tokens = useQuery({
    queryKey: ["tokens", user],
    queryFn: () =>
      allPages((pageToken) =>
        request(api.GET("/users/{user}/tokens", { params: { path: { user }, query: { pageToken } } })),
      ),
  });

  const revoke = async (name: string): Promise<void> => {
    const text = `Programs that use ${name} lose their access at once.`;
    if (!(await confirmAction({ title: "Revoke this token?", text, verb: "Revoke" }))) return;
    await request(
      api.DELETE("/users/{user}/tokens/{name}", { params: { path: { user, name: reachable(name) } } }),
    );
    await tokens.refetch();
    // The button that had the focus went with its row.
    newButton.current?.focus();
  };

  const columns: DataColumn<Schemas["Token"]>[] = [
    { title: "Name", cell: ({ name }) => name },
    { title: "Created", width: 180, cell: ({ created }) => formatTime(created) },
    { title: "Expires", width: 180, cell: expiry },
    {
      title: "Actions",
      untitled: true,
      width: 52,
      cell: ({ name }) => (
        <IconButton
          icon={Trash2}
          label={`Revoke ${name}`}
          onClick={() => void revoke(name).catch(notifyError)}
        />
      ),
    },
  ];
  return (
    <Section
      title="Access tokens"
      description="Programs and SQL clients sign in with a token. It has all the rights of its user."
      actions={
        <Button ref={newButton} variant="default" leftSection={<Plus />} onClick={dialog.open}>
          New token
        </Button>
      }
    >
      <Loaded query={tokens}>
        {(rows) => (
          <DataTable
            label="Access tokens"
            columns={columns}
            rows={rows}
            rowKey={({ name }) => name}
            empty={<Empty icon={KeyRound} title="No tokens" />}
          />
        )}
      </Loaded>
      <NewTokenDialog user={user} opened={isCreating} onClose={dialog.close} />
    </Section>
  );
}
