import { Button, PasswordInput, Stack } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { api, request } from "@/api/client";
import { ErrorAlert } from "@/components/ErrorAlert";
import { notifyDone } from "@/components/feedback";
import { errorAt, errorElsewhere } from "@/lib/field-errors";
import { useMe } from "@/session/context";

export function PasswordForm(): ReactNode {
  const me = useMe();
  const form = useForm({
    initialValues: { currentPassword: "", password: "", again: "" },
    validate: { again: (again, { password }) => (again === password ? null : "The two passwords differ.") },
  });
  const change = useMutation({
    // The password must not outlast the form in the cache.
    gcTime: 0,
    mutationFn: () => {
      const { password, currentPassword } = form.getValues();
      const body = { password, currentPassword: me.admin ? undefined : currentPassword };
      return request(api.PUT("/users/{user}/password", { params: { path: { user: me.name } }, body }));
    },
    onSuccess: () => {
      form.reset();
      notifyDone("Your password is changed.");
    },
  });
  return (
    <form onSubmit={form.onSubmit(() => change.mutate())}>
      <Stack gap="sm" maw={360}>
        <ErrorAlert error={errorElsewhere(change.error, ["password", "currentPassword"])} />
        {/* Tells a password manager whose password it is. */}
        <input hidden readOnly autoComplete="username" value={me.name} />
        {!me.admin && (
          <PasswordInput
            label="Current password"
            autoComplete="current-password"
            {...form.getInputProps("currentPassword")}
            error={errorAt(change.error, "currentPassword")}
          />
        )}
        <PasswordInput
          label="New password"
          description="At least 8 characters."
          autoComplete="new-password"
          {...form.getInputProps("password")}
          error={errorAt(change.error, "password")}
        />
        <PasswordInput
          label="New password again"
          autoComplete="new-password"
          {...form.getInputProps("again")}
        />
        <Button type="submit" mr="auto" loading={change.isPending}>
          Change password
        </Button>
      </Stack>
    </form>
  );
}
