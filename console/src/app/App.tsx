import { MantineProvider } from "@mantine/core";
import { Notifications } from "@mantine/notifications";
import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { LucideProvider } from "lucide-react";
import type { ReactNode } from "react";
import { type DataRouter, RouterProvider } from "react-router";

import { styleNonce } from "@/lib/nonce";
import { DomainProvider } from "@/session/DomainProvider";
import { SessionGate } from "@/session/SessionGate";

import { theme, themeVariables } from "./theme";

// A server on this machine answers even while the browser is offline.
const cache = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: "always" }, mutations: { networkMode: "always" } },
});

export function App({ router, linkProblem }: { router: DataRouter; linkProblem?: Error }): ReactNode {
  return (
    <MantineProvider
      theme={theme}
      cssVariablesResolver={themeVariables}
      defaultColorScheme="auto"
      getStyleNonce={() => styleNonce}
    >
      <LucideProvider size={16} strokeWidth={1.75}>
        <QueryClientProvider client={cache}>
          <Notifications position="bottom-right" />
          <SessionGate linkProblem={linkProblem}>
            <DomainProvider>
              <RouterProvider router={router} />
            </DomainProvider>
          </SessionGate>
        </QueryClientProvider>
      </LucideProvider>
    </MantineProvider>
  );
}
