import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "@mantine/core/styles.css";
import "@mantine/notifications/styles.css";
import "@/app/global.css";

import { setNonce } from "get-nonce";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";

import { App } from "@/app/App";
import { prefetchSession } from "@/app/cache";
import { createRouter } from "@/app/router";
import { styleNonce } from "@/lib/nonce";
import { hasLink, redeemLink } from "@/session/sign-in";

// For the style that stops the page from scrolling behind a dialog.
setNonce(styleNonce);

// A link that is opened in a tab of the console only changes the part after the #.
addEventListener("hashchange", () => hasLink() && location.reload());

void redeemLink().then(async (linkProblem) => {
  const router = createRouter();
  await prefetchSession();
  createRoot(document.getElementById("root")!).render(
    <StrictMode>
      <App router={router} linkProblem={linkProblem} />
    </StrictMode>,
  );
});
