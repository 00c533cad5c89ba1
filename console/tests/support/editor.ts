import { expect } from "@playwright/test";

/** The SQL editor in a page. */
export class Editor {
  constructor(page) {
    this.page = page;
    this.code = page.getByRole("textbox", { name: "SQL", exact: true });
    this.saveState = page.getByRole("note", { name: "Save state" });
    this.list = page.getByRole("navigation", { name: "Worksheets" });
    this.results = page.getByRole("region", { name: "Results" });
    this.tabs = this.results.getByRole("tab");
    this.cells = this.results.getByRole("gridcell");
  }

  /** Replaces the text, as by pasting. */
  async write(sql) {
    await this.code.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(sql);
  }

  async append(sql) {
    await this.code.press("ControlOrMeta+End");
    await this.page.keyboard.insertText(sql);
  }

  async runAll(sql) {
    await this.write(sql);
    await this.code.press("ControlOrMeta+Shift+Enter");
  }

  expectText(sql) {
    return expect(this.code.locator(".cm-line")).toHaveText(sql.split("\n"));
  }

  expectSaved() {
    return expect(this.saveState).toHaveText("Saved");
  }

  /** Picks an item of the toolbar's menu. */
  async choose(name) {
    await this.page.getByRole("button", { name: "More actions" }).click();
    await this.page.getByRole("menuitem", { name }).click();
  }
}
