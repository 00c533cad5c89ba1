import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { expect, test } from "./support/fixtures.ts";
import { cellsOf, showResult } from "./support/results.ts";
import { review } from "./support/review.ts";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const MARKUP = "<img src=x onerror=alert(1)>";
const gridOf = (page) => page.getByRole("grid", { name: "Result" });
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
const activeCell = async (grid) => grid.locator(`[id="${await grid.getAttribute("aria-activedescendant")}"]`);

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function download(page, format) {
  await page.getByRole("button", { name: "Download" }).click();
  const started = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: format }).click();
  return (await started).path();
}

// Five values of each type, the second and the fourth of which are equal. Text or a double would misorder them.
const SORTED = {
  spark: {
    bigint: ["9007199254740993", "9007199254740992", "-10", "9007199254740992", "99"],
    "decimal(38,20)": [
      "1.00000000000000000002",
      "1.00000000000000000001",
      "-0.5",
      "1.00000000000000000001",
      "-0.25",
    ],
    double: ["NaN", "Infinity", "-Infinity", "Infinity", "1e-300"],
    float: ["1e10", "9.5", "-2", "9.5", "NaN"],
    date: ["+12345-01-01", "2024-01-31", "-0044-03-15", "2024-01-31", "-0100-01-01"],
    timestamp_ntz: [
      "+12345-01-01",
      "2024-01-31 00:00:00.000001",
      "-0044-03-15",
      "2024-01-31 00:00:00.000001",
      "2024-01-31",
    ],
    // New York's clocks went back at 06:00.
    timestamp: [
      "2024-11-03 06:10:00Z",
      "2024-11-03 05:50:00Z",
      "1800-01-01 00:00:00Z",
      "2024-11-03 05:50:00Z",
      "2024-11-03 06:50:00Z",
    ],
    boolean: ["true", "false", "true", "false", "false"],
    string: ["😀", "～", "a", "～", "B"],
    "interval hour to second": ["100:00:00", "9:00:00.5", "-20:00:00", "9:00:00.5", "9:00:00.25"],
    "interval year to month": ["10-0", "1-10", "-1-2", "1-10", "1-2"],
  },
  trino: {
    integer: ["10", "9", "-1", "9", "-2"],
    real: ["1e10", "9.5", "-2", "9.5", "1e-5"],
    "time(3)": ["10:00:00", "09:00:00.5", "09:00:00", "09:00:00.5", "09:00:00.25"],
    "timestamp(3) with time zone": [
      "2024-01-01 09:00:00 Asia/Tokyo",
      "2024-01-01 01:00:00 UTC",
      "2024-01-01 00:30:00 UTC",
      "2024-01-01 01:00:00 UTC",
      "1999-01-01 00:00:00 UTC",
    ],
  },
};

test("the grid sorts each type as ORDER BY does, by keyboard", async ({ page, tarn, signIn }) => {
  await signIn();
  for (const [dialect, types] of Object.entries(SORTED)) {
    const lists = Object.entries(types).map(([type, values]) =>
      ["NULL", ...values.map((value) => `'${value}'`)].map((value) => `CAST(${value} AS ${type})`),
    );
    const rows = lists[0].map((_, row) => `(${row}, ${lists.map((list) => list[row])})`);
    const from = `FROM (VALUES ${rows}) AS t(n, ${lists.map((_, index) => `c${index}`)})`;
    const fields = { dialect, session: { timeZone: "America/New_York" } };
    const orderedBy = async (order) => {
      const sql = `SELECT n ${from} ORDER BY ${order} NULLS LAST, n`;
      const { id } = await tarn.api("POST", "/queries", { sql, waitSeconds: 60, ...fields });
      return (await tarn.api("GET", `/queries/${id}/results`)).rows.map(String);
    };
    await page.setViewportSize({ width: 2400, height: 800 });
    await showResult(page, tarn, `SELECT * ${from} ORDER BY n`, fields);
    const grid = gridOf(page);
    await grid.focus();
    for (const [index, type] of Object.keys(types).entries()) {
      await press(page, "ArrowRight", "Enter");
      await expect(await activeCell(grid), type).toHaveAttribute("aria-sort", "ascending");
      await expect(cellsOf(grid, 1), type).toHaveText(await orderedBy(`c${index}`));
      await press(page, "Enter");
      await expect(cellsOf(grid, 1), type).toHaveText(await orderedBy(`c${index} DESC`));
    }
    await page.getByRole("button", { name: "Original order" }).press("Enter");
    await expect(cellsOf(grid, 1)).toHaveText(["0", "1", "2", "3", "4", "5"]);
    await expect(grid).toBeFocused();
  }
});

