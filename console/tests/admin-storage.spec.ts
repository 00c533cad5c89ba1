import { button, choose, combobox, expectRefusal, save, stored, textbox } from "./support/admin.ts";
import { expect, test } from "./support/fixtures.ts";
import { review } from "./support/review.ts";

const ALL_PASSED = ["List Passed", "Write Passed", "Read Passed", "Delete Passed"];

function checks(page) {
  return page.getByRole("list", { name: "Checks" }).getByRole("listitem");
}

test("a managed catalog is tested, created, edited and deleted", async ({ page, tarn, minio, signIn }) => {
  const bucket = minio.newBucket();
  const replies = [];
  page.on("response", (reply) => reply.url().includes("/api/") && replies.push(reply.text().catch(() => "")));
  await signIn("admin", "/admin/catalogs");
  await page.getByRole("link", { name: "New catalog" }).click();
  await expect(textbox(page, "Name")).toBeFocused();
  await review(page, "catalog-empty");
  await textbox(page, "Name").fill("wasabi_catalog");
  await page.getByRole("checkbox", { name: "Use custom credentials" }).check();

  // Only the text is checked. It is replaced before anything is tested or saved.
  await choose(page, combobox(page, "Wasabi region"), "eu-west-1");
  await expect(textbox(page, "Endpoint")).toHaveValue("https://s3.eu-west-1.wasabisys.com");
  await textbox(page, "Endpoint").fill(minio.endpoint);
  await expect(combobox(page, "Wasabi region")).toHaveValue("");
  await expect(textbox(page, "Endpoint")).toHaveValue(minio.endpoint);

  const secretKey = page.getByLabel("Secret key", { exact: true });
  await textbox(page, "Warehouse").fill(`s3://${bucket}/warehouse`);
  await textbox(page, "Access key").fill(minio.accessKey);
  await secretKey.fill("not-the-secret");
  await button(page, "Test connection").click();
  await expect(checks(page).first()).toHaveText(/List Failed .*secret key/i);

  await secretKey.fill(minio.secretKey);
  await expect(checks(page)).toHaveCount(0);
  await textbox(page, "Warehouse").fill(`s3://${minio.newBucket("--with-versioning")}`);
  await button(page, "Test connection").click();
  await expect(checks(page)).toHaveText(ALL_PASSED);
  await expect(page.getByRole("alert").filter({ hasText: /version/ })).toBeVisible();
  await review(page, "catalog-full");

  await textbox(page, "Warehouse").fill(`s3://${bucket}/warehouse`);
  await button(page, "Test connection").click();
  await expect(checks(page)).toHaveText(ALL_PASSED);
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect((await tarn.api("GET", "/resources/Catalog")).items).toHaveLength(1);

  // A refusal opens the fold that hides its input.
  await page.getByText("Access for other engines").click();
  await textbox(page, "Seconds that keys last").fill("5");
  await page.getByText("Access for other engines").click();
  await button(page, "Create").click();
  await expectRefusal(textbox(page, "Seconds that keys last"), /^The value must be a whole number from 900/);
  await textbox(page, "Seconds that keys last").fill("1800");
  await button(page, "Create").click();
  await expect(page.getByRole("row", { name: /wasabi_catalog Managed/ })).toContainText(minio.endpoint);
  await review(page, "catalogs-full");
  const storage = {
    endpoint: minio.endpoint,
    accessKey: minio.accessKey,
    secretKey: { stored: true },
    credentialSeconds: 1800,
  };
  const created = {
    kind: "Catalog",
    name: "wasabi_catalog",
    type: "managed",
    warehouse: `s3://${bucket}/warehouse`,
  };
  expect(await stored(tarn, "Catalog", "wasabi_catalog")).toEqual({ ...created, version: 1, storage });

  // The stored secret serves a test and survives an edit, but does not go to another endpoint.
  await page.getByRole("link", { name: "wasabi_catalog" }).click();
  await expect(page.getByRole("group", { name: "Secret key" })).toContainText("Stored");
  await page.getByRole("checkbox", { name: "Use custom credentials" }).uncheck();
  await page.getByRole("checkbox", { name: "Use custom credentials" }).check();
  await page.getByRole("checkbox", { name: "Vend credentials" }).uncheck();
  await save(page);
  await expect(textbox(page, "Endpoint")).toHaveValue(minio.endpoint);
  await button(page, "Test connection").click();
  await expect(checks(page)).toHaveText(ALL_PASSED);
  await review(page, "catalog-stored");
  expect((await stored(tarn, "Catalog", "wasabi_catalog")).storage).toEqual({
    ...storage,
    vendCredentials: false,
  });
  await textbox(page, "Endpoint").fill(`${minio.endpoint}/`);
  await button(page, "Save").click();
  await expectRefusal(secretKey, /cannot be kept when endpoint changes/);
  await secretKey.fill(minio.secretKey);
  await save(page);
  await expect(page.getByRole("group", { name: "Secret key" })).toContainText("Stored");

  await button(page, "YAML").click();
  await expect(page.getByRole("group", { name: "YAML" })).toContainText("secretKey: {stored: true}");
  await review(page, "yaml");
  await page.keyboard.press("Escape");
  await expect(button(page, "YAML")).toBeFocused();

  await tarn.sql("CREATE DATABASE wasabi_catalog.sales");
  await button(page, "Delete").click();
  await button(page, "Delete catalog").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toHaveText(
    /still in use.*holds databases: sales/,
  );
  await review(page, "delete");
  await tarn.sql("DROP DATABASE wasabi_catalog.sales");
  await button(page, "Delete catalog").click();
  await expect(page.getByRole("table", { name: "Catalogs" }).getByRole("link")).toHaveText(["lakehouse"]);
  expect((await Promise.all(replies)).join()).not.toContain(minio.secretKey);
});

