import { readdirSync } from "node:fs";
import { join } from "node:path";

import { expect, test } from "./support/fixtures.ts";
import { review } from "./support/review.ts";

const EXPORT =
  "Sales report\r\n\r\nid;Straße;price;day\r\n9007199254740993;Kölner Weg;1.234,50;03/04/2024\r\n2;<b>;7,25;05/04/2024\r\n";

function parts(page, tarn) {
  const dialog = page.getByRole("dialog");
  return {
    dialog,
    preview: dialog.getByRole("region", { name: "Preview" }),
    open: () => page.getByRole("button", { name: "Upload a file" }).press("Enter"),
    choose: async (name, text) => {
      const chooser = page.waitForEvent("filechooser");
      await dialog.getByRole("button", { name: /^Choose/ }).press("Enter");
      await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text, "latin1") });
    },
    pick: async (label, option) => {
      await dialog.getByRole("combobox", { name: label, exact: true }).click();
      await page.getByRole("option", { name: option, exact: true }).click();
    },
    kept: () =>
      readdirSync(join(tarn.folder, "data/uploads"), { recursive: true, withFileTypes: true }).filter(
        (entry) => entry.isFile() && !/lock/.test(entry.name),
      ).length,
  };
}

test("a file goes into a new table, and then into that table", async ({ page, tarn, signIn }) => {
  const { dialog, preview, open, choose, pick, kept } = parts(page, tarn);
  await tarn.sql("CREATE TABLE __proto__ (id BIGINT)");
  await signIn("admin", "/data");
  await open();
  await expect(dialog.getByRole("combobox", { name: "Database" })).toHaveValue("default");
  await review(page, "upload-empty");

  await choose("Sales 2024.csv", EXPORT);
  const create = dialog.getByRole("button", { name: "Create table" });
  await expect(preview.getByRole("alert")).toContainText("dateformat");
  await expect(create).toBeDisabled();
  await review(page, "upload-error");
  await dialog.getByLabel("Date format").fill("dd/MM/yyyy");
  await expect(preview.getByRole("status")).toHaveText("2 rows for a new table of 4 columns");
  await expect(preview.getByRole("row")).toContainText([
    "idbigint",
    "Straßestring",
    "pricedouble",
    "daydate",
  ]);
  await review(page, "upload-full");

  for (const [label, wrong, message, right] of [
    ["Other options", "skiprows", /name=value/, ""],
    ["Other options", "colour=red", /colour/, ""],
    ["Encoding", "klingon", /klingon/, ""],
    ["Table", "__PROTO__", /This table exists/, "sales_2024"],
  ]) {
    const field = dialog.getByRole("textbox", { name: label, exact: true });
    await field.fill(wrong);
    await expect(field).toHaveAccessibleDescription(message);
    await expect(create).toBeDisabled();
    await field.fill(right);
  }
  await create.click();
  await expect(page.getByRole("gridcell", { name: "Kölner Weg" })).toBeVisible();
  await expect(page.getByRole("treeitem", { name: "sales_2024" })).toBeVisible();
  expect(await tarn.sql("SELECT string(id), price, day FROM sales_2024 ORDER BY price")).toEqual([
    ["2", 7.25, "2024-04-05"],
    ["9007199254740993", 1234.5, "2024-04-03"],
  ]);

  await open();
  const dataTransfer = await page.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(['{"id": 3}\n{"id": 4}\n'], "more.txt"));
    return dropped;
  });
  await dialog.getByRole("group", { name: "File" }).dispatchEvent("drop", { dataTransfer });
  await pick("Format", "JSON Lines");
  await expect(preview.getByRole("status")).toHaveText("2 rows for the table of 4 columns");
  await pick("Table", "__proto__");
  await expect(preview.getByRole("status")).toHaveText("2 rows for the table of 1 column");

  // A load that fails can be tried again, though it used its upload up.
  await tarn.sql("ALTER TABLE __proto__ RENAME COLUMN id TO n");
  const add = dialog.getByRole("button", { name: "Add rows" });
  await add.click();
  await expect(dialog.getByText("Nothing was loaded.")).toBeVisible();
  await pick("Table", "sales_2024");
  await add.click();
  await expect(page.getByRole("grid")).toHaveAttribute("aria-rowcount", "5");
  await expect(page.getByRole("button", { name: "Upload a file" })).toBeFocused();
  await expect.poll(kept).toBe(0);
});

