import { expect, test } from "./support/fixtures.ts";
import { review } from "./support/review.ts";

const ODD = "<img src=x onerror=alert(1)> `'\"/%41#&";
const COMMENT = 'It\'s <b>${x}</b> \\ "ours"';
const quoted = (name) => `\`${name.replaceAll("`", "``")}\``;
const address = (database, table?) =>
  `/data?${new URLSearchParams({ catalog: "lakehouse", database, ...(table && { table }) })}`;

const SALES = [
  "CREATE DATABASE sales",
  `CREATE TABLE sales.orders (id BIGINT NOT NULL COMMENT 'The order’s number', region STRING,
     card STRING COMMENT 'As the customer typed it', amount DECIMAL(12, 2) COMMENT 'In euros, with tax',
     placed TIMESTAMP, address STRUCT<street: STRING, city: STRING, zip: INT>)
   PARTITIONED BY (region) COMMENT 'One row for each order from the web shop'
   TBLPROPERTIES ('write.delete.mode' = 'merge-on-read')`,
  `INSERT INTO sales.orders SELECT id, IF(id % 3 = 0, 'EU', 'US'), '4111-1111-1111-' || (1000 + id), id * 1.25,
     TIMESTAMP '2024-03-01 09:30:00', named_struct('street', 'High Street', 'city', 'Leeds', 'zip', 7) FROM range(300)`,
];

function parts(page) {
  return {
    tree: page.getByRole("tree"),
    item: (name) => page.getByRole("treeitem", { name, exact: true }),
    tab: (name) => page.getByRole("tab", { name }).click(),
    panel: page.getByRole("tabpanel"),
    heading: page.getByRole("heading", { level: 1 }),
  };
}

test("a table's tabs show its rows, history and layout", async ({ page, tarn, signIn }) => {
  const { item, tab, panel } = parts(page);
  await signIn("admin", address("default"));
  await expect(page.getByRole("main")).toContainText("Upload a file to make one");
  await review(page, "explorer-empty");

  await tarn.sql(
    ...SALES,
    "ALTER TABLE sales.orders CREATE TAG `q1's` RETAIN 365 DAYS",
    "ALTER TABLE sales.orders REPLACE PARTITION FIELD region WITH days(placed)",
    "INSERT INTO sales.orders (id, placed) VALUES (9007199254740993, TIMESTAMP '2024-03-02 10:00:00')",
    "DELETE FROM sales.orders WHERE id IN (3, 6)",
    "ALTER TABLE sales.orders CREATE BRANCH audit",
    "INSERT INTO sales.orders.branch_audit (id) VALUES (-1)",
    "CREATE TABLE sales.returns (id BIGINT)",
    "CREATE VIEW sales.large AS SELECT id FROM sales.orders WHERE id > 1000",
    "CREATE TABLE sales.clicks USING csv AS SELECT 'home' AS page",
  );
  await page.getByRole("button", { name: "Refresh" }).click();
  await item("sales").click();
  await expect(page.getByRole("row", { name: "clicks Plain files" })).toBeVisible();
  await review(page, "explorer-full");
  await page.getByRole("link", { name: "orders" }).click();
  await expect(item("orders")).toHaveAttribute("aria-selected", "true");
  await expect(panel.getByRole("row").nth(1)).toHaveText("idbigintNoThe order’s number");
  await review(page, "table-schema");

  await tab("Preview");
  await expect(panel).toContainText("200 of its rows");
  await expect(panel.getByRole("grid")).toHaveAttribute("aria-rowcount", "201");
  await review(page, "table-preview");

  await tab("Branches and tags");
  const ids = (
    await tarn.sql("SELECT string(snapshot_id) FROM sales.orders.snapshots ORDER BY committed_at")
  ).flat();
  await expect(panel.getByRole("row")).toContainText([
    `mainBranch${ids[2]}`,
    `auditBranch${ids[3]}`,
    `q1'sTag${ids[0]}Kept for 365 days`,
  ]);
  await review(page, "table-refs");

  await tab("Partitions");
  await expect(panel).toContainText(
    "Partitioned by days(placed). 3 partitions. The partitioning has changed",
  );
  await expect(panel.getByRole("row")).toContainText([/NULL2024-03-02111/, /EUNULL01001/, /USNULL02001/]);
  await review(page, "table-partitions");

  await tab("Files");
  await expect(panel.getByRole("definition")).toHaveText(["3", /KB/, /KB/, "301", "1"]);
  await expect(panel.getByRole("row", { name: /^Under 64 KB 3 / })).toBeVisible();
  await review(page, "table-files");

  await tab("Properties");
  await expect(panel.getByRole("row", { name: "write.delete.mode merge-on-read" })).toBeVisible();
  await expect(panel.getByRole("row", { name: /^Location / })).toBeVisible();
  await review(page, "table-properties");

  await tab("DDL");
  const [[ddl]] = await tarn.sql("SHOW CREATE TABLE sales.orders");
  await expect(panel).toHaveText(ddl);
  await review(page, "table-ddl");

  for (const [name, text] of [
    ["Preview", "No rows"],
    ["Branches and tags", "No branches or tags"],
    ["Partitions", "not partitioned"],
    ["Files", "No data files"],
    ["Snapshots", "No snapshots"],
  ]) {
    await page.goto(`/#${address("sales", "returns")}`);
    await tab(name);
    await expect(panel).toContainText(text);
  }
  await review(page, "table-empty");

  for (const [name, value, detail] of [
    ["large", "9007199254740993", "View Dialect spark"],
    ["clicks", "home", "Provider csv"],
  ]) {
    await item(name).click();
    await expect(page.getByRole("tab")).toHaveText(["Schema", "Preview", "Properties", "DDL"]);
    await tab("Preview");
    await expect(panel.getByRole("gridcell")).toHaveText(value);
    await tab("Properties");
    await expect(panel.getByRole("row", { name: detail })).toBeVisible();
  }

  await item("orders").click();
  await tab("Snapshots");
  await expect(panel.getByRole("listitem")).toHaveText([
    new RegExp(`^appendauditNot in main.*${ids[3]}\\+1 row\\+1 file`),
    new RegExp(`^deleteCurrentmain.*${ids[2]}2 marked as deleted`),
    new RegExp(`^append2.*${ids[1]}\\+1 row`),
    new RegExp(`^appendq1's.*${ids[0]}\\+300 rows\\+2 files`),
  ]);
  await review(page, "table-snapshots");
  await page.getByRole("link", { name: `Query as of ${ids[0]}` }).click();
  await expect(page.getByRole("main")).toContainText(`\`sales\`.\`orders\` VERSION AS OF ${ids[0]}`);
});

