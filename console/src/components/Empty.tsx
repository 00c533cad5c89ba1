import { Stack, Text, ThemeIcon } from "@mantine/core";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  /** What would be here, and how to get it. */
  children?: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: Icon, title, children, action }: EmptyProps): ReactNode {
  return (
    <Stack align="center" justify="center" gap={6} px="md" py={40} flex={1} ta="center">
      <ThemeIcon variant="light" color="gray" size={40} radius="xl" mb={4}>
        <Icon size={20} />
      </ThemeIcon>
      <Text fw={600}>{title}</Text>
      <Text c="dimmed" maw={440} mb={6} className="tarn-wrap">
        {children}
      </Text>
      {action}
    </Stack>
  );
}
