import { Editor } from "./support/editor.ts";
import { expect, test } from "./support/fixtures.ts";
import { review } from "./support/review.ts";
import { PASSWORD } from "./support/tarn.ts";

const SAVING = /\/api\/v1\/worksheets(\/\w+)?$/;

/** Makes ana and ben, in one domain, and gives a token of each. */
async function addTeam(tarn) {
  await tarn.addUser("ana");
  await tarn.addUser("ben");
  await tarn.apply({
    kind: "Domain",
    name: "team",
    catalogs: ["lakehouse"],
    members: { users: ["ana", "ben"] },
  });
  const tokenOf = async (user) => (await tarn.api("POST", `/users/${user}/tokens`, { name: "test" })).token;
  return { ana: await tokenOf("ana"), ben: await tokenOf("ben") };
}

/** All that a token's user may read, oldest first. */
async function stored(tarn, token?) {
  const { items } = await tarn.api("GET", "/worksheets", undefined, token);
  return Promise.all(items.map(({ id }) => tarn.api("GET", `/worksheets/${id}`, undefined, token)));
}

async function texts(tarn, token?) {
  return (await stored(tarn, token)).map(({ sql }) => sql);
}

function drafts(page) {
  return page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("/draft/")));
}

test("worksheets are made, named, moved, shared, copied and deleted", async ({ page, tarn, signIn }) => {
  const { ana, ben } = await addTeam(tarn);
  const odd = "<img src=x onerror=alert(1)> 'a' %#/";
  await signIn("ana", "/sql");
  const editor = new Editor(page);
  const { keyboard } = page;
  const dialog = page.getByRole("dialog");
  await expect(editor.code).toBeFocused();
  await expect(editor.list).toContainText("What you type is saved here");
  await review(page, "worksheets-empty");
  expect(await stored(tarn, ana)).toEqual([]);

  await keyboard.type("SELECT 1");
  await editor.expectSaved();
  const [{ id }] = await stored(tarn, ana);
  await expect(page).toHaveURL(new RegExp(`/sql/${id}$`));
  await expect(editor.code).toBeFocused();

  await test.step("by keyboard, with a refusal beside its field", async () => {
    await editor.list.getByRole("searchbox").focus();
    await keyboard.press("Tab");
    await keyboard.press("Tab");
    await keyboard.press("Enter");
    await expect(page.getByRole("menuitem", { name: "Rename or move" })).toBeFocused();
    await keyboard.press("Enter");
    await expect(dialog.getByRole("textbox", { name: "Name" })).toBeFocused();
    await keyboard.insertText(odd);
    await keyboard.press("Tab");
    await keyboard.insertText("__proto__//daily");
    await keyboard.press("Enter");
    const folder = dialog.getByRole("combobox", { name: "Folder" });
    await expect(folder).toHaveAccessibleDescription(/one slash between two names/);
    await review(page, "worksheets-rename");
    await folder.fill("__proto__/daily");
    await keyboard.press("Enter");
    await expect(editor.list.getByRole("button", { name: `Actions for ${odd}` })).toBeFocused();
    await keyboard.press("Shift+Tab");
    await keyboard.press("ArrowUp");
    await keyboard.press("Enter");
    await expect(editor.list.getByRole("button", { name: "daily", exact: true })).toHaveAttribute(
      "aria-expanded",
      "false",
    );
    await expect(editor.list.getByRole("link")).toHaveCount(0);
  });

  await editor.choose("Duplicate");
  await expect(page).toHaveTitle(/\(copy\)/);
  await editor.append("0");
  await editor.expectSaved();
  await editor.choose("Share with team");
  await expect(editor.list).toContainText("Shared");
  expect(await stored(tarn, ben)).toMatchObject([
    { name: `${odd} (copy)`, sql: "SELECT 10", domain: "team" },
  ]);

  await editor.list.getByRole("button", { name: "__proto__", exact: true }).first().hover();
  await editor.list.getByRole("button", { name: "Actions for __proto__" }).first().click();
  await page.getByRole("menuitem", { name: "Rename or move" }).click();
  await dialog.getByRole("combobox", { name: "Folder" }).fill("reports");
  await keyboard.press("Enter");
  await editor.list.getByRole("searchbox").fill("REPORTS img");
  await expect(editor.list.getByRole("link")).toHaveText([`${odd}reports/daily`]);

  await editor.choose("Delete");
  await dialog.getByRole("button", { name: "Delete" }).click();
  await expect(editor.code).toContainText("Type SQL here");
  expect(await stored(tarn, ana)).toMatchObject([{ name: odd, folder: "reports/daily", sql: "SELECT 1" }]);

  await test.step("a text that is too large is refused, and kept", async () => {
    await editor.write(`-- ${"x".repeat(600_000)}`);
    await expect(page.getByRole("alert")).toContainText("at most 524288 bytes");
    expect(await drafts(page)).toHaveLength(1);
    await editor.write("SELECT 2");
    await editor.expectSaved();
    await page.goto("/#/sql");
    await page.reload();
    await editor.expectText("SELECT 2");
  });

  await signIn("ben", `/sql/${id}`);
  await expect(page.getByText("There is no such worksheet")).toBeVisible();
});

