import { ActionIcon, type ActionIconProps, Tooltip } from "@mantine/core";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

type IconButtonProps = ActionIconProps &
  Omit<ComponentProps<"button">, keyof ActionIconProps> & { icon: LucideIcon; label: string };

export function IconButton({ icon: Icon, label, ...props }: IconButtonProps): ReactNode {
  return (
    <Tooltip label={label}>
      <ActionIcon aria-label={label} {...props}>
        <Icon />
      </ActionIcon>
    </Tooltip>
  );
}
