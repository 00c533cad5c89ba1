import { readFileSync } from "node:fs";

import { addNames, button, choose, combobox, save, textbox } from "./support/admin.ts";
import { Editor } from "./support/editor.ts";
import { expect, test } from "./support/fixtures.ts";
import { review } from "./support/review.ts";
import { PASSWORD } from "./support/tarn.ts";

const STATEMENTS = readFileSync(new URL("../../examples/walkthrough.sql", import.meta.url), "utf8");

const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();

async function signInByForm(page, user, password) {
  await page.getByLabel("User name").fill(user);
  await page.getByLabel("Password", { exact: true }).fill(password);
  await button(page, "Sign in").click();
}

test("from an empty server to a member's table in a bucket, by clicking", async ({ page, tarn, minio }) => {
  const bucket = minio.newBucket();
  await page.goto("/");
  await signInByForm(page, "admin", tarn.adminPassword);

  await test.step("create and test the catalog", async () => {
    await follow(page, "New catalog");
    await textbox(page, "Name").fill("wasabi_catalog");
    await textbox(page, "Warehouse").fill(`s3://${bucket}/warehouse`);
    await page.getByRole("checkbox", { name: "Use custom credentials" }).check();
    await textbox(page, "Endpoint").fill(minio.endpoint);
    await textbox(page, "Access key").fill(minio.accessKey);
    await page.getByLabel("Secret key", { exact: true }).fill(minio.secretKey);
    await button(page, "Test connection").click();
    await expect(page.getByRole("list", { name: "Checks" }).getByRole("listitem")).toHaveText([
      "List Passed",
      "Write Passed",
      "Read Passed",
      "Delete Passed",
    ]);
    await button(page, "Create").click();
    await expect(page.getByRole("link", { name: "wasabi_catalog" })).toBeVisible();
  });

  await test.step("make a group, a member and their domain", async () => {
    await follow(page, "Groups");
    await follow(page, "New group");
    await textbox(page, "Name").fill("data-engineers");
    await button(page, "Create").click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("data-engineers");

    await follow(page, "Users");
    await follow(page, "New user");
    await textbox(page, "Name").fill("ana");
    await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
    await addNames(combobox(page, "Groups"), "data-engineers");
    await button(page, "Create").click();
    await expect(page.getByRole("row", { name: /^ana/ })).toContainText("data-engineers");

    await follow(page, "Domains");
    await follow(page, "New domain");
    await textbox(page, "Name").fill("analytics-team");
    await addNames(combobox(page.getByRole("region", { name: "Members" }), "Groups"), "data-engineers");
    await button(page, "Create").click();
  });

  await test.step("attach the catalog, and grant the group access", async () => {
    await follow(page, "analytics-team");
    await button(page, "Add catalog").click();
    await page.getByRole("menuitem", { name: "wasabi_catalog" }).click();
    await save(page);

    await follow(page, "Data security");
    await follow(page, "New access policy");
    await textbox(page, "Name").fill("wasabi_catalog_access");
    await choose(page, combobox(page, "Catalog"), "wasabi_catalog");
    const allow = page.getByRole("group", { name: "Allow 1", exact: true });
    await addNames(combobox(allow, "Groups"), "data-engineers");
    await allow.getByRole("checkbox", { name: "All" }).check();
    await button(page, "Create").click();
    await expect(page.getByRole("row", { name: /wasabi_catalog_access/ })).toContainText("Active");
  });

  await test.step("as the member, run the seven statements", async () => {
    await button(page, "Signed in as admin").click();
    await page.getByRole("menuitem", { name: "Sign out" }).click();
    await signInByForm(page, "ana", PASSWORD);
    await expect(button(page, "Domain: analytics-team")).toBeVisible();
    await follow(page, "SQL editor");
    await expect(page.getByRole("treeitem")).toContainText(["wasabi_catalog"]);

    const editor = new Editor(page);
    await editor.write(STATEMENTS);
    await button(page, "Run all").click();
    await expect(editor.tabs).toHaveText([
      /CREATE DATABASE Done/,
      /CREATE TABLE Done/,
      /INSERT 3 rows affected/,
      /UPDATE 1 row affected/,
      /DELETE 1 row affected/,
      /SELECT 2 rows/,
      /SELECT 3 rows/,
    ]);
    const time = /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d/;
    const id = /^\d+$/;
    await expect(editor.cells).toHaveText([
      time,
      id,
      "append",
      time,
      id,
      "overwrite",
      time,
      id,
      /overwrite|delete/,
    ]);
    await editor.tabs.nth(5).click();
    await expect(editor.cells).toHaveText(["1", "updated", time, "2", "test-2", time]);
  });

  await test.step("the explorer has the three snapshots, and the bucket has the files", async () => {
    await follow(page, "Data explorer");
    // The editor has such a tree too.
    await expect(button(page, "Run all")).toBeHidden();
    await page.getByRole("treeitem", { name: "wasabi_test" }).click();
    await page.getByRole("treeitem", { name: "test_table" }).click();
    await page.getByRole("tab", { name: "Snapshots" }).click();
    await expect(page.getByRole("tabpanel").getByRole("listitem")).toHaveCount(3);

    const folders = minio
      .keys(bucket)
      .map((key) => key.replace(/test_table-\w+/, "TABLE").replace(/[^/]+$/, ""));
    expect(new Set(folders)).toEqual(
      new Set(["warehouse/wasabi_test/TABLE/data/", "warehouse/wasabi_test/TABLE/metadata/"]),
    );
  });
});

