import { confirmUser, deadline, hasStatus, mayPass } from "../contact";
import { fingerprint, randomId } from "../fingerprint";
import { Store } from "../store";
import type { Draft, Drafts } from "./drafts";
import { readSetting, withSetting } from "./settings";
import {
  type Content,
  contentOf,
  createWorksheet,
  type Details,
  getWorksheet,
  listWorksheets,
  putDetails,
  putWorksheet,
  type Worksheet,
} from "./worksheets";

/** Why a sheet is not being saved. Only a failure that `mayPass` ends by itself. */
export type Trouble =
  { kind: "conflict"; theirs: Worksheet } | { kind: "gone" } | { kind: "failed"; error: Error };

export interface SheetState {
  /** What the server had, with what has been changed here. */
  content: Content;
  /** False until a stored worksheet has been read, or a draft of it. */
  hasContent: boolean;
  /** The server's, as last agreed with. */
  stored?: Worksheet;
  isUnsaved: boolean;
  /** False while there is unsaved text that the browser would not keep. */
  isKept: boolean;
  trouble?: Trouble;
}

const NEW = "new-";
const PAUSE_MS = 700;
const RETRY_MS = 3000;
const MOST_ANCESTORS = 20;

/** The key of a sheet that the server does not have yet. */
export function newKey(): string {
  return NEW + randomId();
}

function without(changes: Partial<Content>, done: Content): Partial<Content> {
  const entries = Object.entries(changes) as [keyof Content, string][];
  return Object.fromEntries(entries.filter(([field, value]) => done[field] !== value));
}

/**
 * A worksheet that is open. It saves what is changed, tries again after a failure, and keeps a draft in
 * the browser until then. It replaces only a text that it has seen: any other is a conflict.
 */
export class Sheet extends Store<SheetState> {
  /** Stays the same when a new sheet gets its id. */
  readonly key: string;
  id?: string;
  private readonly user: string;
  private readonly drafts: Drafts;
  private base: Content;
  private changes: Partial<Content> = {};
  /** Fingerprints of the text last read, and of those sent since, which may have arrived unanswered. */
  private ancestors: string[] = [];
  /** Whether the server must be read before it is written. */
  private isInDoubt: boolean;
  private isClosed = false;
  private timer?: ReturnType<typeof setTimeout>;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(key: string, blank: Content, user: string, drafts: Drafts) {
    const isNew = key.startsWith(NEW);
    super({ content: blank, hasContent: isNew, isUnsaved: false, isKept: true });
    this.key = key;
    this.id = isNew ? undefined : key;
    this.user = user;
    this.drafts = drafts;
    this.base = blank;
    this.isInDoubt = !isNew;
  }

  /** Goes on from where another tab, or an earlier load of this one, has stopped. */
  resume({ content, changed, ancestors }: Draft): void {
    this.base = content;
    this.changes = Object.fromEntries(changed.map((field) => [field, content[field]]));
    this.ancestors = ancestors;
    this.isInDoubt = true;
    this.publish({ hasContent: true });
    void this.sync();
  }

  edit(fields: Partial<Content>): void {
    const changes = without(fields, this.state.content);
    if (Object.keys(changes).length === 0) return;
    this.changes = { ...this.changes, ...changes };
    this.publish();
    this.syncIn(PAUSE_MS);
  }

  /** Saves now what is unsaved. Never throws: a failure becomes the `trouble`. */
  sync(): Promise<void> {
    clearTimeout(this.timer);
    return this.inTurn(() => this.exchange(false).catch((error: Error) => this.fail(error)));
  }

  /** As `sync`, and learns what others have saved. */
  refresh(): Promise<void> {
    this.isInDoubt ||= this.id != null;
    return this.sync();
  }

  /** Stores even a blank sheet. Throws the server's refusal. */
  describe(details: Details): Promise<void> {
    return this.inTurn(async () => {
      try {
        if (!this.id) await this.exchange(true);
      } catch (error) {
        this.fail(error as Error);
        throw error;
      }
      if (this.id) this.compare(await putDetails(this.id, details));
    });
  }

  /** Ends a conflict by saving this text over the other, which the person has seen. */
  keepMine(theirs: Worksheet): void {
    this.agree(theirs, { ...this.changes, dialect: this.state.content.dialect });
    void this.sync();
  }

  takeTheirs(theirs: Worksheet): void {
    this.agree(theirs, {});
  }

  /** Drops what is unsaved, with its draft. */
  close(): void {
    this.isClosed = true;
    clearTimeout(this.timer);
    this.drafts.remove(this.key);
  }

