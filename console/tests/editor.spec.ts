import { statementAt, statementRanges } from "../src/features/editor/code/tokens.ts";
import { Editor } from "./support/editor.ts";
import { expect, test } from "./support/fixtures.ts";
import { review } from "./support/review.ts";

const ENDLESS = "SELECT sum(id % 7) FROM range(1000000000000)";

const REPORT = `-- Revenue by region, for the weekly review
USE sales;

CREATE TEMPORARY VIEW paid AS
SELECT * FROM orders WHERE status <> 'open; unpaid';

UPDATE orders SET status = 'paid' WHERE id < 3;

SELECT region, count(*) AS orders, sum(amount) AS revenue
FROM paid
GROUP BY region
ORDER BY revenue DESC;`;

function addSales(tarn) {
  return tarn.sql(
    "CREATE DATABASE sales",
    `CREATE TABLE sales.orders AS SELECT id, element_at(array('EU', 'US', 'APAC'), int(id % 3) + 1) AS region,
       CAST(id * 1.25 AS DECIMAL(12, 2)) AS amount, 'sent' AS status FROM range(300)`,
    "CREATE TABLE sales.`odd <img src=x>` (`unit price` INT, `select` INT, rebate INT)",
  );
}

async function submitted(tarn) {
  const { items } = await tarn.api("GET", "/queries");
  return items.filter(({ client }) => client === "console").reverse();
}

