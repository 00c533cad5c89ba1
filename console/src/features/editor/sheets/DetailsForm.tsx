import { Autocomplete, Button, Group, Stack, TextInput } from "@mantine/core";
import { modals } from "@mantine/modals";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";

import { ErrorAlert } from "@/components/ErrorAlert";
import { errorAt, errorElsewhere } from "@/lib/field-errors";
import { useDomain } from "@/session/context";

import { foldersOf } from "./outline";
import { useWorksheets } from "./worksheets";

interface DetailsFormProps {
  /** Left out for a folder. */
  name?: string;
  folder: string;
  onSave: (details: { name: string; folder: string }) => Promise<void>;
}

/** Renames or moves a worksheet or a folder, in a dialog of `modals`. */
export function DetailsForm({ onSave, ...initial }: DetailsFormProps): ReactNode {
  const worksheets = useWorksheets(useDomain().domain?.name);
  const [name, setName] = useState(initial.name ?? "");
  const [folder, setFolder] = useState(initial.folder);
  const save = useMutation({
    mutationFn: () => onSave({ name: name.trim(), folder: folder.trim() }),
    onSuccess: () => modals.closeAll(),
  });
  const hasName = initial.name != null;
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate();
      }}
    >
      <Stack gap="sm">
        <ErrorAlert error={errorElsewhere(save.error, ["name", "folder"])} />
        {hasName && (
          <TextInput
            label="Name"
            data-autofocus
            value={name}
            error={errorAt(save.error, "name")}
            onFocus={(event) => event.target.select()}
            onChange={(event) => setName(event.target.value)}
          />
        )}
        <Autocomplete
          label="Folder"
          description="Like reports/daily. A new name makes a new folder."
          placeholder="None"
          data-autofocus={!hasName || undefined}
          data={foldersOf(worksheets.data ?? [])}
          limit={8}
          openOnFocus={false}
          value={folder}
          error={errorAt(save.error, "folder")}
          onChange={setFolder}
        />
        <Group justify="flex-end" gap="xs" mt="xs">
          <Button variant="default" onClick={() => modals.closeAll()}>
            Cancel
          </Button>
          <Button type="submit" loading={save.isPending}>
            Save
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
