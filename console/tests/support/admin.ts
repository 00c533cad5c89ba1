// Steps that the tests of the admin portal share.

import { expect } from "@playwright/test";

/** It would run if it were taken for markup, and has what an address or a path could trip over. */
export const ODD_NAME = `<img src=x onerror=alert(1)> "a'b\`, c/d.e?f#g%20&h`;

export function textbox(scope, name) {
  return scope.getByRole("textbox", { name, exact: true });
}

export function combobox(scope, name) {
  return scope.getByRole("combobox", { name, exact: true });
}

export function button(scope, name) {
  return scope.getByRole("button", { name, exact: true });
}

export async function choose(page, input, option) {
  await input.click();
  await page.getByRole("option", { name: option, exact: true }).click();
}

/** Types names into an input that takes several. */
export async function addNames(input, ...names) {
  for (const name of names) {
    await input.fill(name);
    await input.press("Enter");
  }
}

/** Presses Save, and waits until the form has nothing unsaved. */
export async function save(page) {
  await expect(page.getByText("Unsaved changes")).toBeVisible();
  await button(page, "Save").click();
  await expect(page.getByText("Unsaved changes")).toBeHidden();
}

export function stored(tarn, kind, name) {
  return tarn.api("GET", `/resources/${kind}/${encodeURIComponent(name)}`);
}

/** Requires that the input has the focus, and the message beside it. */
export async function expectRefusal(input, message) {
  await expect(input).toHaveAccessibleDescription(message);
  await expect(input).toBeFocused();
}
