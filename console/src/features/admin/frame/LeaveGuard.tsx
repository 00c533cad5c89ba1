import { Button, Group, Modal, Text } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import type { ReactNode } from "react";
import { useBlocker } from "react-router";

/** The `state` of a navigation that loses nothing, as after creating or deleting. */
export const SETTLED = "settled";

/** Asks before leaving the page while it has unsaved changes. */
export function LeaveGuard({ isDirty }: { isDirty: boolean }): ReactNode {
  const blocker = useBlocker(
    ({ currentLocation: from, nextLocation: to, historyAction }) =>
      isDirty &&
      (to.state !== SETTLED || String(historyAction) === "POP") &&
      from.pathname + from.search !== to.pathname + to.search,
  );
  useWindowEvent("beforeunload", (event) => {
    if (isDirty) event.preventDefault();
  });
  const stay = (): void => blocker.reset?.();
  return (
    <Modal opened={blocker.state === "blocked"} onClose={stay} title="Leave without saving?">
      <Text>What you have changed here will be lost.</Text>
      <Group justify="flex-end" gap="xs" mt="md">
        <Button variant="default" data-autofocus onClick={stay}>
          Stay
        </Button>
        <Button color="red" onClick={() => blocker.proceed?.()}>
          Leave
        </Button>
      </Group>
    </Modal>
  );
}
