// Inputs for names. They suggest those that are known, and take any other: the server decides.

import { Autocomplete, type AutocompleteProps, Pill, TagsInput } from "@mantine/core";
import { type ReactNode, useMemo, useRef, useState } from "react";

import { type Kind, useResources } from "@/api/resources";

import { useField } from "../frame/form-context";
import classes from "./Fields.module.css";
import { Row } from "./layout";
import { type FieldProps, INPUT_LOOK } from "./simple";

/** Typing narrows them down. */
const MOST_SUGGESTIONS = 50;

/** The group that holds everyone. */
export const PUBLIC = "public";

export function useNamesOf(kind: Kind): string[] {
  const { data } = useResources(kind);
  return useMemo(() => data?.map(({ name }) => name) ?? [], [data]);
}

/** One name, outside a resource's form. */
export function NameInput({
  suggestions,
  ...props
}: AutocompleteProps & { suggestions: string[] }): ReactNode {
  return (
    <Autocomplete {...INPUT_LOOK} limit={MOST_SUGGESTIONS} data={[...new Set(suggestions)]} {...props} />
  );
}

export function NameField({ path, ...props }: FieldProps & { suggestions: string[] }): ReactNode {
  const { value, set, error } = useField<string>(path);
  return (
    <NameInput
      {...props}
      data-field={path}
      value={value ?? ""}
      error={error}
      onChange={(name) => set(name || undefined)}
      // Enter often follows a name that is typed out, and must not save a form that is half done.
      onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
    />
  );
}

interface NamesFieldProps extends FieldProps {
  suggestions?: string[];
  /** For paths, in which case matters. */
  isExact?: boolean;
}

export function NamesField(props: NamesFieldProps): ReactNode {
  const { path, suggestions = [], isExact, placeholder, ...rest } = props;
  const { value = [], set, error } = useField<string[]>(path);
  const input = useRef<HTMLInputElement>(null);
  const [isOpen, setOpen] = useState(false);
  const change = (names: string[]): void => {
    // Beside "*", a name would seem to narrow what it does not.
    const narrowed = value.length === 1 && value[0] === "*" && names.length > 1 ? names.slice(1) : names;
    set(narrowed.length > 0 ? narrowed : undefined);
    setOpen(false);
  };
  return (
    <TagsInput
      {...INPUT_LOOK}
      {...rest}
      ref={input}
      classNames={{ input: classes.names }}
      data-field={path}
      placeholder={value.length === 0 ? placeholder : undefined}
      data={[...new Set(suggestions)]}
      limit={MOST_SUGGESTIONS}
      // A name may hold a comma.
      splitChars={["\n"]}
      isDuplicate={isExact ? (name, names) => names.includes(name) : undefined}
      value={value}
      error={error}
      onChange={change}
      dropdownOpened={isOpen}
      onDropdownOpen={() => setOpen(true)}
      onDropdownClose={() => setOpen(false)}
      onClick={() => setOpen(true)}
      onSearchChange={(text) => text && setOpen(true)}
      onKeyDown={(event) =>
        event.key === "Enter" && !event.currentTarget.value.trim() && event.preventDefault()
      }
      renderPill={({ value: name, onRemove }) => (
        <Pill
          className={classes.pill}
          withRemoveButton
          removeButtonProps={{ tabIndex: 0, "aria-hidden": false, "aria-label": `Remove ${name}` }}
          onRemove={() => {
            input.current?.focus();
            onRemove?.();
          }}
        >
          {name}
        </Pill>
      )}
    />
  );
}

/** The `groups` and `users` of the object at `path`. */
export function PeopleFields({ path, withPublic = true }: { path: string; withPublic?: boolean }): ReactNode {
  const groups = useNamesOf("Group");
  const users = useNamesOf("User");
  return (
    <Row>
      <NamesField
        path={`${path}.groups`}
        label="Groups"
        placeholder={withPublic ? `Add groups, or ${PUBLIC} for everyone` : "Add groups"}
        suggestions={withPublic ? [PUBLIC, ...groups] : groups}
      />
      <NamesField path={`${path}.users`} label="Users" placeholder="Add users" suggestions={users} />
    </Row>
  );
}