test("a script runs in one session, with a result for each statement", async ({ page, tarn, signIn }) => {
  await addSales(tarn);
  for (const path of ["finance/Monthly close", "finance/Refunds", "/Table sizes"]) {
    const [folder, name] = path.split("/");
    await tarn.api("POST", "/worksheets", { name, folder, sql: "SELECT 1" });
  }
  await signIn("admin", "/sql");
  const editor = new Editor(page);
  await expect(editor.code).toBeFocused();
  await expect(editor.list.getByRole("link")).toHaveCount(3);
  await review(page, "editor-empty");

  await editor.runAll(REPORT);
  await expect(editor.tabs).toHaveText([
    /USE Done/,
    /VIEW Done/,
    /UPDATE 3 rows affected/,
    /SELECT 3 rows · \d/,
  ]);
  await expect(editor.cells.nth(2)).toHaveText("18812.50");
  await expect(page.getByRole("combobox", { name: "Database" })).toHaveValue("sales");
  await page.getByRole("treeitem", { name: "sales" }).click();
  await page.getByRole("treeitem", { name: "orders" }).click();
  await editor.expectSaved();
  await review(page, "editor-full");

  await test.step("results, the session and the chart outlast other worksheets and pages", async () => {
    await editor.results.getByText("Chart", { exact: true }).click();
    await editor.list.getByRole("link", { name: "Refunds" }).click();
    await editor.expectText("SELECT 1");
    await expect(editor.tabs).toHaveCount(0);
    await page.goBack();
    await editor.results.getByRole("link", { name: "Show in history" }).click();
    await expect(page).toHaveURL(new RegExp(`/history/${(await submitted(tarn))[3].id}`));
    await expect(editor.code).toBeHidden();
    await page.getByRole("link", { name: "SQL editor" }).click();
    await page.getByRole("treeitem", { name: "sales" }).click();
    await expect(page.getByRole("treeitem", { name: "orders" })).toBeVisible();
    await expect(editor.tabs).toHaveCount(4);
    await expect(editor.results.getByRole("radio", { name: "Chart" })).toBeChecked();
    await editor.runAll("SELECT count(*) FROM paid");
    await expect(editor.cells).toHaveText(["300"]);
    await editor.choose("Start a new session");
    await page.getByRole("button", { name: "Run", exact: true }).click();
    await expect(editor.results.getByRole("alert")).toContainText("TABLE_NOT_FOUND");
  });

  await test.step("the statement at the cursor, and the selection", async () => {
    await editor.write("SELECT 'ä😀;' AS a; -- first\n\n-- second\nSELECT 20 + 3");
    for (const [keys, value] of [
      [[], "23"],
      [["ArrowUp", "ArrowUp"], "ä😀;"],
      [["ArrowDown"], "23"],
      [["ControlOrMeta+Home", "End"], "ä😀;"],
      [["ControlOrMeta+End", "Home", ...Array(9).fill("Shift+ArrowRight")], "20"],
    ]) {
      for (const key of [...keys, "ControlOrMeta+Enter"]) await page.keyboard.press(key);
      await expect(editor.cells).toHaveText([value]);
    }
    await editor.write("SELECT 'this'\n; SELECT 'next'");
    for (const key of ["Home", "ControlOrMeta+Enter"]) await page.keyboard.press(key);
    await expect(editor.cells).toHaveText(["this"]);
    await editor.runAll("-- nothing");
    await expect(editor.results).toContainText("There is no statement to run.");
  });

  await test.step("a failure ends the script, and is underlined where it is", async () => {
    await editor.runAll(
      "CREATE TABLE `né😀` (a INT);\nSELECT '😀😀é', o.regoin FROM orders o;\nDROP TABLE orders",
    );
    await expect(editor.tabs).toHaveText([/Done/, /Failed/, /Not run/]);
    const underlined = editor.code.locator(".cm-lintRange-error");
    await expect.poll(async () => (await underlined.allTextContents()).join("")).toBe("o.regoin");
    await expect(page.getByRole("treeitem", { name: "né😀" })).toBeVisible();
    await page.keyboard.press("ControlOrMeta+Home");
    await page.keyboard.insertText("-- 😀 moved\n");
    expect((await underlined.allTextContents()).join("")).toBe("o.regoin");
    await page.keyboard.press("F8");
    await expect(page.locator(".cm-tooltip-lint")).toContainText("regoin");
    await review(page, "editor-error");
    await editor.results.getByRole("button", { name: "Show in the editor" }).click();
    await page.keyboard.insertText("^");
    await expect(editor.code).toContainText("^o.regoin");
    expect(await tarn.sql("SELECT count(*) FROM sales.orders")).toEqual([[300]]);
  });

  await test.step("the dialect decides what a quote and a backslash mean, and is kept", async () => {
    await page.getByRole("combobox", { name: "Dialect" }).click();
    await page.getByRole("option", { name: "Trino SQL" }).click();
    await editor.runAll(`SELECT 'a\\'; SELECT max("id") / 2 FROM orders`);
    await expect(editor.tabs).toHaveCount(2);
    await expect(editor.cells).toHaveText(["149"]);
    await expect(editor.code.getByText("'a\\'", { exact: true })).toBeVisible();
    await editor.expectSaved();
    await page.reload();
    await expect(page.getByRole("combobox", { name: "Dialect" })).toHaveValue("Trino SQL");
    await expect(page.getByRole("combobox", { name: "Database" })).toHaveValue("sales");
  });

  await test.step("a link starts a worksheet, and runs nothing", async () => {
    const before = await submitted(tarn);
    await page.goto(`/#/history/${before[2].id}`);
    await page.getByRole("link", { name: "Open in the editor" }).click();
    await editor.expectText(before[2].sql);
    await editor.expectSaved();
    await page.reload();
    await expect(editor.list.getByRole("link", { name: "Query of" })).toHaveCount(1);
    expect(await submitted(tarn)).toHaveLength(before.length);
  });
});

