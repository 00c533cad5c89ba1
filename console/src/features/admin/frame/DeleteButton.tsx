import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { useNavigate } from "react-router";

import { ApiError } from "@/api/client";
import type { Kind } from "@/api/resources";
import { ErrorAlert } from "@/components/ErrorAlert";
import { notifyDone } from "@/components/feedback";

import type { KindPage } from "./kind-page";
import { SETTLED } from "./LeaveGuard";
import { deleteResource, refreshAfterChange } from "./store";

export function DeleteButton<K extends Kind>({ page, name }: { page: KindPage<K>; name: string }): ReactNode {
  const cache = useQueryClient();
  const navigate = useNavigate();
  const remove = useMutation({
    mutationFn: () => deleteResource(page.kind, name),
    onSuccess: () => refreshAfterChange(cache),
  });
  const [isAsking, dialog] = useDisclosure(false, { onOpen: remove.reset });
  const isInUse = remove.error instanceof ApiError && remove.error.code === "IN_USE";
  const onSuccess = (): void => {
    notifyDone(`Deleted ${name}.`);
    void navigate(page.path, { replace: true, state: SETTLED });
  };
  return (
    <>
      <Button variant="default" leftSection={<Trash2 />} onClick={dialog.open}>
        Delete
      </Button>
      <Modal opened={isAsking} onClose={dialog.close} title={`Delete ${name}?`}>
        <Stack gap="sm">
          <Text>{page.deletion} This cannot be undone.</Text>
          <ErrorAlert error={remove.error} title={isInUse && `This ${page.noun[0]} is still in use`} />
          <Group justify="flex-end" gap="xs" mt="xs">
            <Button variant="default" data-autofocus onClick={dialog.close}>
              Cancel
            </Button>
            <Button
              color="red"
              data-disabled={remove.isPending || undefined}
              onClick={() => remove.isPending || remove.mutate(undefined, { onSuccess })}
            >
              Delete {page.noun[0]}
            </Button>
          </Group>
        </Stack>
      </Modal>
    </>
  );
}
