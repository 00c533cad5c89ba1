import { Alert, Button, Group, Text } from "@mantine/core";
import { GitMerge } from "lucide-react";
import type { ReactNode } from "react";

import { changedPaths, combine, type Draft } from "./draft";

interface ConflictAlertProps {
  noun: string;
  base: Draft;
  mine: Draft;
  theirs: Draft;
  /** With the draft to go on from, now on top of theirs. */
  onResolve: (draft: Draft) => void;
}

export function ConflictAlert({ noun, base, mine, theirs, onResolve }: ConflictAlertProps): ReactNode {
  const changed = changedPaths(base, theirs).filter((path) => path !== "version");
  const { draft, clashes, yielded } = combine(base, mine, theirs);
  return (
    <Alert
      color="yellow"
      icon={<GitMerge />}
      title={`Someone changed this ${noun} since you opened it`}
      data-problem
      tabIndex={-1}
    >
      <Text>
        Nothing was saved, and what you typed is still here.
        {changed.length > 0 && ` They changed: ${changed.join(", ")}.`}
      </Text>
      {clashes.length > 0 && (
        <Text fw={600}>You both changed: {clashes.join(", ")}. There, combining keeps only yours.</Text>
      )}
      {yielded.length > 0 && (
        <Text fw={600}>
          You both changed the rules in: {yielded.join(", ")}. There, combining keeps only theirs, so make
          your change again.
        </Text>
      )}
      <Group gap="xs" mt="xs">
        <Button variant="default" onClick={() => onResolve(draft)}>
          Combine with my changes
        </Button>
        <Button variant="default" onClick={() => onResolve(theirs)}>
          Discard my changes
        </Button>
      </Group>
    </Alert>
  );
}
