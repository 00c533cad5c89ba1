import { expect, test } from "./support/fixtures.ts";
import { review } from "./support/review.ts";
import { PASSWORD } from "./support/tarn.ts";

const MARKUP = "<img src=x onerror=alert(1)>";
/** Runs for hours, on one thread. */
const ENDLESS = "SELECT max(id * 2) FROM range(100000000000000)";

const listOf = (page) => page.getByRole("table", { name: "Queries" });
const rowOf = (page, text) => listOf(page).getByRole("row").filter({ hasText: text });
const statements = (page) => listOf(page).getByRole("link");
const fact = (page, name) => page.locator(`dt:text-is("${name}") + dd`);

async function choose(page, label, option) {
  await page.getByRole("combobox", { name: label }).click();
  await page.getByRole("option", { name: option }).click();
}

async function sendAsTrino(tarn, sql) {
  const headers = { Authorization: `Bearer ${tarn.adminToken}`, "X-Trino-Source": "dbt" };
  let reply = await (await fetch(`${tarn.url}/v1/statement`, { method: "POST", headers, body: sql })).json();
  for (let polls = 0; reply.nextUri && polls < 1000; polls++)
    reply = await (await fetch(reply.nextUri, { headers })).json();
  expect(reply.stats.state).toBe("FINISHED");
}

