import { Button, Group, Stack, Text } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type DragEvent, type ReactNode, useRef, useState } from "react";
import { useNavigate } from "react-router";

import { NAMES_KEY } from "@/api/names";
import { ErrorAlert } from "@/components/ErrorAlert";
import { notifyDone, notifyError } from "@/components/feedback";
import { countOf } from "@/lib/format";
import { dataLink, type TableName } from "@/lib/links";

import { FileField } from "./FileField";
import { type Load, mayHaveLoaded, runLoad } from "./load";
import { LoadPreview } from "./LoadPreview";
import { OptionFields } from "./OptionFields";
import { chosenOptions, fieldsFor, type Options, otherProblem } from "./options";
import { placeOf } from "./places";
import { TargetFields } from "./TargetFields";
import classes from "./Upload.module.css";
import { useDryRun } from "./use-dry-run";
import { TAKEN, useTarget } from "./use-target";
import { useUpload } from "./use-upload";

export const LOAD_KEY = ["load"];

export function UploadForm({
  place,
  onClose,
}: {
  place: Partial<TableName>;
  onClose: () => void;
}): ReactNode {
  const cache = useQueryClient();
  const navigate = useNavigate();
  const [upload, send] = useUpload();
  const [dragging, setDragging] = useState(false);
  const [options, setOptions] = useState<Options>({ values: {}, other: "" });
  const target = useTarget(place, upload?.file.name ?? "");
  const fields = fieldsFor(upload?.file.name ?? "", options);
  const isWhole =
    Object.values(target.name).every(Boolean) && !target.problems.table && !otherProblem(options);
  const load =
    upload?.id && isWhole
      ? { upload: upload.id, target: target.name, options: chosenOptions(fields, options) }
      : undefined;
  const { checking, outcome, error, retry } = useDryRun(load);

  const errors = new Map([
    ["file", upload?.error?.message],
    ["table", target.problems.table],
    ["other", otherProblem(options)],
  ]);
  if (error && load) errors.set(placeOf(error, fields, load.options), error.message);
  // The loader would add to a table that exists, and create one that does not, whichever was meant.
  if (outcome && outcome.created !== target.isNew) {
    errors.set("table", target.isNew ? TAKEN : "This table no longer exists.");
  }
  const isReady = load && outcome && !errors.get("table");

  const stop = useRef<AbortController>(null);
  const form = useRef<HTMLDivElement>(null);
  const run = useMutation({
    mutationKey: LOAD_KEY,
    mutationFn: (chosen: Load) => runLoad(chosen, (stop.current = new AbortController()).signal),
    onSuccess: (rows, chosen) => notifyDone(`Loaded ${countOf(rows, "row")} into ${chosen.target.table}.`),
    onError: (failure) => {
      // The browser's Back button leaves a load running.
      if (!form.current) notifyError(failure);
    },
    onSettled: () => void cache.invalidateQueries({ queryKey: [NAMES_KEY] }),
  });
  const start = (chosen: Load): void =>
    run.mutate(chosen, {
      onSuccess: () => {
        onClose();
        void navigate(`${dataLink(chosen.target)}&tab=preview`);
      },
      // The load has used the upload up. Where rows could double, the file must be chosen again.
      onError: (failure) => send(mayHaveLoaded(failure) ? undefined : upload?.file),
    });
  const choose = (file?: File): void => {
    run.reset();
    send(file);
  };
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setDragging(event.type === "dragover");
    const { files } = event.dataTransfer;
    if (event.type !== "drop" || run.isPending) return;
    if (files.length === 1) choose(files[0]);
    else notifyError(new Error("Drop one file at a time."));
  };

  return (
    <Stack
      ref={form}
      className={classes.form}
      data-dragging={dragging || undefined}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      <FileField upload={upload} error={errors.get("file")} disabled={run.isPending} onChoose={choose} />
      <fieldset className={classes.halves} disabled={run.isPending}>
        <Stack gap="xs">
          <TargetFields target={target} error={errors.get("table")} />
          <OptionFields
            fields={fields}
            options={options}
            errorAt={(at) => errors.get(at)}
            onChange={setOptions}
          />
        </Stack>
        <LoadPreview
          checking={checking}
          outcome={outcome}
          error={errors.has("preview") ? error : null}
          onRetry={retry}
        />
      </fieldset>
      {run.error && (
        <ErrorAlert error={run.error}>
          <Text fw={500}>
            {mayHaveLoaded(run.error)
              ? "The rows may have been loaded. Look at the table before you try again."
              : "Nothing was loaded."}
          </Text>
        </ErrorAlert>
      )}
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={run.isPending ? () => stop.current?.abort() : onClose}>
          {run.isPending ? "Stop" : "Cancel"}
        </Button>
        <Button disabled={!isReady} loading={run.isPending} onClick={() => load && start(load)}>
          {target.isNew ? "Create table" : "Add rows"}
        </Button>
      </Group>
    </Stack>
  );
}
