import type { QueryClient } from "@tanstack/react-query";

import { formatTime } from "@/lib/format";

import { Desk } from "./desk";
import { type Draft, Drafts } from "./sheets/drafts";
import { newKey, Sheet } from "./sheets/sheet";
import { type Content, deleteWorksheet, nameWith, type Worksheet, WORKSHEETS_KEY } from "./sheets/worksheets";
import { Store } from "./store";

export interface WorkspaceState {
  /** False while the drafts of closed tabs are being looked for. */
  isReady: boolean;
  /** The sheets with text that could not be saved. */
  stuck: { key: string; name: string }[];
  /** The ids of the worksheets in which something runs. */
  running: string[];
}

/** Besides those that are unsaved or running. */
const MOST_IDLE_SHEETS = 20;

function blank(): Content {
  const name = `Untitled ${formatTime(Date.now()).slice(0, 16)}`;
  return { name, folder: "", sql: "", dialect: "spark", catalog: "", database: "", view: "" };
}

function listing(worksheet?: Worksheet): string {
  return JSON.stringify([worksheet?.name, worksheet?.folder, worksheet?.shared, worksheet?.domain]);
}

/** The sheets that are open in this tab. It lasts as long as the page, which is one user's. */
export class Workspace extends Store<WorkspaceState> {
  readonly drafts: Drafts;
  private readonly user: string;
  private readonly cache: QueryClient;
  /** The one that was shown last is last. */
  private readonly sheets = new Set<Sheet>();
  private readonly desks = new Map<Sheet, Desk>();

  constructor(user: string, cache: QueryClient) {
    super({ isReady: false, stuck: [], running: [] });
    this.user = user;
    this.cache = cache;
    this.drafts = new Drafts(user);
    void this.drafts.recover((draft) => this.adopt(draft).state).finally(() => this.set({ isReady: true }));
    document.addEventListener("visibilitychange", () => {
      for (const sheet of this.sheets) if (sheet.state.isUnsaved) void sheet.sync();
    });
    addEventListener("pagehide", () => this.sheets.forEach((sheet) => sheet.keep()));
    addEventListener("beforeunload", (event) => {
      const isAtRisk = [...this.sheets].some(({ state }) => !state.isKept);
      const isMidway = [...this.desks.values()].some(({ runner }) => runner.state.isRunning);
      if (isAtRisk || isMidway) event.preventDefault();
    });
  }

  /** By its key or its id. One that is not open yet starts as `content`, until it has been read. */
  open(key: string, content = blank()): Sheet {
    const known = this.find(key);
    if (known) return known;
    const sheet = new Sheet(key, content, this.user, this.drafts);
    this.sheets.add(sheet);
    let before = sheet.state;
    sheet.subscribe(() => {
      const { stored, trouble } = sheet.state;
      const isFirstRead = !before.stored && sheet.key === sheet.id;
      const hasGone = trouble?.kind === "gone" && before.trouble?.kind !== "gone";
      if (hasGone || (!isFirstRead && listing(stored) !== listing(before.stored))) this.reloadList();
      before = sheet.state;
      this.summarize();
    });
    return sheet;
  }

  /** A new one, which is stored once it has text. */
  start({ sql = "", ...fields }: Partial<Content> = {}): Sheet {
    const sheet = this.open(newKey(), { ...blank(), ...fields });
    sheet.edit({ sql });
    return sheet;
  }

  /** A private one. */
  copy(content: Content, note = "copy"): Sheet {
    const sheet = this.start({ ...content, name: nameWith(content.name, note) });
    void sheet.sync();
    return sheet;
  }

  find(key: string): Sheet | undefined {
    return [...this.sheets].find((sheet) => sheet.key === key || sheet.id === key);
  }

  /** The sheet must have its content. */
  deskOf(sheet: Sheet): Desk {
    let desk = this.desks.get(sheet);
    if (!desk) {
      desk = new Desk(sheet, this.user, this.cache);
      desk.runner.subscribe(() => this.summarize());
      this.desks.set(sheet, desk);
    }
    return desk;
  }

  /** Notes that a sheet is being shown, and closes those that have not been for longest. */
  visit(sheet: Sheet): void {
    if (!this.sheets.delete(sheet)) return;
    this.sheets.add(sheet);
    this.drafts.last = sheet.id ?? sheet.key;
    const idle = [...this.sheets].filter((other) => !other.state.isUnsaved && !this.isRunning(other));
    for (const other of idle.slice(0, -MOST_IDLE_SHEETS)) this.close(other);
  }

  /** Drops what is unsaved in it, and stops what runs. */
  close(sheet: Sheet): void {
    if (this.drafts.last === (sheet.id ?? sheet.key)) this.drafts.last = undefined;
    sheet.close();
    this.desks.get(sheet)?.close();
    this.desks.delete(sheet);
    this.sheets.delete(sheet);
    this.summarize();
  }

  async delete(key: string): Promise<void> {
    const sheet = this.find(key);
    const id = sheet ? sheet.id : key;
    if (id) await deleteWorksheet(id);
    if (sheet) this.close(sheet);
    this.reloadList();
  }

  reloadList(): void {
    void this.cache.invalidateQueries({ queryKey: [WORKSHEETS_KEY] });
  }

  /** Of two drafts of one worksheet, the older becomes a worksheet of its own. */
  private adopt(draft: Draft): Sheet {
    const known = this.find(draft.key);
    if (known)
      return known.state.content.sql === draft.content.sql ? known : this.copy(draft.content, "recovered");
    const sheet = this.open(draft.key);
    sheet.resume(draft);
    return sheet;
  }

  private isRunning(sheet: Sheet): boolean {
    return this.desks.get(sheet)?.runner.state.isRunning ?? false;
  }

  private summarize(): void {
    const sheets = [...this.sheets];
    const stuck = sheets
      .filter(({ state }) => state.isUnsaved && state.trouble)
      .map(({ id, key, state }) => ({ key: id ?? key, name: state.content.name }))
      .sort((a, b) => a.key.localeCompare(b.key));
    const running = sheets.filter((sheet) => this.isRunning(sheet)).map(({ id, key }) => id ?? key);
    if (JSON.stringify([stuck, running]) !== JSON.stringify([this.state.stuck, this.state.running])) {
      this.set({ stuck, running });
    }
  }
}
