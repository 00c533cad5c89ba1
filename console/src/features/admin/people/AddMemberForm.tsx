import { Button, Group } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";

import { notifyDone } from "@/components/feedback";
import { messageBesideField } from "@/lib/field-errors";

import { NameInput } from "../fields/names";
import { refreshAfterChange } from "../frame/store";

interface AddMemberFormProps {
  /** Of the input. */
  label: string;
  suggestions: string[];
  add: (name: string) => Promise<void>;
  /** Stands before the input. */
  children?: ReactNode;
}

/** Adds one member at once, with nothing to save afterwards. */
export function AddMemberForm({ label, suggestions, add, children }: AddMemberFormProps): ReactNode {
  const cache = useQueryClient();
  const input = useRef<HTMLInputElement>(null);
  const [name, setName] = useState("");
  const adding = useMutation({
    mutationFn: add,
    onSuccess: async (_, added) => {
      await refreshAfterChange(cache);
      notifyDone(`Added ${added}.`);
      setName((typed) => (typed.trim() === added ? "" : typed));
    },
    onError: () => input.current?.focus(),
  });
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (name.trim() && !adding.isPending) adding.mutate(name.trim());
      }}
    >
      <Group gap="xs" align="flex-start">
        {children}
        <NameInput
          ref={input}
          aria-label={label}
          placeholder={label}
          w={280}
          required
          suggestions={name ? suggestions.filter((other) => other !== name) : []}
          value={name}
          error={adding.error && messageBesideField(adding.error)}
          onChange={(typed) => {
            setName(typed);
            if (adding.isError) adding.reset();
          }}
        />
        <Button type="submit" variant="default" leftSection={<Plus />}>
          Add member
        </Button>
      </Group>
    </form>
  );
}
