// Prints figures, and fails only if a page does not show what it should.

import type { Page } from "@playwright/test";

import { expect, test } from "../tests/support/fixtures.ts";
import { cellsOf, showResult } from "../tests/support/results.ts";
import { percentile, report, reportFrames, reportMedian, ROUNDS, timeOfSign, timeOpening } from "./timing.ts";

const STEPS = 60 * ROUNDS;
const TABLES = 5000;
const ORDERS = `SELECT id, concat('customer-', pmod(hash(id), 9973)) AS customer, md5(CAST(id AS string)) AS reference,
  CAST(pmod(hash(id, 1), 1000000) / 100 AS decimal(12, 2)) AS amount, sqrt(id) AS score,
  timestamp_seconds(1700000000 + pmod(hash(id, 2), 30000000)) AS created, id % 3 = 0 AS paid, nullif(id % 7, 0) AS items
FROM range(100000) ORDER BY id`;

async function wheel(page: Page, deltaX: number, deltaY: number): Promise<void> {
  await page.mouse.move(700, 650);
  for (let step = 0; step < STEPS; step++) await page.mouse.wheel(deltaX, deltaY);
}

/** In each frame to another place, as when the scrollbar is dragged, so that every row is new. */
function jump(page: Page, selector: string): Promise<void> {
  return page.locator(selector).evaluate(async (scroller, steps) => {
    for (let step = 1; step <= steps; step++) {
      scroller.scrollTop = ((step * 0.618) % 1) * scroller.scrollHeight;
      await new Promise(requestAnimationFrame);
    }
  }, STEPS);
}

test("the first page", async ({ page, tarn, signIn }) => {
  await signIn();
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Network.enable");
  await devTools.send("Network.setCacheDisabled", { cacheDisabled: true });
  for (const path of ["/", "/sql"]) {
    await page.goto("about:blank");
    const sizes: number[] = [];
    const count = ({ encodedDataLength }: { encodedDataLength: number }): void =>
      void sizes.push(encodedDataLength);
    devTools.on("Network.loadingFinished", count);
    await page.goto(`${tarn.url}/#${path}`, { waitUntil: "networkidle" });
    await expect(page.getByRole("navigation", { name: "Domain portal" })).toBeVisible();
    devTools.off("Network.loadingFinished", count);
    report(`open /#${path} with an empty cache`, {
      requests: sizes.length,
      compressedKb: sizes.reduce((sum, size) => sum + size, 0) / 1000,
    });
  }
});

test("the grid", async ({ page, tarn, signIn }) => {
  await signIn("admin", "/nowhere");
  await page.getByRole("heading", { name: "Not found" }).waitFor();
  await reportFrames(page, "idle page, wheel", () => wheel(page, 0, 120));
  await reportFrames(page, "idle page, jumps", () => jump(page, "main"));

  const { id } = await showResult(page, tarn, ORDERS);
  const signs = [{ selector: "[role=gridcell]" }, { selector: '[aria-rowcount="100001"]' }];
  const loads: number[][] = [];
  for (let round = 0; round < ROUNDS; round++) loads.push(await timeOpening(page, `/#/history/${id}`, signs));
  report("open 100,000 rows of 8 columns", {
    firstRowsMs: percentile(
      loads.map(([first]) => first!),
      0.5,
    ),
    allRowsMs: percentile(
      loads.map(([, all]) => all!),
      0.5,
    ),
  });

  const grid = page.getByRole("grid");
  await reportFrames(page, "100,000 rows, wheel", () => wheel(page, 0, 120));
  expect(Number(await cellsOf(grid, 1).first().textContent())).toBeGreaterThan(STEPS);
  await reportFrames(page, "100,000 rows, jumps", () => jump(page, "[role=grid]"));

  for (const name of ["customer", "amount", "created"]) {
    await reportMedian(`sort 100,000 rows by ${name}`, async () => {
      const start = await grid.getByRole("columnheader", { name }).evaluate((header: HTMLElement) => {
        const now = performance.now();
        header.click();
        return now;
      });
      const end = await timeOfSign(page, { selector: "[aria-sort]", text: name });
      await page.getByRole("button", { name: "Original order" }).click();
      return end - start;
    });
  }

  const columns = Array.from({ length: 500 }, (_, index) => `id * ${index} AS c${index}`);
  await showResult(page, tarn, `SELECT ${columns} FROM range(2000)`);
  await expect(grid).toHaveAttribute("aria-rowcount", "2001");
  await reportFrames(page, "500 columns, wheel sideways", () => wheel(page, 120, 0));
});

test("the explorer", async ({ page, tarn, signIn }) => {
  const call = async (path: string, body?: object): Promise<{ overrides: { prefix: string } }> => {
    const reply = await fetch(`${tarn.url}/iceberg/v1/${path}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${tarn.adminToken}`, "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    if (!reply.ok) throw new Error(await reply.text());
    return reply.json();
  };
  const { prefix } = (await call("config?warehouse=lakehouse")).overrides;
  const schema = { type: "struct", fields: [{ id: 1, name: "id", type: "long", required: false }] };
  for (let number = 0; number < TABLES; number++) {
    await call(`${prefix}/namespaces/default/tables`, { name: `table_${number}`, schema });
  }
  await signIn();
  const url = "/#/data?catalog=lakehouse&database=default";
  const sign = { selector: "[role=treeitem]", text: "table_0" };
  await reportMedian("go from the home page to the explorer on 5,000 tables", async () => {
    await timeOpening(page, "/", [{ selector: "main", text: "No queries yet" }]);
    const start = await page.evaluate((address) => {
      location.assign(address);
      return performance.now();
    }, url);
    return (await timeOfSign(page, sign)) - start;
  });
  await reportMedian("load the console anew, at the explorer on 5,000 tables", async () => {
    const [time] = await timeOpening(page, url, [sign]);
    return time!;
  });
});
