import { type MantineColorScheme, Menu, useMantineColorScheme } from "@mantine/core";
import { Check, CircleUser, KeyRound, LogOut, type LucideIcon, Monitor, Moon, Sun } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";

import { notifyError } from "@/components/feedback";
import { useMe } from "@/session/context";
import { signOut } from "@/session/sign-in";

import classes from "./Shell.module.css";

const SCHEMES: [MantineColorScheme, string, LucideIcon][] = [
  ["auto", "As the system", Monitor],
  ["light", "Light", Sun],
  ["dark", "Dark", Moon],
];

export function UserMenu(): ReactNode {
  const { name } = useMe();
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  return (
    <Menu position="top-start" width={210}>
      <Menu.Target>
        <button className={classes.item} aria-label={`Signed in as ${name}`}>
          <CircleUser />
          <span className={classes.label}>{name}</span>
        </button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item component={Link} to="/account" leftSection={<KeyRound />}>
          Password and tokens
        </Menu.Item>
        <Menu.Divider />
        {SCHEMES.map(([scheme, label, Icon]) => (
          <Menu.Item
            key={scheme}
            leftSection={<Icon />}
            rightSection={scheme === colorScheme && <Check />}
            onClick={() => setColorScheme(scheme)}
          >
            {label}
          </Menu.Item>
        ))}
        <Menu.Divider />
        <Menu.Item leftSection={<LogOut />} onClick={() => void signOut().catch(notifyError)}>
          Sign out
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