test("values stay exact, and stay text, in the grid, the clipboard and the downloads", async ({
  page,
  tarn,
  signIn,
}) => {
  await signIn();
  await showResult(
    page,
    tarn,
    `SELECT * FROM VALUES
      (9223372036854775807, '=1+1', -12345678901234567890.123456789BD, named_struct('id', 9007199254740993, 'tags', array('a,"b"', ']'))),
      (-1, NULL, 0.1BD, NULL),
      (2, 'NULL', NULL, NULL),
      (3, '', NULL, NULL),
      (4, 'two\\nlines', NULL, NULL),
      (5, '${MARKUP}', NULL, NULL)
      AS t(id, \`@note\`, amount, \`${MARKUP}\`)`,
  );
  const grid = gridOf(page);
  await expect(grid.getByRole("columnheader").nth(4)).toContainText(
    `${MARKUP}struct<id:bigint,tags:array<string>>`,
  );
  await expect(cellsOf(grid, 1).first()).toHaveText("9223372036854775807");
  await expect(cellsOf(grid, 1).first()).toHaveCSS("text-align", "right");
  await expect(cellsOf(grid, 2)).toHaveText(["=1+1", "NULL", "NULL", "", "two↵lines", MARKUP]);
  await expect(cellsOf(grid, 2).nth(1)).toHaveAccessibleName("NULL, no value");
  await expect(cellsOf(grid, 2).nth(2)).toHaveAccessibleName("NULL");

  await grid.focus();
  await press(page, "End", "Enter");
  await expect(page.getByText("This type cannot be sorted here")).toBeVisible();
  await press(page, "ArrowDown", "Enter");
  const dialog = page.getByRole("dialog", { name: MARKUP });
  await dialog.getByRole("button", { name: "Copy" }).press("Enter");
  await expect
    .poll(() => clipboard(page))
    .toBe('{\n  "id": 9007199254740993,\n  "tags": [\n    "a,\\"b\\"",\n    "]"\n  ]\n}');
  await review(page, "value-full");
  await dialog.getByRole("button", { name: "Close" }).press("Enter");
  await expect(grid).toBeFocused();

  await press(
    page,
    "Home",
    "Shift+ArrowRight",
    "Shift+ArrowRight",
    "Shift+PageDown",
    "Shift+ArrowUp",
    "Control+c",
  );
  await expect(page.getByText("Copied 5 rows × 3 columns")).toBeVisible();
  expect((await clipboard(page)).split("\n")).toEqual([
    "9223372036854775807\t'=1+1\t-12345678901234567890.123456789",
    "-1\t\t0.100000000",
    "2\tNULL\t",
    '3\t""\t',
    '4\t"two',
    'lines"\t',
  ]);
  await review(page, "result-full");

  await cellsOf(grid, 2).nth(2).hover();
  await page.mouse.down();
  await cellsOf(grid, 1).nth(1).hover();
  await page.mouse.up();
  await page.getByRole("button", { name: "Copy with column names" }).click();
  await expect.poll(() => clipboard(page)).toBe("id\t'@note\n-1\t\n2\tNULL");

  const header = grid.getByRole("columnheader", { name: "@note" });
  const { x, y, width } = await header.boundingBox();
  await page.mouse.move(x + width - 3, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + width + 47, y + 10);
  await page.mouse.up();
  await expect(header).toHaveCSS("width", `${width + 50}px`);
  await expect(header).not.toHaveAttribute("aria-sort");
  await press(page, "Shift+ArrowLeft");
  await expect(header).toHaveCSS("width", `${width + 26}px`);

  const csv = readFileSync(await download(page, "CSV"), "utf8")
    .replace(/^\uFEFF/, "")
    .split(/\r?\n/);
  expect(csv.slice(0, 5)).toEqual([
    `id,"'@note",amount,${MARKUP}`,
    expect.stringContaining(
      `9223372036854775807,"'=1+1",-12345678901234567890.123456789,"{""id"":9007199254740993,`,
    ),
    "-1,,0.100000000,",
    "2,NULL,,",
    '3,"",,',
  ]);
  const script = `import sys, pyarrow.parquet as pq
table = pq.read_table(sys.argv[1])
print(table.num_rows, *table.to_pylist()[0].values(), table["@note"].to_pylist()[1:4], sep="|", end="")`;
  const parquet = execFileSync("python3", ["-c", script, await download(page, "Parquet")], {
    encoding: "utf8",
  });
  expect(parquet.split("|")).toEqual([
    "6",
    "9223372036854775807",
    "=1+1",
    "-12345678901234567890.123456789",
    `{'id': 9007199254740993, 'tags': ['a,"b"', ']']}`,
    "[None, 'NULL', '']",
  ]);

  await showResult(page, tarn, "SELECT 1 AS id, 'a' AS name WHERE false");
  await expect(page.getByText("No rows", { exact: true })).toBeVisible();
  await review(page, "result-empty");
});

