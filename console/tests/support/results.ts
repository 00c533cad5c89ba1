import { expect } from "@playwright/test";

/** Runs a statement as the admin, and shows it in the history of a page that is signed in. */
export async function showResult(page, tarn, sql, fields = {}) {
  const query = await tarn.api("POST", "/queries", { sql, waitSeconds: 60, ...fields });
  expect(query.state, query.error?.message).toBe("succeeded");
  await page.goto(`/#/history/${query.id}`);
  await expect(page.getByText(query.id, { exact: true })).toBeVisible();
  return query;
}

/** The cells of a grid's column that are in view. Columns count from 1. */
export function cellsOf(grid, column) {
  return grid.locator(`[role=gridcell][aria-colindex="${column + 1}"]`);
}
