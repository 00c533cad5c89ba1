import { createContext, use } from "react";

import type { Resource } from "@/api/resources";
import type { Me } from "@/api/types";

export const MeContext = createContext<Me | null>(null);

/** Who is signed in. The pages stay as they are while the same user signs in again. */
export function useMe(): Me {
  return use(MeContext)!;
}

export interface Domains {
  /** Those that the user is in; for an admin, all. */
  domains: Resource<"Domain">[];
  /** The chosen one. Without one, an admin works in all catalogs, and anyone else has none. */
  domain?: Resource<"Domain">;
  choose: (name: string | null) => void;
  /** Whether the chosen domain has the catalog. It narrows what is listed, and grants nothing. */
  holds: (catalog: string) => boolean;
}

export const DomainContext = createContext<Domains | null>(null);

export function useDomain(): Domains {
  return use(DomainContext)!;
}
