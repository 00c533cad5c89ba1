import { MantineProvider } from "@mantine/core";
import { Notifications } from "@mantine/notifications";
import { QueryClientProvider } from "@tanstack/react-query";
import { LucideProvider } from "lucide-react";
import type { ReactNode } from "react";
import { type DataRouter, RouterProvider } from "react-router";

import { styleNonce } from "@/lib/nonce";
import { DomainProvider } from "@/session/DomainProvider";
import { SessionGate } from "@/session/SessionGate";

import { cache } from "./cache";
import { theme, themeVariables } from "./theme";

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
