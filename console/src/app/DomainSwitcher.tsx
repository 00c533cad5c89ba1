import { Menu } from "@mantine/core";
import { Boxes, Check, ChevronsUpDown } from "lucide-react";
import type { ReactNode } from "react";

import { useDomain, useMe } from "@/session/context";

import classes from "./Shell.module.css";

export function DomainSwitcher(): ReactNode {
  const { admin } = useMe();
  const { domains, domain, choose } = useDomain();
  const label = domain?.name ?? (admin ? "All catalogs" : "No domain");
  const item = (name: string | null, text: string): ReactNode => (
    <Menu.Item
      key={name}
      rightSection={name === (domain?.name ?? null) && <Check />}
      onClick={() => choose(name)}
    >
      {text}
    </Menu.Item>
  );
  return (
    <Menu position="bottom-start" width={240}>
      <Menu.Target>
        <button className={classes.switcher} aria-label={`Domain: ${label}`} disabled={!admin && !domain}>
          <Boxes />
          <span className={classes.label}>{label}</span>
          <ChevronsUpDown size={14} />
        </button>
      </Menu.Target>
      <Menu.Dropdown mah="70vh" style={{ overflowY: "auto" }}>
        {admin && item(null, "All catalogs")}
        {domains.length > 0 && <Menu.Label>Domains</Menu.Label>}
        {domains.map(({ name }) => item(name, name))}
      </Menu.Dropdown>
    </Menu>
  );
}
