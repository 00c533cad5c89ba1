import { Button, PasswordInput, Stack, TextInput } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";

import { api, request } from "@/api/client";
import { ErrorAlert } from "@/components/ErrorAlert";

import { ME_KEY } from "./sign-in";

export function SignInForm({ name = "", problem }: { name?: string; problem?: Error }): ReactNode {
  const cache = useQueryClient();
  const [user, setUser] = useState(name);
  const [password, setPassword] = useState("");
  const signIn = useMutation({
    // The password must not outlast the form in the cache.
    gcTime: 0,
    mutationFn: () => request(api.POST("/session", { body: { user, password } })),
    onSuccess: (me) => cache.setQueryData(ME_KEY, me),
  });
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        signIn.mutate();
      }}
    >
      <Stack gap="sm">
        <ErrorAlert error={signIn.isIdle ? problem : signIn.error} />
        <TextInput
          label="User name"
          autoComplete="username"
          autoCapitalize="none"
          autoFocus={!name}
          required
          withAsterisk={false}
          value={user}
          onChange={(event) => setUser(event.target.value)}
        />
        <PasswordInput
          label="Password"
          autoComplete="current-password"
          data-autofocus
          required
          withAsterisk={false}
          value={password}
          onChange={(event) => setPassword(event.target.value)}
        />
        <Button type="submit" mt="xs" loading={signIn.isPending}>
          Sign in
        </Button>
      </Stack>
    </form>
  );
}