test("no page, reply or download gives a masked user a hidden value", async ({ page, tarn, signIn }) => {
  const who = { users: ["ana"] };
  const orders = { catalog: "lakehouse", database: "sales", table: "orders" };
  await tarn.addUser("ana");
  await tarn.sql(
    "CREATE DATABASE sales",
    "CREATE TABLE sales.orders (id BIGINT, region STRING, card STRING)",
    "INSERT INTO sales.orders VALUES (1, 'Europe', 'hidden-card-1234'), (2, 'hidden-region', 'hidden-card-5678')",
  );
  await tarn.apply(
    { kind: "Domain", name: "analytics-team", catalogs: ["lakehouse"], members: who },
    {
      kind: "AccessPolicy",
      name: "read",
      resources: [{ catalog: "lakehouse", databases: ["*"], tables: ["*"], columns: ["*"] }],
      allow: [{ ...who, permissions: ["select"] }],
    },
    {
      kind: "MaskingPolicy",
      name: "cards",
      resource: { ...orders, column: "card" },
      masks: [{ ...who, type: "show-last-4" }],
    },
    {
      kind: "RowFilterPolicy",
      name: "europe",
      resource: orders,
      filters: [{ ...who, filter: "region = 'Europe'" }],
    },
  );
  const replies = [];
  page.on("response", (reply) => reply.url().includes("/api/") && replies.push(reply.text().catch(() => "")));
  const seen = ["1", "Europe", "xxxxxx-xxxx-1234"];

  await signIn("ana", "/sql");
  const editor = new Editor(page);
  await editor.runAll("SELECT * FROM sales.orders");
  await expect(editor.cells).toHaveText(seen);
  await review(page, "editor-masked");
  await button(page, "Download").click();
  const download = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: /CSV/ }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain(
    `id,region,card\r\n${seen.join()}\r\n`,
  );

  await follow(page, "Show in history");
  await expect(page.getByRole("main")).toContainText("SELECT * FROM sales.orders");
  await follow(page, "Data explorer");
  await page.getByRole("treeitem", { name: "sales" }).click();
  await page.getByRole("treeitem", { name: "orders" }).click();
  await page.getByRole("tab", { name: "Files" }).click();
  await expect(page.getByRole("tabpanel")).toContainText("Your access does not cover this");
  await page.getByRole("tab", { name: "Preview" }).click();
  await expect(page.getByRole("gridcell")).toHaveText(seen);

  const received = (await Promise.all(replies)).join();
  expect(received).toContain(seen[2]);
  expect(received).not.toMatch(/hidden-|-5678"/);
});
