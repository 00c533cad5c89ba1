import { expect, test } from "./support/fixtures.ts";
import { review } from "./support/review.ts";
import { PASSWORD } from "./support/tarn.ts";

const heading = (page, name) => page.getByRole("heading", { level: 1, name });

test("the link signs the admin in once, and an empty install shows the next step", async ({ page, tarn }) => {
  await tarn.stop();
  await tarn.start(["--sign-in-link"]);
  const [link] = /http\S+sign-in\?code=\S+/.exec(tarn.output);

  await page.goto(link);
  await expect(page.locator("[aria-current=step]")).toContainText("Connect your storage");
  await expect(page).toHaveURL(`${tarn.url}/#/`);
  await expect(page.getByText("No queries yet")).toBeVisible();
  await review(page, "home-empty");
  expect(await page.context().cookies()).toMatchObject([{ httpOnly: true, sameSite: "Strict" }]);

  await tarn.apply({ kind: "Domain", name: "team", catalogs: ["lakehouse"] });
  await tarn.api("POST", "/worksheets", { name: "Revenue by region" });
  await tarn.sql("SELECT 1 AS one", "CREATE TABLE squares AS SELECT id, id * id AS square FROM range(10)");
  await page.reload();
  await expect(page.locator("[aria-current=step]")).toContainText("Add people");
  await expect(page.getByRole("link", { name: "Revenue by region" })).toBeVisible();
  await expect(page.getByRole("link", { name: "SELECT 1 AS one" })).toBeVisible();
  await review(page, "home-full");

  await page.getByRole("button", { name: "Signed in as admin" }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(heading(page, "Sign in to Tarn")).toBeVisible();
  await page.goto(link);
  await expect(page.getByRole("alert")).toContainText("link");
  await expect(heading(page, "Sign in to Tarn")).toBeVisible();
});

test("by keyboard, a user signs in, changes the password, and makes and revokes a token", async ({
  page,
  tarn,
}) => {
  const { keyboard } = page;
  const enter = async (...texts) => {
    for (const [index, text] of texts.entries()) {
      if (index > 0) await keyboard.press("Tab");
      await keyboard.press("ControlOrMeta+a");
      await keyboard.type(text);
    }
    await keyboard.press("Enter");
  };
  await tarn.addUser("ana");
  await page.goto("/#/account");
  await expect(page.getByLabel("User name")).toBeFocused();
  await review(page, "sign-in");
  await enter("ana", "not the password");
  await expect(page.getByRole("alert")).toHaveText("The user name or the password is wrong.");
  await enter(PASSWORD);
  await expect(page.getByText("No tokens")).toBeVisible();
  await review(page, "account-empty");

  const current = page.getByLabel("Current password");
  await current.focus();
  await enter("not the password", "a new password", "a new password");
  await expect(current).toHaveAccessibleDescription(/wrong/);
  await expect(page.getByLabel("New password again")).toHaveValue("a new password");
  await current.focus();
  await enter(PASSWORD);
  await expect(page.getByText("Your password is changed.")).toBeVisible();
  await tarn.api("POST", "/sign-in", { user: "ana", password: "a new password" });

  await page.getByRole("button", { name: "New token" }).press("Enter");
  await expect(page.getByRole("textbox", { name: "Name" })).toBeFocused();
  await enter("<b>laptop");
  const token = await page.getByRole("group", { name: "Token" }).innerText();
  await review(page, "account-token");
  expect(await tarn.api("GET", "/me", undefined, token.trim())).toMatchObject({ name: "ana" });
  await keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "New token" })).toBeFocused();
  await expect(page.getByText(token)).toHaveCount(0);
  await review(page, "account-full");

  await page.getByRole("button", { name: "Revoke <b>laptop" }).press("Enter");
  await page.getByRole("button", { name: "Revoke", exact: true }).press("Enter");
  await expect(page.getByText("No tokens")).toBeVisible();
  await expect(page.getByRole("button", { name: "New token" })).toBeFocused();
  // It could not be revoked here.
  await keyboard.press("Enter");
  await page.getByRole("textbox", { name: "Name" }).fill("..");
  await keyboard.press("Enter");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("A browser cannot reach");
  expect((await tarn.api("GET", "/users/ana/tokens")).items).toEqual([]);
});

test("what was typed outlasts the end of a sign-in, but not a change of user", async ({
  page,
  tarn,
  signIn,
}) => {
  await tarn.addUser("ana");
  await tarn.addUser("ben");
  await signIn("ana", "/account");
  const lapse = async () => {
    await page.getByRole("button", { name: "New token" }).click();
    await page.getByRole("textbox", { name: "Name" }).fill("reports");
    await page.context().clearCookies();
    await page.getByRole("button", { name: "Create token" }).click();
    return page.getByRole("dialog", { name: "Your sign-in has ended" });
  };

  let dialog = await lapse();
  await dialog.getByLabel("Password", { exact: true }).fill(PASSWORD);
  await review(page, "sign-in-again");
  await dialog.getByRole("button", { name: "Sign in" }).click();
  await expect(dialog).toBeHidden();
  await page.getByRole("button", { name: "Create token" }).click();
  await page.getByRole("button", { name: "Done" }).click();
  await expect(page.getByRole("cell", { name: "reports", exact: true })).toBeVisible();

  dialog = await lapse();
  await dialog.getByLabel("User name").fill("ben");
  await dialog.getByLabel("Password", { exact: true }).fill(PASSWORD);
  await dialog.getByRole("button", { name: "Sign in" }).click();
  await expect(page.getByRole("button", { name: "Signed in as ben" })).toBeVisible();
  await expect(page.getByText("No tokens")).toBeVisible();
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("a member switches domains, and gets their catalogs on the Connect page", async ({
  page,
  tarn,
  signIn,
}) => {
  await tarn.addUser("ana");
  await signIn("ana");
  await expect(page.getByText("You are in no domain yet")).toBeVisible();
  await expect(page.getByRole("navigation", { name: "Admin portal" })).toHaveCount(0);
  await page.goto("/#/admin/users");
  await expect(page.getByText("This page is for admins")).toBeVisible();
  await page.goto("/#/nowhere");
  await expect(heading(page, "Not found")).toBeVisible();

  await tarn.apply(
    { kind: "Catalog", name: "archive", type: "managed", warehouse: `${tarn.folder}/archive` },
    { kind: "Domain", name: "analytics", catalogs: ["lakehouse"], members: { users: ["ana"] } },
    { kind: "Domain", name: "records", catalogs: ["archive"], members: { users: ["ana"] } },
    { kind: "Domain", name: "others", catalogs: ["archive"] },
  );
  await signIn("ana", "/connect");
  await expect(page.getByRole("region", { name: "Trino CLI" })).toContainText(
    `trino --server ${tarn.url} --user ana --catalog lakehouse`,
  );
  await review(page, "connect");
  await page.getByRole("button", { name: "Domain: analytics" }).click();
  await expect(page.getByRole("menuitem")).toHaveText(["analytics", "records"]);
  await page.getByRole("menuitem", { name: "records" }).click();
  await page.reload();

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByRole("tab", { name: "PostgreSQL protocol" }).click();
  await page.getByRole("region", { name: "psql" }).getByRole("button", { name: "Copy" }).click();
  const { postgresPort } = await tarn.api("GET", "/server");
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toBe(`PGPASSWORD=$TARN_TOKEN psql postgresql://ana@127.0.0.1:${postgresPort}/archive`);
});
