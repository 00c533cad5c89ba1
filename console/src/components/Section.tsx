import { Group, Stack, Text, Title } from "@mantine/core";
import { type ReactNode, useId } from "react";

interface SectionProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** A titled part of a page or of a form. */
export function Section({ title, description, actions, children }: SectionProps): ReactNode {
  const id = useId();
  return (
    <Stack component="section" aria-labelledby={id} gap="xs" mb="xs">
      <Group justify="space-between" align="flex-end" wrap="nowrap">
        <div>
          <Title order={2} id={id}>
            {title}
          </Title>
          {description && <Text c="dimmed">{description}</Text>}
        </div>
        {actions}
      </Group>
      {children}
    </Stack>
  );
}
