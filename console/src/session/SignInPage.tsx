import { Center, Code, Paper, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";

import { Logo } from "@/components/Logo";

import { SignInForm } from "./SignInForm";

export function SignInPage({ problem }: { problem?: Error }): ReactNode {
  useDocumentTitle("Sign in · Tarn");
  return (
    <Center component="main" h="100vh" bg="var(--tarn-surface)">
      <Stack w={360} pb="10vh">
        <Stack align="center" gap="sm">
          <Logo size={44} />
          <Title order={1}>Sign in to Tarn</Title>
        </Stack>
        <Paper withBorder p="lg" shadow="xs">
          <SignInForm problem={problem} />
        </Paper>
        <Text size="xs" c="dimmed" ta="center">
          The server printed the password of <Code>admin</Code> at its first start.
        </Text>
      </Stack>
    </Center>
  );
}
