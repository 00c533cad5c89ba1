import { Button, Group, Modal, Stack, TextInput } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useNavigate } from "react-router";

import { NAMES_KEY } from "@/api/names";
import { dataLink } from "@/lib/links";
import { quoteName } from "@/lib/sql-text";

import { change } from "./statements";

interface NewDatabaseProps {
  catalog: string;
  onClose: () => void;
}

function NewDatabase({ catalog, onClose }: NewDatabaseProps): ReactNode {
  const cache = useQueryClient();
  const navigate = useNavigate();
  const [name, setName] = useState("");
  const create = useMutation({
    mutationFn: (database: string) => change(`CREATE DATABASE ${quoteName([catalog, database])}`),
    onSuccess: (_, database) => {
      void cache.invalidateQueries({ queryKey: [NAMES_KEY] });
      onClose();
      void navigate(dataLink({ catalog, database }));
    },
  });
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        create.mutate(name.trim());
      }}
    >
      <Stack gap="sm">
        <TextInput
          label="Name"
          required
          data-autofocus
          value={name}
          error={create.error?.message}
          onChange={(event) => setName(event.target.value)}
        />
        <Group justify="flex-end" gap="xs" mt="xs">
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" loading={create.isPending}>
            Create database
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

export function NewDatabaseDialog({ opened, ...props }: NewDatabaseProps & { opened: boolean }): ReactNode {
  return (
    <Modal opened={opened} onClose={props.onClose} title={`New database in ${props.catalog}`}>
      <NewDatabase {...props} />
    </Modal>
  );
}
