import type { LucideIcon } from "lucide-react";
import type { ComponentType } from "react";

import type { Kind, Resource } from "@/api/resources";
import type { DataColumn } from "@/components/DataTable";

import type { Draft } from "./draft";

/** What the frame needs to list, create, edit and delete the resources of a kind. */
export interface KindPage<K extends Kind> {
  kind: K;
  /** Of the list. With `?new` it creates one, and with `?name=` it shows one. */
  path: string;
  title: string;
  /** In lower case: one, and several. */
  noun: [string, string];
  icon: LucideIcon;
  description: string;
  /** For a page that lists only some of the kind. */
  includes?: (resource: Resource<K>) => boolean;
  /** Those after the name. */
  columns: DataColumn<Resource<K>>[];
  /** What a new one starts as. */
  blank: Draft;
  /** The inputs after the name. */
  Fields: ComponentType;
  /** Under the form of a stored one. It saves its own changes. */
  Related?: ComponentType<{ resource: Resource<K> }>;
  /** Whether a new one is of no use without what is related, so that its page opens next. */
  opensWhenCreated?: boolean;
  /** What deleting one does. */
  deletion: string;
}

export function resourceLink(path: string, name: string): string {
  return `${path}?${new URLSearchParams({ name })}`;
}
