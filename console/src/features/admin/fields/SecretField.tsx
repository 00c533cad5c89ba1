import { Button, Input, PasswordInput, Text } from "@mantine/core";
import { Lock, LockOpen } from "lucide-react";
import { type ReactNode, useState } from "react";

import type { Schemas } from "@/api/types";

import { valueAt } from "../frame/draft";
import { useField, useFormState } from "../frame/form-context";
import classes from "./Fields.module.css";
import { type FieldProps, INPUT_LOOK } from "./simple";

const KEEP = { stored: true };

interface SecretFieldProps extends FieldProps {
  /** What removes the stored one. By default the field is left out. */
  removal?: Schemas["StoredSecret"];
}

/** The page never has a stored secret: it can only keep, replace or remove it. */
export function SecretField({ path, removal, ...props }: SecretFieldProps): ReactNode {
  const { value, set, error } = useField<string | Schemas["StoredSecret"]>(path);
  const { stored } = useFormState();
  const hasStored = valueAt(stored, path) !== undefined;
  // Saving ends it.
  const [replacingIn, setReplacingIn] = useState<unknown>();
  const isReplacing = hasStored && replacingIn === stored;

  if (!hasStored || isReplacing || error || typeof value === "string") {
    return (
      <PasswordInput
        {...INPUT_LOOK}
        {...props}
        placeholder={hasStored ? "Leave empty to keep the stored one" : props.placeholder}
        autoComplete="new-password"
        autoFocus={isReplacing}
        data-field={path}
        value={typeof value === "string" ? value : ""}
        error={error}
        onChange={(event) => {
          setReplacingIn(stored);
          set(event.target.value || (hasStored ? KEEP : undefined));
        }}
      />
    );
  }
  const isKept = value?.stored === true;
  return (
    <Input.Wrapper
      label={props.label}
      labelElement="div"
      description={props.description}
      inputWrapperOrder={INPUT_LOOK.inputWrapperOrder}
    >
      <div className={classes.secret} role="group" aria-label={props.label} data-field={path}>
        {isKept ? <Lock size={14} /> : <LockOpen size={14} />}
        <Text mr="auto">{isKept ? "Stored" : "Removed when you save"}</Text>
        {isKept && (
          <Button variant="subtle" size="compact-sm" onClick={() => setReplacingIn(stored)}>
            Replace
          </Button>
        )}
        <Button variant="subtle" size="compact-sm" onClick={() => set(isKept ? removal : KEEP)}>
          {isKept ? "Remove" : "Keep"}
        </Button>
      </div>
    </Input.Wrapper>
  );
}
