import { join } from "node:path";

import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

/**
 * Requires that axe finds nothing serious in the page as it is now, in light and in dark, and that it does
 * not scroll sideways. With TARN_SCREENSHOTS set to a folder, also leaves four pictures of it there.
 */
export async function review(page, name) {
  const folder = process.env.TARN_SCREENSHOTS;
  const { width, height } = page.viewportSize();
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-mantine-color-scheme", colorScheme);
    for (const size of folder
      ? [
          { width: 1920, height: 1080 },
          { width, height },
        ]
      : []) {
      await page.setViewportSize(size);
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 100))));
      await page.screenshot({ path: join(folder, `${name}-${colorScheme}-${size.width}.png`) });
    }
    // Only colours differ between the two. The other mode of axe opens a page for each run.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    const { violations } = await (colorScheme === "dark" ? axe.withRules(["color-contrast"]) : axe).analyze();
    const serious = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
    expect(serious, `${name}, ${colorScheme}`).toEqual([]);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBeLessThanOrEqual(width);
}