test("a member completes and inserts the names that they may see, by keyboard", async ({
  page,
  tarn,
  signIn,
}) => {
  await addSales(tarn);
  await tarn.sql("CREATE DATABASE salaries", "CREATE TABLE salaries.staff (pay INT)");
  await tarn.addUser("ana");
  await tarn.apply(
    { kind: "Domain", name: "team", catalogs: ["lakehouse"], members: { users: ["ana"] } },
    {
      kind: "AccessPolicy",
      name: "sales",
      resources: [{ catalog: "lakehouse", databases: ["sales"], tables: ["*"], columns: ["*"] }],
      allow: [{ users: ["ana"], permissions: ["select"] }],
    },
  );
  await signIn("ana", "/sql");
  const editor = new Editor(page);
  const { keyboard } = page;
  const offered = page.getByRole("listbox", { name: "Completions" }).locator(".cm-completionLabel");
  /** The cursor is at the bar. */
  const offer = async (sql, names) => {
    const [before, after] = sql.split("|");
    await editor.write(before + after);
    for (let left = after.length; left > 0; left--) await keyboard.press("ArrowLeft");
    await keyboard.press("Control+Space");
    await expect(offered, sql).toHaveText(names);
  };
  // The list ignores keys in its first moment.
  const accept = async (sql) => {
    await page.getByRole("option", { selected: true }).click();
    await editor.expectText(sql);
  };

  await offer("SELECT * FROM lake|", ["lakehouse"]);
  await offer("SELECT * FROM lakehouse.sal|", ["sales"]);
  await offer("SELECT * FROM sales.|", ["odd <img src=x>", "orders"]);
  await accept("SELECT * FROM sales.`odd <img src=x>`");
  await offer("SELECT `|` FROM salaries.staff s, sales.orders o", [
    "amount",
    "id",
    "region",
    "status",
    "o",
    "s",
  ]);
  const both = "FROM sales.orders AS o JOIN sales.`odd <img src=x>` x ON true";
  await offer(`SELECT o.| ${both}`, ["amount", "id", "region", "status"]);
  await review(page, "editor-completion");
  await offer(`SELECT x.s| ${both}`, ["select"]);
  await accept(`SELECT x.\`select\` ${both}`);
  await offer(`SELECT \`un|\` ${both}`, ["unit price"]);
  await accept(`SELECT \`unit price\` ${both}`);
  await offer("WITH w AS (SELECT id, max(amount) top FROM sales.orders) SELECT w.| FROM w", ["id", "top"]);
  await offer("SELECT 1 FROM (SELECT * FROM sales.orders) q, sales.orders WHERE q.re|", ["region"]);
  await offer("SELECT s.snapshot_| FROM sales.orders.snapshots s", ["snapshot_id"]);
  await offer("SELECT date_tr|", ["date_trunc"]);

  await editor.runAll("USE sales; CREATE TEMPORARY VIEW v AS SELECT 1 AS `one of`; DELETE FROM orders");
  await expect(editor.tabs).toHaveText([/Done/, /Done/, /Failed/]);
  await expect(editor.results).toContainText("PERMISSION_DENIED");
  await offer("SELECT v.| FROM v", ["one of"]);

  await test.step("typing offers names, and Enter after a whole word starts a line", async () => {
    await editor.write("SELECT 1 FROM ");
    await keyboard.type("orders");
    await expect(offered).toHaveText(["orders"]);
    await keyboard.press("Enter");
    await keyboard.type("WHERE amou");
    await expect(offered).toHaveText(["amount"]);
    await expect(async () => {
      await keyboard.press("Tab");
      await expect(editor.code).toContainText("WHERE amount", { timeout: 500 });
    }).toPass({ timeout: 30_000 });
    await keyboard.press("ControlOrMeta+/");
    await expect(editor.code.locator(".cm-line")).toHaveText(["SELECT 1 FROM orders", /-- WHERE amount/]);
    await keyboard.press("ControlOrMeta+f");
    await expect(page.getByRole("textbox", { name: "Find" })).toBeFocused();
    await keyboard.type("orders");
    await review(page, "editor-search");
    await keyboard.press("Escape");
    await expect(editor.code).toBeFocused();
  });

  await test.step("Tab indents, but passes through, and leaves after Escape", async () => {
    await editor.write("SELECT 1");
    await keyboard.press("Home");
    await keyboard.press("Tab");
    expect(await editor.code.textContent()).toBe("  SELECT 1");
    await keyboard.press("Escape");
    await keyboard.press("Tab");
    await expect(page.getByRole("separator", { name: "Resize the results" })).toBeFocused();
    await keyboard.press("Shift+Tab");
    await expect(editor.code).toBeFocused();
    await keyboard.press("Shift+Tab");
    await expect(page.getByRole("button", { name: "More actions" })).toBeFocused();
    expect(await editor.code.textContent()).toBe("  SELECT 1");
  });

  await test.step("the explorer inserts a name in the dialect's quotes", async () => {
    await page.getByRole("combobox", { name: "Dialect" }).press("ArrowDown");
    await page.getByRole("option", { name: "Trino SQL" }).click();
    await editor.write("SELECT count(*) FROM");
    await page.getByRole("treeitem", { name: "sales" }).click();
    await page.getByRole("treeitem", { name: "odd <img src=x>" }).click();
    await keyboard.press("Enter");
    await editor.expectText('SELECT count(*) FROM lakehouse.sales."odd <img src=x>"');
    await keyboard.press("ControlOrMeta+Enter");
    await expect(editor.cells).toHaveText(["0"]);
  });
});