test("periods are spelt out, and a list that is out of date says so", async ({ page, tarn, signIn }) => {
  const { panel } = parts(page);
  await tarn.sql(
    `CREATE TABLE events (a DATE, b DATE, c TIMESTAMP, birth DATE, birth_year INT)
     PARTITIONED BY (years(a), months(b), hours(c), birth_year)`,
    `INSERT INTO events VALUES (DATE '2024-03-02', DATE '2024-03-02', TIMESTAMP '2024-03-02 10:30:00', NULL, 1990),
     (DATE '1969-12-31', DATE '1969-12-31', TIMESTAMP '1969-12-31 23:59:00', NULL, 0)`,
    "ALTER TABLE events DROP PARTITION FIELD months(b)",
    "CREATE TABLE renamed (a DATE) PARTITIONED BY (months(a))",
    "INSERT INTO renamed VALUES (DATE '2024-12-31')",
    "ALTER TABLE renamed RENAME COLUMN a TO b",
    "CREATE DATABASE gone",
  );
  await signIn("admin", `${address("default", "events")}&tab=partitions`);
  await expect(panel.getByRole("row")).toContainText([
    "19691969-121969-12-31 23:000",
    "20242024-032024-03-02 10:001990",
  ]);
  await page.goto(`/#${address("default", "renamed")}&tab=partitions`);
  await expect(panel.getByRole("gridcell").first()).toHaveText("2024-12");

  await page.goto(`/#${address("gone")}`);
  await expect(page.getByRole("main")).toContainText("Upload a file to make one");
  await tarn.sql("DROP DATABASE gone");
  await page.getByRole("button", { name: "Refresh" }).click();
  await expect(page.getByRole("alert")).toHaveText(/may be out of date.*does not exist/);
});

test("the first pages list catalogs and databases", async ({ page, tarn, signIn }) => {
  const links = page.getByRole("table").getByRole("link");
  await tarn.addUser("ana");
  await tarn.apply({ kind: "Catalog", name: "other", type: "managed", warehouse: `${tarn.folder}/other` });
  await tarn.sql("CREATE DATABASE sales");
  await signIn("ana", "/data");
  await expect(page.getByText("Ask an admin to add you")).toBeVisible();
  await review(page, "explorer-start-empty");
  await signIn("admin", "/data");
  await expect(links).toContainText(["lakehouse", "other"]);
  await review(page, "explorer-start-full");
  await links.getByText("lakehouse").click();
  await expect(links).toHaveText(["default", "sales"]);
  await review(page, "explorer-catalog-full");
  await page.goto("/#/data?catalog=other");
  await expect(page.getByText("Tables live in databases")).toBeVisible();
  await review(page, "explorer-catalog-empty");
});

