import { Input, Stack } from "@mantine/core";
import { type ReactNode, useState } from "react";

import { valueAt } from "../frame/draft";
import { useField, useFormState } from "../frame/form-context";
import classes from "./Fields.module.css";

/** Inputs side by side, all as wide. */
export function Row({ children }: { children: ReactNode }): ReactNode {
  return <div className={classes.row}>{children}</div>;
}

/** The inputs of an object or a list. It shows the refusals that are about none of them alone. */
export function FieldGroup({ path, children }: { path: string; children: ReactNode }): ReactNode {
  const { error } = useField(path);
  return (
    <Stack gap="sm" data-field={path} tabIndex={error ? -1 : undefined}>
      {children}
      {error && <Input.Error role="alert">{error}</Input.Error>}
    </Stack>
  );
}

/** Inputs that few need. They start folded, unless one of `paths` has a value. */
export function Folded(props: { title: string; paths: string[]; children: ReactNode }): ReactNode {
  const { draft } = useFormState();
  const [startsOpen] = useState(props.paths.some((path) => valueAt(draft, path) !== undefined));
  return (
    <details className={classes.more} open={startsOpen}>
      <summary>{props.title}</summary>
      <Stack gap="sm" mt="xs">
        {props.children}
      </Stack>
    </details>
  );
}
