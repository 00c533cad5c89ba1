import {
  addNames,
  button,
  choose,
  combobox,
  expectRefusal,
  ODD_NAME,
  save,
  stored,
  textbox,
} from "./support/admin.ts";
import { expect, test } from "./support/fixtures.ts";
import { review } from "./support/review.ts";

test("policies are written, and tried as a user", async ({ page, tarn, signIn }) => {
  await tarn.apply(
    { kind: "Group", name: "analysts" },
    { kind: "Group", name: "fraud" },
    { kind: "User", name: "ana", groups: ["analysts"] },
    { kind: "User", name: "bo" },
    { kind: "Domain", name: "analytics-team", catalogs: ["lakehouse"], members: { groups: ["analysts"] } },
  );
  await tarn.sql(
    "CREATE DATABASE sales",
    "CREATE TABLE sales.orders (id BIGINT, region STRING, card STRING, margin INT)",
    "INSERT INTO sales.orders VALUES (9007199254740993, 'EU', '4111-2222', 7), (2, 'US', '5500-3333', 8)",
  );
  const group = (name) => page.getByRole("group", { name, exact: true });
  await signIn("admin", "/admin/security");
  await expect(page.getByText("No access policies yet")).toBeVisible();
  await review(page, "security-empty");

  await page.getByRole("link", { name: "New access policy" }).click();
  await textbox(page, "Name").fill("sales_access");
  await review(page, "access-empty");
  await choose(page, combobox(page, "Catalog"), "lakehouse");
  await choose(page, combobox(page, "Databases"), "sales");
  await addNames(combobox(page, "Tables"), "orders", "future_*");
  await group("Allow 1").getByRole("checkbox", { name: "Select" }).check();
  await group("Allow 1").getByRole("checkbox", { name: "All" }).check();
  await button(page, "Create").click();
  await expect(group("Allow 1").getByRole("alert")).toHaveText(/^The item names nobody/);
  await expect(combobox(group("Allow 1"), "Groups")).toBeFocused();
  await addNames(combobox(group("Allow 1"), "Groups"), "analysts");
  await button(page, "Add deny condition").click();
  await addNames(combobox(group("Deny 1"), "Users"), "ana");
  await group("Deny 1").getByRole("checkbox", { name: "Drop" }).check();
  await textbox(page, "Until").fill("soon");
  await button(page, "Create").click();
  await expectRefusal(textbox(page, "Until"), /must be a time/);
  await textbox(page, "Until").fill("2999-01-31T12:00:00+01:00");
  await review(page, "access-full");
  await button(page, "Create").click();
  await expect(page.getByRole("row", { name: /sales_access/ })).toContainText("Active");
  expect(await stored(tarn, "AccessPolicy", "sales_access")).toEqual({
    kind: "AccessPolicy",
    name: "sales_access",
    version: 1,
    validity: { until: "2999-01-31T11:00:00.000000Z" },
    resources: [
      { catalog: "lakehouse", databases: ["sales"], tables: ["orders", "future_*"], columns: ["*"] },
    ],
    allow: [{ groups: ["analysts"], permissions: ["all"] }],
    deny: [{ users: ["ana"], permissions: ["drop"] }],
  });

  // Lists that a denial leaves out stay left out.
  const denial = {
    kind: "AccessPolicy",
    name: "no_margin",
    enabled: false,
    description: "Two\nlines",
    resources: [{ catalog: "lake*", columns: ["margin"] }],
    deny: [{ groups: ["public"], permissions: ["select"] }],
  };
  await tarn.apply(denial);
  await page.reload();
  await expect(page.getByRole("row", { name: /no_margin/ })).toContainText("Disabled");
  await review(page, "security-full");
  await page.getByRole("link", { name: "no_margin" }).click();
  await page.getByRole("checkbox", { name: "Enabled" }).check();
  await save(page);
  expect(await stored(tarn, "AccessPolicy", "no_margin")).toEqual({
    ...denial,
    version: 2,
    enabled: undefined,
  });

  const chooseOrders = async () => {
    await choose(page, combobox(page, "Catalog"), "lakehouse");
    await choose(page, combobox(page, "Database"), "sales");
    await choose(page, combobox(page, "Table"), "orders");
  };
  await page.getByRole("link", { name: "Data security" }).click();
  await page.getByRole("tab", { name: "Masking" }).click();
  await expect(page.getByText("No masking policies yet")).toBeVisible();
  await review(page, "masks-empty");
  await page.getByRole("link", { name: "New masking policy" }).click();
  await textbox(page, "Name").fill("hide_card");
  await chooseOrders();
  await choose(page, combobox(page, "Column"), "card");
  await addNames(combobox(page, "Groups"), "public");
  await choose(page, combobox(page, "Mask"), "Custom");
  await textbox(page, "Expression").fill("concat(");
  await button(page, "Create").click();
  await expect(textbox(page, "Expression")).toBeFocused();
  await expect(textbox(page, "Expression")).toHaveAttribute("aria-invalid", "true");
  await choose(page, combobox(page, "Mask"), "Show last 4");
  await button(page, "Add rule").click();
  await addNames(combobox(group("Rule 2"), "Groups"), "fraud");
  await choose(page, combobox(group("Rule 2"), "Mask"), "No mask");
  await expect(group("Rule 2")).toContainText("This rule never holds");
  await button(page, "Move Rule 2 up").press("Enter");
  await expect(page.getByText("This rule never holds")).toBeHidden();
  await expect(button(page, "Move Rule 1 up")).toBeFocused();
  await review(page, "masking-full");
  await button(page, "Create").click();
  await expect(page.getByRole("row", { name: /hide_card/ })).toContainText(
    "fraud: No mask; public: Show last 4",
  );
  await review(page, "masks-full");
  expect((await stored(tarn, "MaskingPolicy", "hide_card")).masks).toEqual([
    { groups: ["fraud"], type: "none" },
    { groups: ["public"], type: "show-last-4" },
  ]);

  await page.getByRole("tab", { name: "Masking" }).press("ArrowRight");
  await expect(page.getByText("No row filters yet")).toBeVisible();
  await review(page, "filters-empty");
  await page.getByRole("link", { name: "New row filter" }).click();
  await textbox(page, "Name").fill("eu_only");
  await chooseOrders();
  await addNames(combobox(page, "Groups"), "fraud");
  // A filter that was forgotten is no exemption.
  await button(page, "Create").click();
  await expect(textbox(page, "Filter")).toBeFocused();
  await page.getByRole("checkbox", { name: "They get all rows" }).check();
  await button(page, "Add rule").click();
  await addNames(combobox(group("Rule 2"), "Groups"), "public");
  await textbox(page, "Filter").fill(" ");
  await button(page, "Create").click();
  await expect(textbox(page, "Filter")).toHaveAttribute("aria-invalid", "true");
  await textbox(page, "Filter").fill("regio = 'EU'");
  await button(page, "Create").click();
  await expectRefusal(textbox(page, "Filter"), /regio/);
  await review(page, "filter-full");
  await textbox(page, "Filter").fill("region = 'EU'");
  await button(page, "Create").click();
  await expect(page.getByRole("row", { name: /eu_only/ })).toContainText(
    "fraud: all rows; public: region = 'EU'",
  );
  await review(page, "filters-full");

  await page.getByRole("tab", { name: "View as user" }).click();
  await expect(page.getByText("Choose a user and a table")).toBeVisible();
  await review(page, "view-as-empty");
  await choose(page, combobox(page, "User"), "ana");
  await chooseOrders();
  await button(page, "Show access").click();
  const rows = page.getByRole("grid", { name: "Rows" });
  await expect(rows.getByRole("gridcell")).toHaveText(["9007199254740993", "EU", "xxxx-2222"]);
  await expect(page.getByRole("region", { name: "Row filters" })).toContainText("region = 'EU' by eu_only");
  await expect(page.getByRole("row", { name: /^card Allowed/ })).toContainText("show-last-4 by hide_card");
  await expect(page.getByRole("row", { name: /^margin Denied/ })).toContainText("no_margin");
  await expect(page.getByRole("row", { name: "Drop Denied sales_access" })).toBeVisible();
  await review(page, "view-as-full");
  await addNames(combobox(page, "User"), "bo");
  await expect(page.getByRole("alert")).toHaveText(/does not exist for bo.*in no domain/);
  await expect(rows).toBeHidden();
});

