import { Cog, Eye, Files, type LucideIcon, Table2 } from "lucide-react";

import type { TableKind } from "@/api/names";

export const KINDS: Record<TableKind, { label: string; icon: LucideIcon }> = {
  table: { label: "Iceberg table", icon: Table2 },
  view: { label: "View", icon: Eye },
  files: { label: "Plain files", icon: Files },
  system: { label: "Built-in table", icon: Cog },
};