test("a conflict is noticed, and a lost reply is none", async ({ page, tarn, signIn }) => {
  const { ana, ben } = await addTeam(tarn);
  const head = "SELECT region, sum(amount)\nFROM sales.orders\n";
  const sheet = { name: "Revenue", sql: head, domain: "team", shared: true };
  const { id } = await tarn.api("POST", "/worksheets", sheet, ben);
  const read = () => tarn.api("GET", `/worksheets/${id}`, undefined, ben);
  const change = async (fields) =>
    tarn.api("PUT", `/worksheets/${id}`, { ...fields, version: (await read()).version }, ben);
  await signIn("ana", `/sql/${id}`);
  const editor = new Editor(page);
  const dialog = page.getByRole("dialog");
  await expect(editor.saveState).toHaveText("Saved by ben");
  const clash = async (theirs, mine) => {
    await change({ sql: head + theirs });
    await editor.write(head + mine);
    await page.getByRole("button", { name: "Compare and choose" }).click();
    await expect(dialog.getByRole("group", { name: "Your text" }).getByRole("mark")).toHaveText(mine);
    await expect(dialog.getByRole("group", { name: "Saved text" }).getByRole("mark")).toHaveText(theirs);
    expect((await read()).sql).toBe(head + theirs);
  };

  await test.step("a change to anything but the text is merged, and moves no session", async () => {
    await change({ name: "Income", database: "other" });
    await editor.append("GROUP BY 1");
    await editor.expectSaved();
    expect(await read()).toMatchObject({ name: "Income", sql: `${head}GROUP BY 1` });
    await expect(page.getByRole("combobox", { name: "Database" })).toHaveValue("default");
  });

  await clash("GROUP BY region", "GROUP BY ALL");
  await review(page, "worksheets-conflict");
  await page.reload();
  await editor.expectText(`${head}GROUP BY ALL`);
  await expect(page.getByRole("alert")).toContainText("ben saved another text");
  await review(page, "worksheets-unsaved");
  await page.getByRole("button", { name: "Compare and choose" }).click();
  await dialog.getByRole("button", { name: "Keep mine" }).click();
  await editor.expectSaved();
  expect((await read()).sql).toBe(`${head}GROUP BY ALL`);

  await clash("LIMIT 1", "LIMIT 2");
  await dialog.getByRole("button", { name: "Take the saved text" }).click();
  await editor.expectText(`${head}LIMIT 1`);
  await expect(editor.code).toBeFocused();

  await clash("LIMIT 3", "LIMIT 4");
  await dialog.getByRole("button", { name: "Save mine as a copy" }).click();
  await editor.expectSaved();
  expect(await texts(tarn, ana)).toEqual([`${head}LIMIT 3`, `${head}LIMIT 4`]);

  await test.step("one that is no longer shared keeps its text", async () => {
    await editor.list.getByRole("link", { name: "Income", exact: true }).click();
    await editor.expectText(`${head}LIMIT 3`);
    await change({ shared: false });
    await editor.append("5");
    await expect(page.getByRole("alert")).toContainText("no longer shared with you");
    await page.reload();
    await page.getByRole("button", { name: "Save a copy" }).click();
    await editor.expectSaved();
    expect(await texts(tarn, ana)).toEqual([`${head}LIMIT 4`, `${head}LIMIT 35`]);
  });

  await test.step("after a lost reply, typing goes on, and nothing is stored twice", async () => {
    await page.getByRole("button", { name: "New worksheet" }).click();
    await expect(editor.code).toContainText("Type SQL here");
    await page.route(SAVING, async (route) => {
      const response = await route.fetch();
      await (route.request().method() === "GET" ? route.fulfill({ response }) : route.abort());
    });
    for (const sql of ["SELECT 1", "SELECT 2", "SELECT 3"]) {
      await editor.write(sql);
      await expect.poll(async () => (await texts(tarn, ana)).slice(2)).toEqual([sql]);
    }
    await page.unrouteAll({ behavior: "wait" });
    await editor.write("SELECT 4");
    await editor.expectSaved();
    expect((await texts(tarn, ana)).slice(2)).toEqual(["SELECT 4"]);
  });
  expect(await drafts(page)).toEqual([]);
});

