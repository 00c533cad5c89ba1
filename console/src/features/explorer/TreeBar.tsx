import { CloseButton, Group, type GroupProps, TextInput } from "@mantine/core";
import { useQueryClient } from "@tanstack/react-query";
import { RefreshCw, Search } from "lucide-react";
import { type ReactNode, useRef } from "react";

import { NAMES_KEY } from "@/api/names";
import { IconButton } from "@/components/IconButton";

interface TreeBarProps extends Omit<GroupProps, "onChange"> {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

/** A box to type in, and a button that loads all names again. */
export function TreeBar({ label, value, onChange, ...props }: TreeBarProps): ReactNode {
  const cache = useQueryClient();
  const input = useRef<HTMLInputElement>(null);
  const clear = (): void => {
    onChange("");
    input.current?.focus();
  };
  return (
    <Group gap={4} px={8} wrap="nowrap" flex="none" {...props}>
      <TextInput
        ref={input}
        role="searchbox"
        aria-label={label}
        placeholder={label}
        flex={1}
        maxLength={256}
        autoComplete="off"
        spellCheck={false}
        leftSection={<Search size={14} />}
        rightSection={value && <CloseButton size="sm" aria-label="Clear" onClick={clear} />}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={(event) => event.key === "Escape" && clear()}
      />
      <IconButton
        icon={RefreshCw}
        label="Refresh"
        onClick={() => void cache.invalidateQueries({ queryKey: [NAMES_KEY] })}
      />
    </Group>
  );
}
