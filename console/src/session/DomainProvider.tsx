import { useLocalStorage } from "@mantine/hooks";
import { type ReactNode, useMemo } from "react";

import { useResources } from "@/api/resources";
import { Loaded } from "@/components/Loaded";

import { DomainContext, type Domains, useMe } from "./context";

export function DomainProvider({ children }: { children: ReactNode }): ReactNode {
  const me = useMe();
  const all = useResources("Domain");
  const [chosen, choose] = useLocalStorage<string | null>({
    key: `tarn/${me.name}/domain`,
    defaultValue: null,
    getInitialValueInEffect: false,
    // Each tab keeps its own.
    sync: false,
  });
  const value = useMemo((): Domains => {
    const domains = all.data ?? [];
    const domain = domains.find(({ name }) => name === chosen) ?? (me.admin ? undefined : domains[0]);
    const holds = (catalog: string): boolean =>
      !domain || (domain.catalogs ?? []).some((name) => name.toLowerCase() === catalog.toLowerCase());
    return { domains, domain, choose, holds };
  }, [all.data, chosen, choose, me.admin]);
  return <Loaded query={all}>{() => <DomainContext value={value}>{children}</DomainContext>}</Loaded>;
}