test("the history lists, filters and explains the statements of all protocols", async ({
  page,
  tarn,
  signIn,
}) => {
  await signIn("admin", "/history");
  await expect(page.getByText("No queries yet")).toBeVisible();
  await review(page, "history-empty");

  const submit = (sql, fields = {}) => tarn.api("POST", "/queries", { sql, waitSeconds: 60, ...fields });
  const report = `SELECT c.name, count(*) AS orders, sum(o.amount) AS total
FROM orders o JOIN (SELECT id, concat('customer-', id) AS name FROM range(40)) c ON o.id % 40 = c.id
WHERE o.region = 'r1'
GROUP BY c.name ORDER BY total DESC`;
  await tarn.sql(
    ...Array.from({ length: 50 }, (_, index) => `SELECT ${index} AS old`),
    "CREATE TABLE orders (id bigint, region string, amount decimal(10, 2)) PARTITIONED BY (region)",
    "INSERT INTO orders SELECT id, concat('r', id % 3), id / 7 FROM range(30000)",
  );
  await submit("SELECT 'for a page'", { client: "console-page" });
  await submit(`SELECT \`${MARKUP}\``);
  await sendAsTrino(tarn, "SELECT count(DISTINCT region) FROM lakehouse.default.orders");
  await submit(report, { client: "console" });

  // They arrive without a reload.
  await expect(statements(page).first()).toContainText("SELECT c.name");
  await expect(statements(page)).toHaveCount(50);
  await expect(rowOf(page, "SELECT c.name").getByRole("cell")).toContainText([
    "Succeeded",
    "admin",
    "40",
    "1 file",
    "2 files",
  ]);
  await expect(rowOf(page, "INSERT")).toContainText("30,000affected");
  await expect(rowOf(page, "DISTINCT")).toContainText("admin · Trino · dbt");
  await page.getByRole("button", { name: "Load more" }).click();
  await expect(statements(page)).toHaveCount(55);
  await expect(rowOf(page, "for a page")).toHaveCount(0);
  await page.getByRole("checkbox", { name: "Include background queries" }).check();
  await expect(rowOf(page, "for a page")).toHaveCount(1);

  await page.getByRole("textbox", { name: "Search statements" }).fill("r");
  await expect(statements(page)).toHaveCount(6);
  await review(page, "history-full");
  await choose(page, "State", "Failed");
  await expect(statements(page)).toHaveText([`SELECT \`${MARKUP}\``]);
  await statements(page).click();
  await expect(page.getByRole("alert")).toContainText(MARKUP);
  await expect(page.getByText("There is no plan to show")).toBeVisible();
  await review(page, "query-failed");
  await page.getByRole("main").getByRole("link", { name: "Query history" }).click();
  await expect(page.getByRole("combobox", { name: "State" })).toHaveValue("Failed");

  await page.getByRole("textbox", { name: "Search statements" }).fill("100%_'");
  await expect(page).toHaveURL(/text=100/);
  await page.getByRole("button", { name: "Clear the filters" }).click();
  await expect(page.getByRole("textbox", { name: "Search statements" })).toHaveValue("");
  await choose(page, "Protocol", "Trino");
  await expect(statements(page)).toHaveCount(1);
  await statements(page).click();
  await expect(fact(page, "Dialect")).toHaveText("Trino SQL");
  await expect(page.getByRole("region", { name: "Operators" })).toContainText("orders");
  await page.getByRole("tab", { name: "Result" }).click();
  await expect(page.getByText("The rows went straight to the client")).toBeVisible();

  await page.goto("/#/history?text=customer-");
  await expect(statements(page)).toHaveCount(1);
  await statements(page).press("Enter");
  await expect(page.getByRole("grid", { name: "Result" })).toHaveAttribute("aria-rowcount", "41");
  await expect(fact(page, "Skipped")).toHaveText(/^2 files, [\d.]+ KB$/);
  await page.getByRole("tab", { name: "Result" }).press("ArrowRight");
  const scan = page
    .getByRole("region", { name: "Operators" })
    .getByRole("listitem")
    .filter({ hasText: /^Scan.*orders/ });
  await expect(scan).toHaveText(/10,000 rows[\d.]+ m?s\d+%$/);
  await review(page, "query-plan");
  await page.getByRole("link", { name: "Open in the editor" }).press("Enter");
  await expect(page).toHaveURL(/#\/sql/);
  await expect(page.getByText("GROUP BY c.name ORDER BY total DESC")).toBeVisible();

  const long = await submit(`SELECT 1 /* ${"é".repeat(40_000)} */ WHERE false`);
  await page.goto(`/#/history/${long.id}`);
  await expect(page.getByText("Only the first 64 KiB of the statement are kept")).toBeVisible();
  await expect(page.getByRole("link", { name: "Open in the editor" })).toHaveCount(0);
});

test("users see and stop their own queries, and admins everyone's", async ({ page, tarn, signIn }) => {
  await tarn.addUser("ana");
  const { token } = await tarn.api("POST", "/sign-in", { user: "ana", password: PASSWORD });
  const asAna = (sql, waitSeconds) => tarn.api("POST", "/queries", { sql, waitSeconds }, token);
  const stateOf = async ({ id }) => (await tarn.api("GET", `/queries/${id}?waitSeconds=30`)).state;
  const admins = await tarn.api("POST", "/queries", { sql: "SELECT 'of the admin'", waitSeconds: 60 });
  const anas = await asAna("SELECT 'of ana'", 60);

  await signIn("ana", `/history/${admins.id}`);
  await expect(page.getByRole("alert")).toContainText(admins.id);
  await expect(page.getByText("of the admin")).toHaveCount(0);
  await page.goto("/#/history?user=admin");
  await expect(statements(page)).toHaveText(["SELECT 'of ana'"]);
  await expect(page.getByRole("textbox", { name: "User" })).toHaveCount(0);
  const first = await asAna(ENDLESS, 0);
  await rowOf(page, "Running").getByRole("button", { name: "Stop" }).press("Enter");
  await expect(page.getByRole("dialog")).toContainText(ENDLESS);
  await page.getByRole("button", { name: "Stop it" }).press("Enter");
  await expect(rowOf(page, ENDLESS)).toContainText("Cancelled");
  expect(await stateOf(first)).toBe("cancelled");

  await signIn("admin", "/history");
  await expect(statements(page)).toHaveCount(3);
  await page.getByRole("textbox", { name: "User" }).fill("ana");
  await expect(statements(page)).toHaveText([ENDLESS, "SELECT 'of ana'"]);
  await page.goto(`/#/history/${anas.id}`);
  await page.getByRole("tab", { name: "Result" }).click();
  await expect(page.getByText("Only the user who ran a query can see its rows")).toBeVisible();

  const second = await asAna(ENDLESS, 0);
  await page.goto(`/#/history/${second.id}`);
  await expect(page.getByRole("progressbar", { name: "Progress" })).toBeAttached();
  await review(page, "query-running");
  await page.getByRole("button", { name: "Stop" }).click();
  await page.getByRole("button", { name: "Stop it" }).click();
  await expect(fact(page, "State")).toHaveText("Cancelled");
  expect(await stateOf(second)).toBe("cancelled");
});
