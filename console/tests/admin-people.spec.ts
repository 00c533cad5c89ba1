import {
  addNames,
  button,
  combobox,
  expectRefusal,
  ODD_NAME,
  save,
  stored,
  textbox,
} from "./support/admin.ts";
import { expect, test } from "./support/fixtures.ts";
import { review } from "./support/review.ts";

test("users, groups and service accounts", async ({ page, tarn, signIn }) => {
  await signIn("admin", "/admin/groups");
  await expect(page.getByText("No groups yet")).toBeVisible();
  await review(page, "groups-empty");
  await page.getByRole("link", { name: "New group" }).click();
  await textbox(page, "Name").fill("public");
  await button(page, "Create").click();
  await expectRefusal(textbox(page, "Name"), /is reserved/);
  await textbox(page, "Name").fill("..");
  await button(page, "Create").click();
  await expect(page.getByRole("alert").filter({ hasText: "A browser cannot reach" })).toBeFocused();
  await textbox(page, "Name").fill(ODD_NAME);
  await button(page, "Create").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(ODD_NAME);
  await tarn.apply({ kind: "Group", name: "__proto__" }, { kind: "Group", name: "data-engineers" });

  // By keyboard alone.
  await page.getByRole("link", { name: "Users", exact: true }).press("Enter");
  await page.getByRole("link", { name: "New user" }).press("Enter");
  await expect(textbox(page, "Name")).toBeFocused();
  await page.keyboard.type("ana");
  await page.keyboard.press("Tab");
  await page.keyboard.type("short");
  await page.keyboard.press("Tab");
  await expect(combobox(page, "Groups")).toBeFocused();
  for (const [typed, group] of [
    ["__pro", "__proto__"],
    ["onerror", ODD_NAME],
    ["data-", "data-engineers"],
  ]) {
    await page.keyboard.type(typed);
    await expect(page.getByRole("option")).toHaveText([group]);
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
  }
  await page.keyboard.press("Shift+Tab");
  await expect(button(page, "Remove data-engineers")).toBeFocused();
  await page.keyboard.press("Enter");
  for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expectRefusal(page.getByLabel("Password", { exact: true }), /8 characters.*8 characters/);
  await page.keyboard.press("End");
  await page.keyboard.type(" no longer");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("link", { name: "ana", exact: true })).toBeVisible();
  expect((await stored(tarn, "User", "ana")).groups).toEqual(["__proto__", ODD_NAME]);
  await tarn.api("POST", "/sign-in", { user: "ana", password: "short no longer" });

  await page.getByRole("link", { name: "ana", exact: true }).click();
  await button(page, "Replace").click();
  await page.keyboard.type("another password");
  await save(page);
  await page.getByRole("checkbox", { name: "Admin" }).check();
  await save(page);
  await review(page, "user-full");
  await tarn.api("POST", "/sign-in", { user: "ana", password: "another password" });
  await button(page.getByRole("group", { name: "Password" }), "Remove").click();
  await page.getByRole("checkbox", { name: "Disabled" }).check();
  await save(page);
  const ana = await stored(tarn, "User", "ana");
  expect([ana.admin, ana.disabled, ana.password]).toEqual([true, true, undefined]);

  await page.getByRole("link", { name: "Service accounts" }).click();
  await expect(page.getByText("No service accounts yet")).toBeVisible();
  await review(page, "service-accounts-empty");
  await page.getByRole("link", { name: "New service account" }).click();
  await textbox(page, "Name").fill("nightly-load");
  await button(page, "Create").click();
  await expect(page.getByText("No tokens")).toBeVisible();
  await review(page, "service-account-empty");
  await button(page, "New token").click();
  await page.getByRole("dialog").getByRole("textbox", { name: "Name" }).fill("scheduler");
  await button(page, "Create token").click();
  const token = await page.getByRole("group", { name: "Token" }).innerText();
  expect((await tarn.api("GET", "/me", undefined, token.trim())).name).toBe("nightly-load");
  await button(page, "Done").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await review(page, "service-account-full");
  await page.getByRole("main").getByRole("link", { name: "Service accounts" }).click();
  await expect(page.getByRole("table").getByRole("link")).toHaveText(["nightly-load"]);
  await review(page, "service-accounts-full");

  await page.getByRole("link", { name: "Groups" }).click();
  await expect(page.getByRole("row", { name: "__proto__ 1" })).toBeVisible();
  await review(page, "groups-full");
  await page.getByRole("link", { name: ODD_NAME }).click();
  await addNames(combobox(page, "User's name"), "nobody");
  await expectRefusal(combobox(page, "User's name"), /nobody does not exist/);
  await addNames(combobox(page, "User's name"), "nightly-load");
  const members = page.getByRole("table", { name: "Members" }).getByRole("link");
  await expect(members).toHaveText(["ana", "nightly-load"]);
  await review(page, "group-full");
  await button(page, "Remove ana").click();
  await button(page.getByRole("dialog"), "Remove").click();
  await expect(members).toHaveText(["nightly-load"]);
  expect(await stored(tarn, "User", "ana")).toEqual({
    ...ana,
    version: ana.version + 1,
    groups: ["__proto__"],
  });

  // More than one page of the API's.
  const many = Array.from({ length: 1100 }, (_, n) => ({
    kind: "User",
    name: `user-${1000 + n}`,
    groups: ["data-engineers"],
  }));
  await tarn.apply(...many);
  await page.getByRole("link", { name: "Users", exact: true }).click();
  await expect(page.getByText("1,102 users")).toBeVisible();
  await review(page, "users-full");
  await button(page, "23").click();
  const users = page.getByRole("table", { name: "Users" }).getByRole("link");
  await expect(users).toHaveText(["user-2098", "user-2099"]);
  await page.getByRole("searchbox").fill("ENGINEERS 2099");
  await expect(users).toHaveText(["user-2099"]);
});

