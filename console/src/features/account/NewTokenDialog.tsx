import { Button, Group, Modal, Select, Stack, Text, TextInput } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";

import { api, reachable, request } from "@/api/client";
import { CodeBlock } from "@/components/CodeBlock";
import { ErrorAlert } from "@/components/ErrorAlert";
import { errorAt, errorElsewhere } from "@/lib/field-errors";

const DAY_SECONDS = 24 * 60 * 60;
const LIFETIMES = [
  { value: "7", label: "In 7 days" },
  { value: "30", label: "In 30 days" },
  { value: "90", label: "In 90 days" },
  { value: "365", label: "In a year" },
  { value: "0", label: "Never" },
];

function NewToken({ user, onClose }: { user: string; onClose: () => void }): ReactNode {
  const cache = useQueryClient();
  const [name, setName] = useState("");
  const [days, setDays] = useState<string | null>("90");
  const create = useMutation({
    // The token must not outlast this dialog in the cache.
    gcTime: 0,
    mutationFn: () => {
      const body = { name: reachable(name), expiresInSeconds: Number(days) * DAY_SECONDS || undefined };
      return request(api.POST("/users/{user}/tokens", { params: { path: { user } }, body }));
    },
    onSuccess: () => cache.invalidateQueries({ queryKey: ["tokens", user] }),
  });

  if (create.data) {
    return (
      <Stack gap="sm">
        <Text>Copy the token now. It is shown only this once.</Text>
        <CodeBlock label="Token">{create.data.token}</CodeBlock>
        <Button ml="auto" autoFocus onClick={onClose}>
          Done
        </Button>
      </Stack>
    );
  }
  return (
    <form
      onSubmit={(event) => {
        // In React's tree this dialog may lie inside another form.
        event.stopPropagation();
        event.preventDefault();
        create.mutate();
      }}
    >
      <Stack gap="sm">
        <ErrorAlert error={errorElsewhere(create.error, ["name"])} />
        <TextInput
          label="Name"
          placeholder="What will use it"
          required
          data-autofocus
          value={name}
          error={errorAt(create.error, "name")}
          onChange={(event) => setName(event.target.value)}
        />
        <Select label="Expires" data={LIFETIMES} value={days} onChange={setDays} />
        <Group justify="flex-end" gap="xs" mt="xs">
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" loading={create.isPending}>
            Create token
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

export function NewTokenDialog(props: { user: string; opened: boolean; onClose: () => void }): ReactNode {
  const { user, opened, onClose } = props;
  return (
    <Modal
      opened={opened}
      onClose={onClose}
      title={`New token for ${user}`}
      size="lg"
      closeOnClickOutside={false}
    >
      <NewToken user={user} onClose={onClose} />
    </Modal>
  );
}
