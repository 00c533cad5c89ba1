import { Button, Group, Stack, Text, Textarea } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Pencil } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";

import { NAMES_KEY, type TableDescription } from "@/api/names";
import { IconButton } from "@/components/IconButton";
import { quoteName, quoteString } from "@/lib/sql-text";

import { change, sqlName } from "../statements";
import classes from "./Table.module.css";

interface CommentProps {
  table: TableDescription;
  /** Without one, the comment is the table's own. */
  column?: string;
  text: string | null;
}

function mayComment({ kind, permissions }: TableDescription): boolean {
  const replaces = permissions.includes("create") && permissions.includes("drop");
  return permissions.includes("alter") ? kind !== "files" : kind === "view" && replaces;
}

function commentStatement({ table, column }: CommentProps, text: string): string {
  const whole = `${table.kind === "view" ? "VIEW" : "TABLE"} ${sqlName(table)}`;
  const target = column === undefined ? whole : `COLUMN ${sqlName(table)}.${quoteName([column])}`;
  return `COMMENT ON ${target} IS ${text ? quoteString(text) : "NULL"}`;
}

function CommentForm(props: CommentProps & { label: string; onDone: () => void }): ReactNode {
  const cache = useQueryClient();
  const [draft, setDraft] = useState(props.text ?? "");
  const save = useMutation({
    mutationFn: async () => {
      if (draft !== (props.text ?? "")) await change(commentStatement(props, draft));
      void cache.invalidateQueries({ queryKey: [NAMES_KEY, "search"] });
      await cache.invalidateQueries({ queryKey: [NAMES_KEY, "columns"] });
    },
    onSuccess: props.onDone,
  });
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Escape") props.onDone();
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    if (!save.isPending) save.mutate();
  };
  return (
    <Stack gap={6} flex={1} maw={640} className="tarn-wrap">
      <Textarea
        aria-label={props.label}
        autoFocus
        autosize
        maxRows={10}
        value={draft}
        readOnly={save.isPending}
        error={save.error?.message}
        onFocus={(event) => event.target.setSelectionRange(draft.length, draft.length)}
        onChange={(event) => setDraft(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <Group gap={6}>
        <Button size="compact-sm" variant="light" loading={save.isPending} onClick={() => save.mutate()}>
          Save
        </Button>
        <Button size="compact-sm" variant="subtle" color="gray" onClick={props.onDone}>
          Cancel
        </Button>
      </Group>
    </Stack>
  );
}

/** A comment, which is edited in place by whoever may. */
export function Comment(props: CommentProps): ReactNode {
  const { table, column, text } = props;
  const [state, setState] = useState<"untouched" | "editing" | "edited">("untouched");
  const subject = column ?? `the ${table.kind === "view" ? "view" : "table"}`;
  if (state === "editing") {
    return <CommentForm {...props} label={`Comment on ${subject}`} onDone={() => setState("edited")} />;
  }
  return (
    <div className={classes.comment}>
      {(text ?? column === undefined) && (
        <Text className="tarn-wrap" c={text ? undefined : "dimmed"}>
          {text ?? "No comment"}
        </Text>
      )}
      {mayComment(table) && (
        <IconButton
          icon={Pencil}
          size="sm"
          p={4}
          label={`Edit the comment on ${subject}`}
          autoFocus={state === "edited"}
          onClick={() => setState("editing")}
        />
      )}
    </div>
  );
}