test("a domain is edited by two at once, and by its owner", async ({ page, tarn, signIn }) => {
  await tarn.apply(
    { kind: "Group", name: "data-engineers" },
    { kind: "User", name: "cy" },
    { kind: "User", name: "di" },
  );
  await tarn.addUser("ana");
  await tarn.addUser("bo", { groups: ["data-engineers"] });
  await signIn("admin", "/admin/domains");
  await expect(page.getByText("No domains yet")).toBeVisible();
  await review(page, "domains-empty");
  await page.getByRole("link", { name: "New domain" }).click();
  await textbox(page, "Name").fill("analytics-team");
  await review(page, "domain-empty");
  await button(page, "Add catalog").click();
  await page.getByRole("menuitem", { name: "lakehouse" }).click();
  const members = page.getByRole("region", { name: "Members" });
  await addNames(combobox(members, "Groups"), "data-engineer");
  await addNames(combobox(page.getByRole("region", { name: "Owners" }), "Users"), "ana");
  await button(page, "Create").click();
  await expectRefusal(combobox(members, "Groups"), /^Group data-engineer does not exist.*data-engineers/);
  await page.keyboard.press("Backspace");
  await addNames(combobox(members, "Groups"), "data-engineers");
  await button(page, "Create").click();

  await page.getByRole("link", { name: "analytics-team" }).click();
  await textbox(page, "Description").fill("Sales and marketing reports");
  await addNames(combobox(members, "Users"), "cy");
  await page.getByRole("link", { name: "Buckets" }).click();
  await button(page.getByRole("dialog", { name: "Leave without saving?" }), "Stay").click();
  const domain = await stored(tarn, "Domain", "analytics-team");
  await tarn.apply({ ...domain, description: "Theirs", members: { ...domain.members, users: ["di"] } });
  await button(page, "Save").click();
  const conflict = page.getByRole("alert").filter({ hasText: "Someone changed this domain" });
  await expect(conflict).toHaveText(
    /They changed: members.users, description.*You both changed: description/,
  );
  await expect(conflict).toBeFocused();
  await expect(textbox(page, "Description")).toHaveValue("Sales and marketing reports");
  await review(page, "domain-conflict");
  await button(page, "Combine with my changes").click();
  await save(page);
  const combined = {
    ...domain,
    description: "Sales and marketing reports",
    members: { groups: ["data-engineers"], users: ["di", "cy"] },
  };
  expect(await stored(tarn, "Domain", "analytics-team")).toEqual({ ...combined, version: 3 });
  await textbox(page, "Description").fill("Abandoned");
  await page.getByRole("navigation", { name: "Admin portal" }).getByRole("link", { name: "Domains" }).click();
  await button(page, "Leave").click();
  await expect(
    page.getByRole("row", { name: /analytics-team Sales and marketing reports lakehouse/ }),
  ).toBeVisible();
  await review(page, "domains-full");

  await signIn("bo", "/members");
  await expect(page.getByRole("row")).toHaveText([/Name/, /ana.*Owner/, /data-engineers/, /di/, /cy/]);
  await expect(page.getByRole("link", { name: "lakehouse" })).toBeVisible();
  await expect(page.getByRole("button", { name: /Add member|Remove/ })).toHaveCount(0);
  await page.goto("/#/admin/users");
  await expect(page.getByText("This page is for admins")).toBeVisible();

  await signIn("ana", "/members");
  await addNames(combobox(page, "User's name"), "b");
  await expectRefusal(combobox(page, "User's name"), "User b does not exist.");
  await addNames(combobox(page, "User's name"), "bo");
  await expect(button(page, "Remove bo")).toBeVisible();
  await review(page, "members-full");
  await button(page, "Remove di").click();
  await button(page.getByRole("dialog"), "Remove").click();
  await expect(button(page, "Remove di")).toBeHidden();
  const owned = { ...combined, version: 5, members: { groups: ["data-engineers"], users: ["cy", "bo"] } };
  expect(await stored(tarn, "Domain", "analytics-team")).toEqual(owned);
});