test("combining does not undo another's change to the rules", async ({ page, tarn, signIn }) => {
  const policy = {
    kind: "AccessPolicy",
    name: "read",
    resources: [{ catalog: "lakehouse", databases: ["*"], tables: ["*"], columns: ["*"] }],
    allow: [{ users: ["ana", "bo"], permissions: ["select"] }],
  };
  await tarn.apply({ kind: "User", name: "ana" }, { kind: "User", name: "bo" }, policy);
  await signIn("admin", "/admin/security/access?name=read");
  await textbox(page, "Description").fill("Mine");
  await page.getByRole("checkbox", { name: "Insert" }).check();
  const allow = [{ users: ["ana"], permissions: ["select"] }];
  await tarn.apply({ ...policy, allow });
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toHaveText(/rules in: allow. There, combining keeps only theirs/);
  await button(page, "Combine with my changes").click();
  await save(page);
  expect(await stored(tarn, "AccessPolicy", "read")).toEqual({
    ...policy,
    version: 3,
    description: "Mine",
    allow,
  });
});

test("the audit log is filtered and paged", async ({ page, tarn, signIn }) => {
  await tarn.addUser("ana");
  // One file gives many events of one time, which a page must not cut or repeat.
  const names = Array.from({ length: 230 }, (_, n) => `team-${100 + n}`);
  await tarn.apply(...names.map((name) => ({ kind: "Group", name })));
  await tarn.apply({
    kind: "Domain",
    name: ODD_NAME,
    description: "For the log",
    catalogs: ["lakehouse"],
    members: { users: ["ana"] },
  });
  await tarn.sql("CREATE TABLE orders (id INT)");
  const { token } = await tarn.api("POST", "/users/ana/tokens", {});
  await tarn.api("POST", "/queries", { sql: "SELECT * FROM orders", waitSeconds: 60 }, token);
  const rows = page.locator("main tbody").getByRole("row");
  const search = page.getByRole("searchbox");

  await signIn("admin", "/admin/audit");
  await expect(rows.filter({ hasText: "Denied" })).toHaveCount(2);
  await review(page, "audit-full");
  await choose(page, combobox(page, "Outcome"), "Denied");
  await expect(rows).toHaveText([/ana.*Denied.*lakehouse.default/, /ana.*Denied.*default.orders/]);
  await choose(page, combobox(page, "Outcome"), "Any outcome");
  await choose(page, combobox(page, "User"), "admin");
  await search.fill("default.orders create");
  await expect(rows).toHaveText([/admin.*Allowed.*create/]);

  await page.getByRole("tab", { name: "Changes" }).click();
  await search.fill(ODD_NAME);
  await expect(rows).toHaveText([/Domain <img src=x/]);
  await rows.getByRole("button").press("Enter");
  await expect(page.getByRole("group", { name: "Difference" })).toContainText("+ description: For the log");
  await review(page, "audit-event");
  await page.keyboard.press("Escape");
  await expect(rows.getByRole("button")).toBeFocused();

  await search.fill("team-");
  const seen = [];
  for (const range of ["1 to 100", "101 to 200", "201 to 230"]) {
    await expect(page.getByText(`Rows ${range}`)).toBeVisible();
    seen.push(...(await page.getByRole("cell", { name: /^Group team-/ }).allInnerTexts()));
    // An event that comes in meanwhile shifts nothing.
    await tarn.apply({ kind: "Group", name: `team-after-${seen.length}` });
    if (seen.length < names.length) await button(page, "Older").click();
  }
  expect(seen.toSorted()).toEqual(names.map((name) => `Group ${name}`));
  await expect(button(page, "Older")).toBeDisabled();

  await choose(page, combobox(page, "Time range"), "Between two times");
  await page.getByLabel("Until").fill("2020-01-01T00:00");
  await expect(page.getByText("No events")).toBeVisible();
  await review(page, "audit-empty");
  await page.getByLabel("Until").fill("");
  await page.getByLabel("From").fill("2020-01-01T00:00");
  await search.fill("");
  await page.getByRole("tab", { name: "Sign-ins" }).click();
  await expect(rows).toHaveText([/admin.*Succeeded.*password.*127.0.0.1/]);
  await page.getByRole("tab", { name: "Lost events" }).click();
  await expect(page.getByText("No events")).toBeVisible();
});