test("a Parquet file that was downloaded loads with its types", async ({ page, tarn, signIn }) => {
  const { dialog, preview, open, choose } = parts(page, tarn);
  await signIn("admin", "/data");
  const sql = "SELECT 9007199254740993 AS id, 12345678901234567890.25 AS amount, DATE '2024-03-02' AS day";
  const { id } = await tarn.api("POST", "/queries", { sql, waitSeconds: 60 });
  const download = await page.request.get(`/api/v1/queries/${id}/download?format=parquet`);
  await expect(download).toBeOK();
  await open();
  await choose("orders.parquet", (await download.body()).toString("latin1"));
  await expect(preview.getByRole("row")).toContainText(["idbigint", "amountdecimal(22,2)", "daydate"]);
  await expect(dialog.getByRole("combobox", { name: "Delimiter" })).toHaveCount(0);
  await dialog.getByRole("button", { name: "Create table" }).click();
  await expect(page.getByRole("gridcell")).toHaveText([
    "9007199254740993",
    "12345678901234567890.25",
    "2024-03-02",
  ]);
});

test("uploads that are cancelled, refused or left behind store nothing", async ({ page, tarn, signIn }) => {
  const { dialog, preview, open, choose, kept } = parts(page, tarn);
  await tarn.stop();
  await tarn.start([], { TARN_UPLOADS_MAX_USER_BYTES: "1KB" });
  await tarn.addUser("ana");
  const resources = [{ catalog: "lakehouse", databases: ["*"], tables: ["ana_*"], columns: ["*"] }];
  await tarn.apply(
    { kind: "Domain", name: "analytics", catalogs: ["lakehouse"], members: { users: ["ana"] } },
    { kind: "AccessPolicy", name: "own", resources, allow: [{ users: ["ana"], permissions: ["all"] }] },
  );
  await signIn("ana", "/data?catalog=lakehouse&database=default");
  await open();

  await page.route("**/uploads?*", () => {}, { times: 1 });
  await choose("slow.csv", "n\n1\n");
  await expect(dialog.getByRole("progressbar")).toHaveAttribute("aria-valuenow", "0");
  const aborted = page.waitForEvent("requestfailed");
  await dialog.getByRole("button", { name: "Cancel the upload" }).press("Enter");
  await aborted;
  await expect(dialog.getByRole("button", { name: "Choose a file" })).toBeFocused();

  await choose("large.csv", "n\n".repeat(1000));
  await expect(dialog.getByRole("group", { name: "File" }).getByRole("alert")).toContainText(/upload/i);
  await choose("theirs.csv", "n\n1\n");
  await expect(dialog.getByRole("textbox", { name: "Table" })).toHaveAccessibleDescription(/may not create/);
  await choose("ana_empty.csv", "");
  await expect(preview.getByRole("alert")).toContainText("ana_empty.csv");
  await expect.poll(kept).toBe(1);
  await page.keyboard.press("Escape");
  await expect.poll(kept).toBe(0);

  await expect(dialog).toBeHidden();
  await open();
  await choose("ana_one.csv", "n\n1\n");
  await expect(preview.getByRole("status")).toContainText("1 row");
  await page.reload();
  await expect.poll(kept).toBe(0);
  expect(await tarn.sql("SHOW TABLES")).toEqual([]);

  // The reply to a load is lost.
  await open();
  await choose("ana_one.csv", "n\n1\n");
  await expect(preview.getByRole("status")).toContainText("1 row");
  await page.route("**/loads", (route) => route.fetch().then(() => route.abort()));
  await dialog.getByRole("button", { name: "Create table" }).click();
  await expect(dialog.getByText("The rows may have been loaded.")).toBeVisible();
  await expect(dialog.getByRole("button", { name: "Create table" })).toBeDisabled();
});
