import {
  Archive,
  Bot,
  Boxes,
  Cable,
  History,
  House,
  Library,
  type LucideIcon,
  ScrollText,
  ShieldCheck,
  SquareTerminal,
  Table2,
  User,
  Users,
} from "lucide-react";

export interface Destination {
  label: string;
  to: string;
  icon: LucideIcon;
}

export const DOMAIN_PORTAL: Destination[] = [
  { label: "Home", to: "/", icon: House },
  { label: "SQL editor", to: "/sql", icon: SquareTerminal },
  { label: "Data explorer", to: "/data", icon: Table2 },
  { label: "Query history", to: "/history", icon: History },
  { label: "Connect", to: "/connect", icon: Cable },
];

/** In the domain portal, while a domain is chosen. */
export const MEMBERS: Destination = { label: "Members", to: "/members", icon: Users };

export const ADMIN_PORTAL: Destination[] = [
  { label: "Catalogs", to: "/admin/catalogs", icon: Library },
  { label: "Buckets", to: "/admin/buckets", icon: Archive },
  { label: "Domains", to: "/admin/domains", icon: Boxes },
  { label: "Users", to: "/admin/users", icon: User },
  { label: "Groups", to: "/admin/groups", icon: Users },
  { label: "Service accounts", to: "/admin/service-accounts", icon: Bot },
  { label: "Data security", to: "/admin/security", icon: ShieldCheck },
  { label: "Audit log", to: "/admin/audit", icon: ScrollText },
];
