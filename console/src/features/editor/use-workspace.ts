import { useQueryClient } from "@tanstack/react-query";

import { useMe } from "@/session/context";

import { Workspace } from "./workspace";

let workspace: Workspace | undefined;

/** There is one: the page loads anew when the user changes. */
export function useWorkspace(): Workspace {
  const { name } = useMe();
  const cache = useQueryClient();
  return (workspace ??= new Workspace(name, cache));
}
