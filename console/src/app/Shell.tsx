import { Text, Tooltip } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { ModalsProvider } from "@mantine/modals";
import { PanelLeftClose, PanelLeftOpen } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { NavLink, Outlet } from "react-router";

import { IconButton } from "@/components/IconButton";
import { Logo } from "@/components/Logo";
import { useDomain, useMe } from "@/session/context";

import { DomainSwitcher } from "./DomainSwitcher";
import { ADMIN_PORTAL, type Destination, DOMAIN_PORTAL, MEMBERS } from "./navigation";
import classes from "./Shell.module.css";
import { UserMenu } from "./UserMenu";

function Links({ destinations, folded }: { destinations: Destination[]; folded: boolean }): ReactNode {
  return destinations.map(({ label, to, icon: Icon }) => (
    <Tooltip key={to} label={label} position="right" disabled={!folded}>
      <NavLink to={to} end={to === "/"} className={classes.item} aria-label={label}>
        <Icon />
        <span className={classes.label}>{label}</span>
      </NavLink>
    </Tooltip>
  ));
}

export function Shell(): ReactNode {
  const { admin } = useMe();
  const { domain } = useDomain();
  const main = useRef<HTMLElement>(null);
  const [folded, setFolded] = useLocalStorage({
    key: "tarn/sidebar-folded",
    defaultValue: innerWidth < 1000,
    getInitialValueInEffect: false,
  });
  return (
    <ModalsProvider>
      <div className={classes.shell} data-folded={folded || undefined}>
        <button className={classes.skip} onClick={() => main.current?.focus()}>
          Skip to the page
        </button>
        <aside className={classes.sidebar} aria-label="Sidebar">
          <div className={classes.brand}>
            {!folded && <Logo size={22} />}
            <Text className={classes.label} fw={650} size="lg">
              Tarn
            </Text>
            <IconButton
              icon={folded ? PanelLeftOpen : PanelLeftClose}
              label={folded ? "Widen the sidebar" : "Narrow the sidebar"}
              onClick={() => setFolded(!folded)}
            />
          </div>
          <div className={classes.portals}>
            <nav aria-label="Domain portal">
              <DomainSwitcher />
              <Links destinations={domain ? [...DOMAIN_PORTAL, MEMBERS] : DOMAIN_PORTAL} folded={folded} />
            </nav>
            {admin && (
              <nav aria-label="Admin portal">
                <div className={classes.heading}>
                  <span className={classes.label}>Admin portal</span>
                </div>
                <Links destinations={ADMIN_PORTAL} folded={folded} />
              </nav>
            )}
          </div>
          <UserMenu />
        </aside>
        <main className={classes.main} ref={main} tabIndex={-1}>
          <Outlet />
        </main>
      </div>
    </ModalsProvider>
  );
}
