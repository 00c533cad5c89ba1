// Reading and changing one resource.

import type { QueryClient } from "@tanstack/react-query";

import { api, reachable, request } from "@/api/client";
import { NAMES_KEY } from "@/api/names";
import { type Kind, type Resource, RESOURCES_KEY } from "@/api/resources";
import type { Schemas } from "@/api/types";
import { ME_KEY } from "@/session/sign-in";

import type { Draft } from "./draft";

function pathOf(kind: Kind, name: string): { kind: Kind; name: string } {
  return { kind, name: reachable(name) };
}

/** It is the server that checks a document. */
export function asInput(draft: Draft): Schemas["ResourceInput"] {
  return draft;
}

export async function loadResource<K extends Kind>(kind: K, name: string): Promise<Resource<K>> {
  const params = { path: pathOf(kind, name) };
  return (await request(api.GET("/resources/{kind}/{name}", { params }))) as Resource<K>;
}

export async function loadYaml(kind: Kind, name: string): Promise<string> {
  const params = { path: pathOf(kind, name), query: { format: "yaml" } } as const;
  return request(api.GET("/resources/{kind}/{name}", { params, parseAs: "text" }));
}

/** Creates it, or replaces it if the draft has a version. */
export async function saveResource<K extends Kind>(kind: K, draft: Draft): Promise<Resource<K>> {
  const path = pathOf(kind, draft.name as string);
  const body = asInput(draft);
  const saved = await (draft.version === undefined
    ? request(api.POST("/resources/{kind}", { params: { path: { kind: path.kind } }, body }))
    : request(api.PUT("/resources/{kind}/{name}", { params: { path }, body })));
  return saved as Resource<K>;
}

/** Changes the resource as it is stored now, which a list on the page may no longer be. */
export async function editResource<K extends Kind>(
  kind: K,
  name: string,
  edit: (stored: Resource<K>) => Draft,
): Promise<void> {
  await saveResource(kind, edit(await loadResource(kind, name)));
}

export async function deleteResource(kind: Kind, name: string): Promise<void> {
  await request(api.DELETE("/resources/{kind}/{name}", { params: { path: pathOf(kind, name) } }));
}

/** Any change may bear on which names are seen, and on the rights of who made it. */
export async function refreshAfterChange(cache: QueryClient): Promise<void> {
  void cache.invalidateQueries({ queryKey: [NAMES_KEY] });
  void cache.invalidateQueries({ queryKey: ME_KEY });
  await cache.invalidateQueries({ queryKey: [RESOURCES_KEY] });
}
