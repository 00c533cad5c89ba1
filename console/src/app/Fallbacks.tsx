import { Button } from "@mantine/core";
import { Lock, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Outlet, useRouteError } from "react-router";

import { Empty } from "@/components/Empty";
import { Page } from "@/components/Page";
import { useMe } from "@/session/context";

/** Only saves others from pages full of refusals: it is the server that decides. */
export function AdminsOnly(): ReactNode {
  if (useMe().admin) return <Outlet />;
  return (
    <Page title="Admin portal" layout="fill">
      <Empty icon={Lock} title="This page is for admins" />
    </Page>
  );
}

/** Also shows when a part cannot be loaded, as after an upgrade of the server. */
export function Crash(): ReactNode {
  const error = useRouteError();
  const reload = <Button onClick={() => location.reload()}>Reload</Button>;
  return (
    <Page title="Error" layout="fill">
      <Empty icon={TriangleAlert} title="This page could not be shown" action={reload}>
        {error instanceof Error && error.message}
      </Empty>
    </Page>
  );
}