test("odd names are created, found and commented on by keyboard", async ({ page, tarn, signIn }) => {
  const { tree, item, tab, panel, heading } = parts(page);
  const { keyboard } = page;
  await signIn("admin", "/data?catalog=lakehouse");
  await page.getByRole("button", { name: "New database" }).press("Enter");
  const name = page.getByRole("textbox", { name: "Name" });
  await name.fill("DEFAULT");
  await keyboard.press("Enter");
  await expect(name).toHaveAccessibleDescription(/already exists/);
  await review(page, "new-database");
  await name.fill(ODD);
  await keyboard.press("Enter");
  await expect(heading).toHaveText(ODD);

  const long = "x".repeat(255);
  const table = `${quoted(ODD)}.__proto__`;
  await tarn.sql(
    `CREATE TABLE ${table} (\`a.b\` INT, ${quoted(ODD)} STRING, partition INT) PARTITIONED BY (partition)`,
    `INSERT INTO ${table} VALUES (1, '<i>', 2)`,
    `CREATE VIEW ${quoted(ODD)}.${long} AS SELECT 1 AS ${long}`,
  );
  await page.getByRole("button", { name: "Refresh" }).press("Enter");
  await expect(item("__proto__")).toBeVisible();
  await keyboard.press("Tab");
  await expect(tree).toBeFocused();
  for (const key of ["ArrowRight", "Enter", "ArrowRight"]) await keyboard.press(key);
  await expect(heading).toHaveText("__proto__");
  await expect(item("a.b int")).toHaveAttribute("aria-level", "4");
  for (const key of ["ArrowDown", "ArrowLeft", "ArrowLeft"]) await keyboard.press(key);
  await expect(item("__proto__")).toHaveAttribute("aria-expanded", "false");

  const comment = async (subject, text) => {
    const edit = page.getByRole("button", { name: `Edit the comment on ${subject}`, exact: true });
    await edit.press("Enter");
    await page.getByRole("textbox", { name: `Comment on ${subject}` }).fill(text);
    await keyboard.press("Enter");
    await expect(edit).toBeFocused();
  };
  const stored = (of) => tarn.api("GET", address(ODD, of).replace("/data", "/names/columns"));
  await comment("the table", `${COMMENT}\nSecond line`);
  await comment("a.b", COMMENT);
  await comment(ODD, "Gone soon");
  await comment(ODD, "");
  await expect(panel.getByText(COMMENT)).toBeVisible();
  expect(await stored("__proto__")).toMatchObject({
    comment: `${COMMENT}\nSecond line`,
    columns: [{ comment: COMMENT }, { comment: null }, { comment: null }],
  });
  await tab("Partitions");
  await expect(panel).toContainText("1 partition.");
  await tab("Preview");
  await expect(panel.getByRole("gridcell")).toHaveText(["1", "<i>", "2"]);
  await tab("Schema");

  await tree.press("x");
  await keyboard.press("Enter");
  await expect(heading).toHaveText(long);
  await comment("the view", "Wide");
  await comment(long, "One");
  expect(await stored(long)).toMatchObject({ comment: "Wide", columns: [{ comment: "One" }] });

  await page.getByRole("searchbox").fill('${x} "OURS');
  const results = page.getByRole("region", { name: "Search results" });
  await expect(results.getByRole("link")).toContainText(["__proto__", "a.b"]);
  await review(page, "search-odd");
  await results.getByRole("link").first().press("ArrowDown");
  await keyboard.press("Enter");
  await expect(panel.getByRole("mark")).toHaveText("a.b");

  // A failure keeps what was typed.
  await page.getByRole("button", { name: "Edit the comment on partition" }).press("Enter");
  await keyboard.type("Too late");
  await tarn.sql(`DROP TABLE ${table}`);
  await keyboard.press("Enter");
  await expect(panel.getByRole("textbox")).toHaveAccessibleDescription(/does not exist/);
  await expect(panel.getByRole("textbox")).toHaveValue("Too late");
});

