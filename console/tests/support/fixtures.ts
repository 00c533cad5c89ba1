import { test as base, expect } from "@playwright/test";

import { Minio } from "./minio.ts";
import { PASSWORD, Tarn } from "./tarn.ts";

export { expect };

/**
 * Each test has a server of its own. It fails if a page throws, breaks the content security policy or
 * asks another origin for anything, or if the server has a fault.
 */
export const test = base.extend<{ tarn: Tarn; signIn }, { minio: Minio }>({
  tarn: async ({}, use) => {
    const tarn = new Tarn();
    try {
      await tarn.start();
      await use(tarn);
      expect(tarn.faults()).toEqual([]);
    } finally {
      await tarn.remove();
    }
  },

  minio: [
    async ({}, use) => {
      const minio = new Minio();
      try {
        await minio.start();
        await use(minio);
      } finally {
        await minio.remove();
      }
    },
    { scope: "worker" },
  ],

  baseURL: ({ tarn }, use) => use(tarn.url),

  context: async ({ context, tarn }, use) => {
    const problems = [];
    context.on("weberror", (error) => problems.push(error.error().stack));
    context.on("console", (message) => {
      if (/Content Security Policy/i.test(message.text())) problems.push(message.text());
    });
    context.on("request", (request) => {
      if (new URL(request.url()).origin !== tarn.url) problems.push(`Asked for ${request.url()}`);
    });
    await use(context);
    expect(problems).toEqual([]);
  },

  /** Signs in without the form, and opens a page of the console, such as "/sql". */
  signIn: ({ page, tarn }, use) =>
    use(async (user = "admin", path = "/") => {
      const data = { user, password: user === "admin" ? tarn.adminPassword : PASSWORD };
      await page.goto("about:blank");
      const reply = await page.request.post("/api/v1/session", { data, headers: { "X-Tarn-Console": "1" } });
      await expect(reply).toBeOK();
      await page.goto(`/#${path}`);
    }),
});