test("a statement can be stopped, and is never sent twice", async ({ page, tarn, signIn }) => {
  await tarn.sql("CREATE TABLE t (n INT)");
  await signIn("admin", "/sql");
  const editor = new Editor(page);
  const progress = editor.results.getByRole("status").filter({ hasText: "Running" });

  await editor.runAll(`${ENDLESS}; INSERT INTO t VALUES (0)`);
  await expect(progress).toBeVisible();
  await editor.results.getByRole("button", { name: "Stop" }).click();
  await expect(editor.tabs).toHaveText([/Stopped/, /Not run/]);

  await test.step("one that is lost from sight is followed again", async () => {
    const following = /\/queries\/[^/]+$/;
    await page.route("**/api/v1/queries", async (route) => {
      // However quick it is, it is not seen to end.
      const json = { ...(await (await route.fetch()).json()), state: "running" };
      await route.fulfill({ status: 201, json });
    });
    await page.route(following, (route) => route.abort());
    await editor.runAll("INSERT INTO t VALUES (1); INSERT INTO t VALUES (2)");
    await expect(editor.tabs).toHaveText([/Contact lost/, /Waiting/]);
    await expect(editor.results).toContainText("The outcome is unknown for now");
    await page.unrouteAll({ behavior: "wait" });
    await expect(editor.tabs).toHaveText([/1 row affected/, /1 row affected/]);
  });

  await test.step("one whose submission has no reply stays unknown", async () => {
    await page.route("**/api/v1/queries", async (route) => {
      await route.fetch();
      await route.abort();
    });
    await editor.runAll("INSERT INTO t VALUES (3); INSERT INTO t VALUES (4)");
    await expect(editor.tabs).toHaveText([/Outcome unknown/, /Not run/]);
    await review(page, "editor-unknown");
    await page.unrouteAll({ behavior: "wait" });
    await expect.poll(() => tarn.sql("SELECT n FROM t ORDER BY n")).toEqual([[1], [2], [3]]);
  });

  await test.step("one that a restart ends is shown as failed", async () => {
    await editor.runAll(ENDLESS);
    await expect(progress).toBeVisible();
    await tarn.stop();
    await tarn.start();
    await expect(editor.tabs).toHaveText([/Failed/]);
    await expect(editor.results).toContainText("SERVER_UNAVAILABLE");
  });

  expect((await submitted(tarn)).map(({ state }) => state)).toEqual([
    "cancelled",
    ...Array(3).fill("succeeded"),
    "failed",
  ]);
});