  /** Writes the draft again, in case another tab has taken it for an abandoned one. */
  keep(): void {
    this.publish();
  }

  private get isUnsaved(): boolean {
    if (this.id) return Object.keys(this.changes).length > 0;
    return this.ancestors.length > 0 || Boolean(this.changes.sql?.trim());
  }

  private publish(change: Partial<SheetState> = {}): void {
    if (this.isClosed) return;
    const content = { ...this.base, ...this.changes };
    const { isUnsaved, ancestors } = this;
    let isKept = true;
    if (isUnsaved && this.changes.sql != null) {
      const changed = Object.keys(this.changes) as (keyof Content)[];
      const draft = { key: this.id ?? this.key, content, changed, ancestors, time: Date.now() };
      isKept = this.drafts.write(this.key, draft);
    } else {
      this.drafts.remove(this.key);
    }
    this.set({ ...change, content, isUnsaved, isKept });
  }

  private syncIn(milliseconds: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.sync(), milliseconds);
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.turn.then(work);
    this.turn = done.catch(() => undefined);
    return done;
  }

  private async exchange(evenIfBlank: boolean): Promise<void> {
    if (this.isClosed) return;
    const isWanted = (): boolean => !this.isClosed && (this.isUnsaved || evenIfBlank);
    if (isWanted() && (this.isInDoubt || !this.id)) await confirmUser(this.user);
    if (this.isInDoubt) await this.read();
    const { trouble } = this.state;
    if (trouble && trouble.kind !== "failed") return;
    if (isWanted()) await this.write();
    else if (trouble) this.publish({ trouble: undefined });
  }

  private async read(): Promise<void> {
    const theirs = await (this.id ? getWorksheet(this.id) : this.findCreated());
    this.isInDoubt = false;
    if (theirs) this.compare(theirs);
  }

  /** The worksheet that a creation without a reply has made, if any. */
  private async findCreated(): Promise<Worksheet | undefined> {
    if (this.ancestors.length === 0) return undefined;
    const namesakes = (await listWorksheets("", deadline())).filter(
      ({ name }) => name === this.state.content.name,
    );
    for (const { id } of namesakes.slice(-10).reverse()) {
      const worksheet = await getWorksheet(id);
      if (readSetting(worksheet.view, "origin") === this.key) return worksheet;
    }
    return undefined;
  }

  private async write(): Promise<void> {
    const { content, stored } = this.state;
    const { changes } = this;
    const sent = fingerprint(content.sql);
    if (!this.ancestors.includes(sent)) this.ancestors = [...this.ancestors, sent].slice(-MOST_ANCESTORS);
    this.publish();
    try {
      const saved = await (stored
        ? putWorksheet(stored.id, { ...changes, version: stored.version })
        : createWorksheet({ ...content, view: withSetting(content.view, "origin", this.key) }));
      this.agree(saved, without(this.changes, content));
    } catch (error) {
      if (!hasStatus(error, 409)) throw error;
      await this.read();
      if (this.state.trouble?.kind === "conflict") return;
      if (this.state.stored?.version === stored?.version) throw error;
      this.syncIn(PAUSE_MS);
    }
  }

  private compare(theirs: Worksheet): void {
    this.id = theirs.id;
    const mine = this.changes.sql;
    if (mine == null || mine === theirs.sql || this.ancestors.includes(fingerprint(theirs.sql))) {
      this.agree(theirs, this.changes);
    } else {
      this.base = { ...this.base, name: theirs.name, folder: theirs.folder };
      this.publish({ trouble: { kind: "conflict", theirs } });
    }
  }

  /** Takes `stored` as what `changes` apply to. */
  private agree(stored: Worksheet, changes: Partial<Content>): void {
    // A save that is still on its way can only arrive while the version stays.
    const isSameVersion = stored.version === (this.state.stored ?? stored).version;
    const seen = fingerprint(stored.sql);
    this.ancestors = [...(isSameVersion ? this.ancestors.filter((other) => other !== seen) : []), seen];
    this.id = stored.id;
    this.base = contentOf(stored);
    this.changes = without(changes, this.base);
    this.publish({ stored, hasContent: true, trouble: undefined });
  }

  private fail(error: Error): void {
    if (this.isClosed) return;
    this.isInDoubt = true;
    if (this.id && hasStatus(error, 404)) return this.publish({ trouble: { kind: "gone" } });
    // These two wait for the person, whatever else fails meanwhile.
    if (this.state.trouble && this.state.trouble.kind !== "failed") return;
    this.publish({ trouble: { kind: "failed", error } });
    if (mayPass(error) && this.isUnsaved) this.syncIn(RETRY_MS);
  }
}