test("outside catalogs and buckets", async ({ page, tarn, minio, signIn }) => {
  await signIn("admin", "/admin/catalogs?new");
  await textbox(page, "Name").fill("partner");
  await page.getByRole("radio", { name: /^Iceberg REST/ }).click();
  await textbox(page, "URI").fill(`${tarn.url}/iceberg`);
  await textbox(page, "Warehouse").fill("lakehouse");
  await choose(page, combobox(page, "Authentication"), "OAuth client credentials");
  await textbox(page, "Client ID").fill("unsent");
  await review(page, "catalog-rest");
  await choose(page, combobox(page, "Authentication"), "Bearer token");
  await page.getByLabel("Token", { exact: true }).fill(tarn.adminToken);

  // Looking at another type loses nothing.
  await page.getByRole("radio", { name: /^Hive Metastore/ }).click();
  await expect(combobox(page, "Authentication")).toBeHidden();
  await page.keyboard.press("ArrowLeft");
  await button(page, "Test connection").click();
  await expect(checks(page).first()).toHaveText("Connect Passed");
  await button(page, "Create").click();
  await expect(page.getByRole("row", { name: /partner Iceberg REST/ })).toBeVisible();
  const partner = {
    kind: "Catalog",
    name: "partner",
    type: "iceberg-rest",
    uri: `${tarn.url}/iceberg`,
    warehouse: "lakehouse",
    token: { stored: true },
  };
  expect(await stored(tarn, "Catalog", "partner")).toEqual({ ...partner, version: 1 });

  // The form of an outside catalog has no input for this field.
  await tarn.apply({ ...partner, defaultTableKind: "iceberg" });
  await page.getByRole("link", { name: "partner" }).click();
  await page.getByText("More catalog settings").click();
  await textbox(page, "Timeout in seconds").fill("20");
  await save(page);
  expect(await stored(tarn, "Catalog", "partner")).toEqual({
    ...partner,
    version: 3,
    defaultTableKind: "iceberg",
    timeoutSeconds: 20,
  });

  // Saving does not contact it.
  const hive = { name: "old", type: "hive-metastore", uri: tarn.url.replace("http", "thrift") };
  await page.goto("/#/admin/catalogs?new");
  await textbox(page, "Name").fill(hive.name);
  await page.getByRole("radio", { name: /^Hive Metastore/ }).click();
  await textbox(page, "URI").fill(tarn.url);
  await button(page, "Create").click();
  await expectRefusal(textbox(page, "URI"), /thrift:/);
  await textbox(page, "URI").fill(hive.uri);
  await button(page, "Create").click();
  await expect(page.getByRole("row", { name: /old Hive Metastore/ })).toBeVisible();
  expect(await stored(tarn, "Catalog", "old")).toEqual({ kind: "Catalog", version: 1, ...hive });

  await page.getByRole("link", { name: "Buckets" }).click();
  await expect(page.getByText("No buckets yet")).toBeVisible();
  await review(page, "buckets-empty");
  await page.getByRole("link", { name: "New bucket" }).click();
  await textbox(page, "Name").fill("inbox");
  await page.getByRole("checkbox", { name: "Use custom credentials" }).check();
  await textbox(page, "Endpoint").fill(minio.endpoint);
  await textbox(page, "Access key").fill(minio.accessKey);
  await page.getByLabel("Secret key", { exact: true }).fill(minio.secretKey);
  await textbox(page, "Location").fill("/srv/inbox");
  await button(page, "Test connection").click();
  await expectRefusal(textbox(page, "Location"), /^Write it as s3:/);
  const location = `s3://${minio.newBucket()}/inbox`;
  await textbox(page, "Location").fill(location);
  await choose(page, combobox(page.getByRole("region", { name: "Readers" }), "Groups"), "public");
  await button(page, "Test connection").click();
  await expect(checks(page)).toHaveText(ALL_PASSED);
  await review(page, "bucket-full");
  await button(page, "Create").click();
  await expect(page.getByRole("row", { name: /inbox/ })).toContainText("public");
  await review(page, "buckets-full");
  expect(await stored(tarn, "Bucket", "inbox")).toMatchObject({ location, readers: { groups: ["public"] } });
});