test("one gesture runs a statement once, and changes no worksheet", async ({ page, tarn, signIn }) => {
  await tarn.sql("CREATE TABLE t (n INT)");
  const sheet = await tarn.api("POST", "/worksheets", { name: "Add", sql: "INSERT INTO t VALUES (1)" });
  await signIn("admin", `/sql/${sheet.id}`);
  const editor = new Editor(page);
  const { keyboard, mouse } = page;
  const button = (name) => page.getByRole("button", { name, exact: true });
  const stop = button("Stop, and skip the rest");
  let runs = 0;
  /** The gesture's second half comes once the statement has ended. */
  const expectOneRun = async (first, second) => {
    await first();
    await expect.poll(() => submitted(tarn)).toHaveLength(++runs);
    await expect(stop).toBeDisabled();
    await second();
    await expect(stop).toBeDisabled();
    expect(await submitted(tarn)).toHaveLength(runs);
  };

  await expect(editor.code).toBeFocused();
  const enter = () => keyboard.down("Enter");
  await keyboard.down("ControlOrMeta");
  await expectOneRun(enter, enter);
  await keyboard.up("Enter");
  await keyboard.up("ControlOrMeta");
  for (const name of ["Run", "Run all"]) {
    await button(name).focus();
    await expectOneRun(enter, enter);
    await keyboard.up("Enter");
    await expectOneRun(
      () => button(name).click(),
      () => mouse.down({ clickCount: 2 }).then(() => mouse.up({ clickCount: 2 })),
    );
  }
  await expectOneRun(
    () => button("Run").click(),
    () => stop.click({ force: true }),
  );
  expect(await tarn.sql("SELECT count(*) FROM t")).toEqual([[6]]);
  await editor.expectSaved();
  expect(await tarn.api("GET", `/worksheets/${sheet.id}`)).toEqual(sheet);

  await editor.runAll(ENDLESS);
  await expect(editor.tabs).toHaveText([/Running/]);
  await stop.click();
  await expect(editor.tabs).toHaveText([/Stopped/]);
});

test("a statement whose server is killed stays unknown, and ends its script", async ({
  page,
  tarn,
  signIn,
}) => {
  await tarn.sql("CREATE TABLE t (n BIGINT)");
  await signIn("admin", "/sql");
  const editor = new Editor(page);
  const script = `INSERT INTO t ${ENDLESS}; INSERT INTO t VALUES (1)`;
  await editor.runAll(script);
  await expect(editor.results.getByRole("status").filter({ hasText: "Running" })).toBeVisible();
  await tarn.stop("SIGKILL");
  await expect(editor.tabs).toHaveText([/Contact lost/, /Waiting/]);
  await tarn.start();
  // The server gives the query up once its lease has run out.
  await expect(editor.tabs).toHaveText([/Outcome unknown/, /Not run/], { timeout: 60_000 });
  await editor.expectText(script);
  await editor.expectSaved();
  await editor.runAll("SELECT count(*) FROM t");
  await expect(editor.cells).toHaveText(["0"]);
  const inserts = (await submitted(tarn)).filter(({ sql }) => sql.startsWith("INSERT"));
  // The history may not have been written before the kill.
  expect([[], ["COMMIT_UNKNOWN"]]).toContainEqual(inserts.map(({ error }) => error?.code));
});

test("the bar marks the statement that the server would run, wherever the cursor is", async ({ tarn }) => {
  const scripts = [
    "a\n; b \n\n ; -- note\nc -- ;\n;\n\n-- next\nd;;\n\n e ",
    "a r'\\'; b or'\\'; c'; d",
    "a /* /* */; b */; c /* /*+ */; d",
    "a e'\\'; b'; c -- \\\n; d; `;`; \"\\\"; e\"; f",
  ];
  for (const dialect of ["spark", "trino", "postgres"] as const) {
    for (const sql of scripts) {
      const { statements } = await tarn.api("POST", "/split", { sql, dialect });
      const starts = (ranges) => [...`${sql} `].map((_, cursor) => statementAt(sql, ranges, cursor).from);
      expect(
        starts(statements.map(({ start, end }) => ({ from: start, to: end }))),
        `${dialect}: ${sql}`,
      ).toEqual(starts(statementRanges(sql, dialect)));
    }
  }
});
