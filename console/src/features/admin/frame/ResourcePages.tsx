import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";

import type { Kind } from "@/api/resources";
import { Loaded } from "@/components/Loaded";
import { Page } from "@/components/Page";

import { DeleteButton } from "./DeleteButton";
import type { KindPage } from "./kind-page";
import { ResourceForm } from "./ResourceForm";
import { NewButton, ResourceList } from "./ResourceList";
import { loadResource } from "./store";
import { YamlButton } from "./YamlButton";

function StoredResource<K extends Kind>({ page, name }: { page: KindPage<K>; name: string }): ReactNode {
  // Read afresh for each visit, and then not again: the form keeps its own copy.
  const resource = useQuery({
    queryKey: ["edited", page.kind, name],
    queryFn: () => loadResource(page.kind, name),
    gcTime: 0,
    staleTime: Infinity,
  });
  const actions = (
    <>
      <YamlButton kind={page.kind} name={name} />
      <DeleteButton page={page} name={name} />
    </>
  );
  return (
    <Page title={name} parent={{ label: page.title, to: page.path }} actions={actions} layout="narrow">
      <Loaded query={resource}>
        {(initial) => (
          <>
            <ResourceForm page={page} initial={initial} />
            {page.Related && <page.Related resource={initial} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

/** A kind's list, or the form that the address asks for. */
export function ResourcePages<K extends Kind>({ page }: { page: KindPage<K> }): ReactNode {
  const [search] = useSearchParams();
  const name = search.get("name");
  if (name) return <StoredResource key={`${page.path}?${name}`} page={page} name={name} />;
  if (search.has("new")) {
    return (
      <Page title={`New ${page.noun[0]}`} parent={{ label: page.title, to: page.path }} layout="narrow">
        <ResourceForm key={page.path} page={page} />
      </Page>
    );
  }
  return (
    <Page title={page.title} description={page.description} actions={<NewButton {...page} />}>
      <ResourceList key={page.path} page={page} />
    </Page>
  );
}