test("unsaved SQL outlasts the sign-in, the server and the tab", async ({ page, context, tarn, signIn }) => {
  const { ana, ben } = await addTeam(tarn);
  await signIn("ana", "/sql");
  const editor = new Editor(page);
  await editor.write("SELECT 1");
  await editor.expectSaved();
  const address = page.url();

  await test.step("the sign-in ends", async () => {
    await context.clearCookies();
    await editor.append("2");
    await page.getByRole("dialog").getByLabel("Password", { exact: true }).fill(PASSWORD);
    await page.keyboard.press("Enter");
    await editor.expectSaved();
    expect(await texts(tarn, ana)).toEqual(["SELECT 12"]);
  });

  await test.step("the server restarts", async () => {
    await tarn.stop();
    await editor.append("3");
    await expect(editor.saveState).toHaveText("Not saved yet");
    await tarn.start();
    await editor.expectSaved();
    expect(await texts(tarn, ana)).toEqual(["SELECT 123"]);
  });

  await test.step("two tabs close while the server is away, and someone else signs in", async () => {
    const second = new Editor(await context.newPage());
    await second.page.goto(address);
    await second.expectSaved();
    await tarn.stop();
    await second.append("5");
    await second.page.close();
    await editor.append("4");
    await page.getByRole("button", { name: "New worksheet" }).click();
    await expect(editor.code).toContainText("Type SQL here");
    await editor.write("SELECT 'never stored'");
    await page.goto("about:blank");
    await tarn.start();

    await signIn("ben", "/sql");
    await expect(editor.code).toContainText("Type SQL here");
    await expect(editor.list).toContainText("What you type is saved here");
    expect(await drafts(page)).toHaveLength(3);

    await signIn("ana", "/sql");
    await editor.expectText("SELECT 'never stored'");
    await expect
      .poll(async () => (await texts(tarn, ana)).sort())
      .toEqual(["SELECT 'never stored'", "SELECT 1234", "SELECT 1235"]);
    await expect(editor.list.getByRole("link", { name: "(recovered)" })).toBeVisible();
    await expect.poll(() => drafts(page)).toEqual([]);
    expect(await texts(tarn, ben)).toEqual([]);
  });

  await test.step("the browser has no room either", async () => {
    await page.evaluate(() => {
      for (let size = 1 << 22; size >= 1; size >>= 1) {
        try {
          localStorage.setItem(`filler-${size}`, "x".repeat(size));
        } catch {
          // The next is smaller.
        }
      }
    });
    await page.route(SAVING, (route) => route.abort());
    await editor.write("SELECT 'no room'");
    await expect(page.getByRole("alert").filter({ hasText: "leave this tab open" })).toBeVisible();
    const asked = page.waitForEvent("dialog");
    await page.close({ runBeforeUnload: true });
    await (await asked).dismiss();
    await page.unrouteAll({ behavior: "wait" });
    await editor.expectSaved();
    expect(await texts(tarn, ana)).toContain("SELECT 'no room'");
  });
});
