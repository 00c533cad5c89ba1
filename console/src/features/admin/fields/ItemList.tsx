import { Button, Group, Stack, Text } from "@mantine/core";
import { ArrowDown, ArrowUp, Plus, X } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";

import { IconButton } from "@/components/IconButton";

import type { Draft } from "../frame/draft";
import { useField } from "../frame/form-context";
import classes from "./Fields.module.css";
import { FieldGroup } from "./layout";

interface ItemListProps {
  path: string;
  /** Each item is called so, with its number. */
  title: string;
  addLabel: string;
  blank: Draft;
  isOrdered?: boolean;
  /** The inputs of the item at this path. */
  children: (path: string) => ReactNode;
}

/** A list of objects, to which items are added, and from which they are removed. */
export function ItemList({ path, title, addLabel, blank, isOrdered, children }: ItemListProps): ReactNode {
  const { value: items = [], set } = useField<Draft[]>(path);
  // They move with their items, and so do the state and the focus of the inputs.
  const [knownKeys, setKeys] = useState(() => items.map((_, index) => index));
  const keys = knownKeys.length === items.length ? knownKeys : items.map((_, index) => index);
  const list = useRef<HTMLDivElement>(null);
  const addButton = useRef<HTMLButtonElement>(null);

  const arrange = (nextItems: Draft[], nextKeys: number[]): void =>
    flushSync(() => {
      set(nextItems.length > 0 ? nextItems : undefined);
      setKeys(nextKeys);
    });
  const add = (): void => {
    arrange([...items, blank], [...keys, Math.max(-1, ...keys) + 1]);
    list.current?.lastElementChild?.querySelector("input")?.focus();
  };
  const remove = (index: number): void => {
    arrange(items.toSpliced(index, 1), keys.toSpliced(index, 1));
    addButton.current?.focus();
  };
  const swap = (a: number, b: number): void => {
    const swapped = <T,>(all: T[]): T[] => all.with(a, all[b]!).with(b, all[a]!);
    if (b >= 0 && b < items.length) arrange(swapped(items), swapped(keys));
  };

  return (
    <FieldGroup path={path}>
      <Stack ref={list} gap="xs" display={items.length > 0 ? undefined : "none"}>
        {keys.map((key, index) => {
          const name = `${title} ${index + 1}`;
          // A button that is truly disabled would lose the focus at the end of the list.
          const move = (to: number, icon: typeof ArrowUp, way: string): ReactNode => (
            <IconButton
              icon={icon}
              label={`Move ${name} ${way}`}
              aria-disabled={!items[to]}
              opacity={items[to] ? undefined : 0.35}
              onClick={() => swap(index, to)}
            />
          );
          return (
            <div key={key} className={classes.item} role="group" aria-label={name}>
              <Group gap={0} mr={-6}>
                <Text c="dimmed" size="xs" fw={500} mr="auto">
                  {name}
                </Text>
                {isOrdered && move(index - 1, ArrowUp, "up")}
                {isOrdered && move(index + 1, ArrowDown, "down")}
                <IconButton icon={X} label={`Remove ${name}`} onClick={() => remove(index)} />
              </Group>
              <FieldGroup path={`${path}[${index}]`}>{children(`${path}[${index}]`)}</FieldGroup>
            </div>
          );
        })}
      </Stack>
      <Button
        ref={addButton}
        variant="default"
        size="xs"
        leftSection={<Plus size={14} />}
        mr="auto"
        onClick={add}
      >
        {addLabel}
      </Button>
    </FieldGroup>
  );
}
