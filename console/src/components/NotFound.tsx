import { Button } from "@mantine/core";
import { Signpost } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";

import { Empty } from "./Empty";
import { Page } from "./Page";

export function NotFound(): ReactNode {
  const home = (
    <Button component={Link} to="/" variant="default">
      Go home
    </Button>
  );
  return (
    <Page title="Not found" layout="fill">
      <Empty icon={Signpost} title="There is no page at this address" action={home} />
    </Page>
  );
}
