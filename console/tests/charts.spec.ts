import { expect, test } from "./support/fixtures.ts";
import { cellsOf, showResult } from "./support/results.ts";
import { review } from "./support/review.ts";

async function choose(page, label, option) {
  await page.getByRole("combobox", { name: label }).press("ArrowDown");
  await page.getByRole("option", { name: option, exact: true }).click();
}

async function showChart(page, tarn, sql) {
  await showResult(page, tarn, sql);
  await page.getByRole("radio", { name: "Table" }).press("ArrowRight");
}

/** The share of the canvas that has a colour, as text and the grid's lines have not. */
function coloured(page) {
  return page.locator("canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let count = 0;
    for (let at = 0; at < data.length; at += 4)
      if (data[at + 3] > 20 && Math.abs(data[at] - data[at + 2]) > 50) count++;
    return (count * 4) / data.length;
  });
}

test("each kind of chart is drawn, with defaults from the types", async ({ page, tarn, signIn }) => {
  await signIn();
  await showChart(
    page,
    tarn,
    `SELECT date_add(DATE'2024-01-01', CAST(id DIV 3 AS int)) AS day,
       element_at(array('Europe', 'Americas', 'Asia'), CAST(id % 3 + 1 AS int)) AS region,
       CAST(4000 + id * 9 + id % 3 * 1500 + 700 * sin(id / 11) AS decimal(12, 2)) AS revenue, id * 7 % 50 + id AS orders
     FROM range(270) ORDER BY id`,
  );
  const chart = page.getByRole("img", { name: "chart of" });
  await expect(chart).toHaveAccessibleName(
    "line chart of revenue by day: 270 values in 3 series, from 270 rows",
  );
  await expect(page.getByRole("list", { name: "Legend" }).getByRole("listitem")).toHaveText([
    "Europe",
    "Americas",
    "Asia",
  ]);
  await expect.poll(() => coloured(page)).toBeGreaterThan(0.005);
  await review(page, "chart-full");

  const show = async (kind, name, least) => {
    await choose(page, "Type", kind);
    await expect(chart).toHaveAccessibleName(new RegExp(`^${kind.toLowerCase()} chart of ${name}`));
    await expect.poll(() => coloured(page)).toBeGreaterThan(least);
    if (process.env.TARN_SCREENSHOTS)
      await page.screenshot({ path: `${process.env.TARN_SCREENSHOTS}/chart-${kind}.png` });
  };
  await show("Area", "revenue by day", 0.05);
  await choose(page, "X axis", "orders");
  await show("Scatter", "revenue by orders", 0.005);
  await choose(page, "X axis", "region");
  await choose(page, "Series", "None");
  await choose(page, "Y axis", "orders");
  await page.keyboard.press("Escape");
  await choose(page, "Type", "Line");
  await choose(page, "Combine repeats", "Sum");
  await show("Bar", "sum of revenue, sum of orders by region: 6 values", 0.05);
  await show("Pie", "sum of revenue by region: 3 values", 0.1);

  await showChart(page, tarn, "SELECT 'a' AS name");
  await expect(page.getByText("A chart needs a column of numbers")).toBeVisible();
  await review(page, "chart-empty");
});

test("a chart adds up or leaves out nothing without saying so", async ({ page, tarn, signIn }) => {
  await signIn();
  await page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.drawn = new Set();
    CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
      window.drawn.add(text);
      fillText.call(this, text, ...rest);
    };
  });
  await page.reload();
  await showChart(
    page,
    tarn,
    `SELECT * FROM VALUES ('__proto__', 9007199254740993.01BD), ('__proto__', 0.01BD), (NULL, -5), ('NULL', 7), ('b', NULL)
       AS t(name, amount)`,
  );
  await choose(page, "Series", "None");
  await expect(page.getByText(/Values of name repeat.*1 value left out: NULL/)).toBeVisible();
  await page
    .getByRole("img", { name: "bar chart of amount by name: 4 values" })
    .hover({ position: { x: 190, y: 150 } });
  await expect
    .poll(() => page.evaluate(() => [...window.drawn]))
    .toEqual(expect.arrayContaining(["amount: 9007199254740993.01", "NULL", "'NULL'"]));

  await review(page, "chart-notice");
  await page.getByRole("switch", { name: "Show as a table" }).press("Space");
  const values = cellsOf(page.getByRole("grid", { name: "Values of the chart" }), 3);
  await expect(values).toHaveText(["9007199254740993.01", "0.01", "-5.00", "7.00", "NULL"]);
  await choose(page, "Combine repeats", "Minimum");
  await expect(values).toHaveText(["0.01", "-5.00", "7.00", "NULL"]);
  await choose(page, "Combine repeats", "Sum");
  await expect(values).toHaveText(["9007199254740993.02", "-5.00", "7.00", "NULL"]);
  await choose(page, "Type", "Pie");
  await expect(page.getByText("1 negative value left out")).toBeVisible();
  await expect(values).toHaveText(["9007199254740993.02", "7.00"]);

  await showChart(
    page,
    tarn,
    "SELECT concat('n', id) AS name, nullif(id, 0) AS x, id AS y FROM range(15) ORDER BY id",
  );
  await choose(page, "Type", "Pie");
  await expect(page.getByText("The 5 smallest slices are added up into one.")).toBeVisible();
  await choose(page, "Type", "Scatter");
  await choose(page, "X axis", "x");
  await choose(page, "Series", "name");
  await expect(
    page.getByText(/1 row left out: x is NULL.* 4 rows left out: only the first 10 series/),
  ).toBeVisible();
});