test("large results are drawn in part, and held in part only with a notice", async ({
  page,
  tarn,
  signIn,
}) => {
  await signIn();
  const grid = gridOf(page);
  await showResult(page, tarn, "SELECT id FROM range(200001) ORDER BY id");
  await expect(page.getByText("Only the first 200,000 of 200,001 rows are here")).toBeVisible();
  await expect(grid).toHaveAttribute("aria-rowcount", "200001");
  await grid.focus();
  await press(page, "Control+End");
  await expect(await activeCell(grid)).toHaveText("199999");
  await expect(await activeCell(grid)).toBeInViewport({ ratio: 1 });
  expect(await grid.getByRole("row").count()).toBeLessThan(60);
  await grid.evaluate((scroller) => scroller.scrollTo(0, scroller.scrollHeight / 2));
  await expect(grid.locator('[aria-rowindex="100005"]')).toHaveText("100004100003");
  await press(page, "Control+Home", "ArrowUp", "Enter", "Enter");
  await expect(page.getByText("Only the first 200,000 rows are sorted by id, descending")).toBeVisible();
  await expect(cellsOf(grid, 1).first()).toHaveText("199999");
  expect(
    readFileSync(await download(page, "CSV"), "utf8")
      .trim()
      .split(/\r?\n/)
      .slice(-1),
  ).toEqual(["200000"]);
  await page.getByText("Chart", { exact: true }).click();
  await expect(page.getByRole("img", { name: "from only the first 200,000 rows" })).toBeVisible();
  await expect(page.getByText("190,000 rows left out: a chart has at most 10,000 points.")).toBeVisible();

  await showResult(page, tarn, "SELECT repeat('x', 1000000) AS long FROM range(90)");
  await expect(page.getByText(/Only the first \d\d of 90 rows are here/)).toBeVisible();

  const columns = Array.from({ length: 500 }, (_, index) => `id * 1000 + ${index} AS c${index}`);
  await showResult(page, tarn, `SELECT ${columns} FROM range(100) ORDER BY id`);
  await expect(grid).toHaveAttribute("aria-rowcount", "101");
  await grid.focus();
  await press(page, "Control+End");
  await expect(await activeCell(grid)).toHaveText("99499");
  await expect(await activeCell(grid)).toHaveAttribute("aria-colindex", "501");
  await expect(await activeCell(grid)).toBeInViewport({ ratio: 0.99 });
  await expect(grid.getByRole("columnheader", { name: "c499" })).toBeInViewport();
  await expect(grid.getByRole("rowheader", { name: "100" })).toBeInViewport();
  expect(await grid.getByRole("columnheader").count()).toBeLessThan(30);
});

test("a result that breaks off, or is gone, says so", async ({ page, tarn, signIn }) => {
  await signIn();
  const laterPages = /pageToken=/;
  await page.route(laterPages, (route) =>
    route.fulfill({ status: 429, json: { error: { code: "LIMIT_EXCEEDED", message: "Too busy." } } }),
  );
  await showResult(page, tarn, "SELECT id FROM range(1500)");
  await expect(page.getByText(/Only the first 1,000 of 1,500 rows are here.*Too busy/)).toBeVisible();
  await page.unroute(laterPages);
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByText("1,500 rows", { exact: true })).toBeVisible();

  await tarn.stop();
  await tarn.start();
  await page.getByRole("button", { name: "Download" }).click();
  await page.getByRole("menuitem", { name: "CSV" }).click();
  await expect(page.getByRole("alert")).toContainText("does not have its result");
  await page.reload();
  await expect(page.getByText("The result is no longer kept")).toBeVisible();
});