test("a masked user sees their domain, and is refused calmly", async ({ page, tarn, signIn }) => {
  const { item, tab, panel } = parts(page);
  const who = { users: ["ana"] };
  const orders = { catalog: "lakehouse", database: "sales", table: "orders" };
  const rule = (columns) => [{ catalog: "*", databases: ["*"], tables: ["orders"], columns }];
  await tarn.addUser("ana");
  await tarn.apply({ kind: "Catalog", name: "other", type: "managed", warehouse: `${tarn.folder}/other` });
  await tarn.sql(
    ...SALES,
    "CREATE TABLE sales.order_costs (id INT)",
    "CREATE DATABASE other.archive",
    "CREATE TABLE other.archive.orders (id INT)",
  );
  await tarn.apply(
    { kind: "Domain", name: "analytics", catalogs: ["lakehouse"], members: who },
    { kind: "Domain", name: "finance", catalogs: ["other"], members: who },
    {
      kind: "AccessPolicy",
      name: "read",
      resources: rule(["*"]),
      allow: [{ ...who, permissions: ["select"] }],
    },
    {
      kind: "AccessPolicy",
      name: "no",
      resources: rule(["amount"]),
      deny: [{ ...who, permissions: ["select"] }],
    },
    {
      kind: "MaskingPolicy",
      name: "cards",
      resource: { ...orders, column: "card" },
      masks: [{ ...who, type: "show-last-4" }],
    },
  );
  await signIn("ana", address("sales", "orders"));
  await expect(page.getByRole("treeitem")).toHaveText(["lakehouse", "default", "sales", "orders"]);
  await expect(panel.getByRole("row")).toHaveCount(6);
  await expect(page.getByRole("button", { name: /Edit the comment|Upload/ })).toHaveCount(0);
  await tab("Preview");
  await expect(panel.getByRole("columnheader", { name: "card" })).toBeVisible();
  await expect(panel).not.toContainText(/4111|amount/);
  for (const name of ["Branches and tags", "Partitions", "Files", "Snapshots"]) {
    await tab(name);
    await expect(page.getByRole("tabpanel", { name })).toContainText("Your access does not cover this");
  }
  await expect(page.getByRole("alert")).toHaveCount(0);
  await review(page, "table-refused");

  const results = page.getByRole("region", { name: "Search results" });
  await page.getByRole("searchbox").fill("order");
  await expect(results.getByRole("link")).toContainText([
    "orderslakehouse.sales",
    "idlakehouse.sales.orders",
  ]);
  await expect(results.getByRole("status")).toHaveText("2 matches");
  await page.getByRole("searchbox").fill("euros");
  await expect(results).toContainText("Nothing found");
  await page.keyboard.press("Escape");

  await page.goto(`/#${address("sales", "order_costs")}`);
  await expect(page.getByRole("alert")).toContainText("does not exist");
  await expect(item("order_costs")).toHaveCount(0);
});

test("long lists are drawn in part, and failures stand in their place", async ({ page, tarn, signIn }) => {
  const { tree, item } = parts(page);
  await tarn.sql(...Array.from({ length: 120 }, (_, n) => `CREATE TABLE t${100 + n} (order_id INT)`));
  // The server has no catalog's API at this path.
  await tarn.apply({ kind: "Catalog", name: "far", type: "iceberg-rest", uri: `${tarn.url}/nothing` });
  await signIn("admin", address("default"));
  await expect(item("t100")).toHaveAttribute("aria-setsize", "120");
  await expect(item("t219")).toHaveCount(0);
  await tree.press("End");
  await expect(item("t219")).toBeInViewport();
  await tree.press("Home");
  await tree.press("ArrowRight");
  await expect(page.getByRole("treeitem", { name: /far.*Try again/ })).toBeVisible();

  await page.getByRole("button", { name: "Next page" }).click();
  await expect(page.getByText("51–100 of 120")).toBeVisible();
  await review(page, "explorer-long");
  await page.getByRole("textbox", { name: "Filter tables" }).fill("T21");
  await expect(page.getByRole("table").getByRole("link")).toHaveCount(10);

  await page.getByRole("searchbox").fill("order");
  const results = page.getByRole("region", { name: "Search results" });
  await expect(results.getByRole("status")).toHaveText("The best 100 of 120 matches");
  await results.getByText("1 catalog or table could not be read").click();
  await expect(results.getByRole("listitem").first()).toContainText("far:");
  await review(page, "search-full");

  await page.goto("/#/sql");
  await page.getByRole("searchbox", { name: "Filter tables" }).fill("t219");
  await expect(page.getByRole("treeitem")).toHaveText(["far", /Try again/, "lakehouse", "default", "t219"]);
});
