import { Button, Group, SimpleGrid, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";

import { formatTime } from "@/lib/format";

import classes from "./Sheets.module.css";
import type { Worksheet } from "./worksheets";

function showFirst(mark: HTMLElement | null): void {
  mark?.scrollIntoView({ block: "center" });
}

/** A text, in which the lines that the other lacks are marked. */
function Side({ label, note, text, other }: Record<"label" | "note" | "text" | "other", string>): ReactNode {
  const common = new Set(other.split(/\r?\n/));
  const blocks: { isOwn: boolean; lines: string[] }[] = [];
  for (const line of text.split(/\r?\n/)) {
    const isOwn = !common.has(line);
    const last = blocks.at(-1);
    if (last?.isOwn === isOwn) last.lines.push(line);
    else blocks.push({ isOwn, lines: [line] });
  }
  const first = blocks.findIndex(({ isOwn }) => isOwn);
  return (
    <Stack gap={6} miw={0}>
      <Text truncate>
        <b>{label}</b>{" "}
        <Text span c="dimmed">
          {note}
        </Text>
      </Text>
      <pre className={classes.text} role="group" aria-label={label} tabIndex={0}>
        {blocks.map(({ isOwn, lines }, index) =>
          isOwn ? (
            <mark key={index} ref={index === first ? showFirst : undefined}>{`${lines.join("\n")}\n`}</mark>
          ) : (
            <span key={index}>{`${lines.join("\n")}\n`}</span>
          ),
        )}
      </pre>
    </Stack>
  );
}

interface ComparisonProps {
  mine: string;
  theirs: Worksheet;
  onKeepMine: () => void;
  onTakeTheirs: () => void;
  onCopy: () => void;
}

export function Comparison({ mine, theirs, onKeepMine, onTakeTheirs, onCopy }: ComparisonProps): ReactNode {
  const saved = `by ${theirs.updatedBy} at ${formatTime(theirs.updated)}`;
  return (
    <Stack>
      <SimpleGrid cols={2} spacing="sm">
        <Side label="Your text" note="not saved" text={mine} other={theirs.sql} />
        <Side label="Saved text" note={saved} text={theirs.sql} other={mine} />
      </SimpleGrid>
      <Group gap="xs">
        <Text c="dimmed" flex={1}>
          Marked lines are in only one of the two. A copy keeps both texts.
        </Text>
        <Button variant="default" onClick={onKeepMine}>
          Keep mine
        </Button>
        <Button variant="default" onClick={onTakeTheirs}>
          Take the saved text
        </Button>
        <Button onClick={onCopy} data-autofocus>
          Save mine as a copy
        </Button>
      </Group>
    </Stack>
  );
}
