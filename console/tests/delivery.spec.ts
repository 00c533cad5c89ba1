import { readFileSync } from "node:fs";

import { API_TYPES_FILE, apiTypes } from "../scripts/api-types.ts";
import { expect, test } from "./support/fixtures.ts";

test("the client's types are those of the server's document; if not, run ./dev docs", async ({ tarn }) => {
  expect(readFileSync(API_TYPES_FILE, "utf8")).toBe(await apiTypes(tarn.url));
});

for (const path of ["/", "/sql"]) {
  test(`${path} takes under 500 kB as a first page`, async ({ page, signIn }) => {
    await signIn("admin", path);
    await expect(path === "/" ? page.getByText("No queries yet") : page.locator(".cm-content")).toBeVisible();
    const sizes = await page.evaluate(async () => {
      await document.fonts.ready;
      return performance.getEntries().map((entry) => entry.transferSize ?? 0);
    });
    const total = sizes.reduce((sum, size) => sum + size);
    expect(total).toBeGreaterThan(100_000);
    expect(total).toBeLessThan(500_000);
  });
}

test("the browser runs no script that is written into the page", async ({ browser, tarn }) => {
  // The usual context would count the refusals as the test's failure.
  const page = await browser.newPage();
  await page.goto(tarn.url);
  const outcome = await page.evaluate(
    () =>
      new Promise((resolve) => {
        window.ran = () => resolve("ran");
        document.addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        document.body.append(Object.assign(document.createElement("script"), { text: "ran()" }));
      }),
  );
  expect(outcome).toBe("script-src-elem");
  await page.close();
});

test("each page has a new nonce, and files come in the encoding that is asked for", async ({ request }) => {
  const [first, second] = [await request.get("/"), await request.get("/")];
  const nonce = (reply) => /'nonce-(\w{32})'/.exec(reply.headers()["content-security-policy"])[1];
  expect(nonce(first)).not.toBe(nonce(second));
  expect(await first.text()).toContain(`nonce="${nonce(first)}"`);

  const [script] = /assets\/[\w-]+\.js/.exec(await first.text());
  const plain = await request.get(script, { headers: { "Accept-Encoding": "identity" } });
  expect(plain.headers()["content-encoding"]).toBeUndefined();
  expect(plain.headers()["cache-control"]).toContain("immutable");
  for (const encoding of ["gzip", "br"]) {
    const packed = await request.get(script, { headers: { "Accept-Encoding": encoding } });
    expect(packed.headers()["content-encoding"]).toBe(encoding);
    expect(await packed.text()).toBe(await plain.text());
  }
  expect((await request.get("assets/..%2Findex.html")).status()).toBe(404);
  expect(await (await request.get("assets/licenses.txt")).text()).toContain("@mantine/core");
});
