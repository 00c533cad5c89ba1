import { Checkbox, Group, Select, TextInput, type TextInputProps } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { Search, User } from "lucide-react";
import { type ReactNode, useState } from "react";

import { useMe } from "@/session/context";

import type { Filters } from "./filters";
import { PROTOCOLS, STATES } from "./labels";

type TextFilterProps = Omit<TextInputProps, "value"> & { value: string; onSettle: (text: string) => void };

/** Passes the text on after a pause, and follows `value` whenever that changes for another reason. */
function TextFilter({ value, onSettle, ...props }: TextFilterProps): ReactNode {
  const [state, setState] = useState({ seen: value, sent: value, text: value });
  if (state.seen !== value)
    setState({ seen: value, sent: value, text: value === state.sent ? state.text : value });
  const settle = useDebouncedCallback((sent: string) => {
    setState((now) => ({ ...now, sent }));
    onSettle(sent);
  }, 250);
  return (
    <TextInput
      {...props}
      value={state.text}
      onChange={({ currentTarget: { value: text } }) => {
        setState({ ...state, text });
        settle(text);
      }}
    />
  );
}

function choices(any: string, labels: Record<string, string>): { value: string; label: string }[] {
  return [{ value: "", label: any }, ...Object.entries(labels).map(([value, label]) => ({ value, label }))];
}

interface FilterBarProps {
  filters: Filters;
  onChange: (change: Partial<Filters>) => void;
}

export function FilterBar({ filters, onChange }: FilterBarProps): ReactNode {
  return (
    <Group gap="xs" role="search">
      <TextFilter
        aria-label="Search statements"
        placeholder="Search statements"
        leftSection={<Search />}
        maxLength={256}
        flex="1 1 200px"
        maw={420}
        value={filters.text}
        onSettle={(text) => onChange({ text })}
      />
      {useMe().admin && (
        <TextFilter
          aria-label="User"
          placeholder="Any user"
          leftSection={<User />}
          maxLength={255}
          w={150}
          value={filters.user}
          onSettle={(user) => onChange({ user })}
        />
      )}
      <Select
        aria-label="State"
        w={130}
        data={choices("Any state", STATES)}
        value={filters.state ?? ""}
        onChange={(state) => onChange({ state: (state || undefined) as Filters["state"] })}
      />
      <Select
        aria-label="Protocol"
        w={140}
        data={choices("Any protocol", PROTOCOLS)}
        value={filters.protocol ?? ""}
        onChange={(protocol) => onChange({ protocol: (protocol || undefined) as Filters["protocol"] })}
      />
      <Checkbox
        label="Include background queries"
        title="Statements that the console's pages run to fill themselves, such as a table's preview"
        size="xs"
        ml="auto"
        checked={filters.pages}
        onChange={(event) => onChange({ pages: event.currentTarget.checked })}
      />
    </Group>
  );
}
