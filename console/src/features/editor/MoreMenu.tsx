import { ActionIcon, type ActionIconProps, Menu } from "@mantine/core";
import { Ellipsis } from "lucide-react";
import { type ReactNode, useRef } from "react";

interface MoreMenuProps extends ActionIconProps {
  label: string;
  tabIndex?: number;
  children: ReactNode;
}

export function MoreMenu({ label, children, ...props }: MoreMenuProps): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  // At once, so that a dialog that an item opens gives the focus back to the button, not to the item.
  const takeFocus = (): void => button.current?.focus();
  return (
    <Menu position="bottom-end" returnFocus={false}>
      <Menu.Target>
        <ActionIcon ref={button} aria-label={label} {...props}>
          <Ellipsis />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown
        miw={200}
        onClickCapture={takeFocus}
        onKeyDownCapture={({ key }) => key === "Escape" && takeFocus()}
      >
        {children}
      </Menu.Dropdown>
    </Menu>
  );
}
