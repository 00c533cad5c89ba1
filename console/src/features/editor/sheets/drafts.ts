import { randomId } from "../fingerprint";
import type { Content } from "./worksheets";

/** Text that the server does not have yet. */
export interface Draft {
  /** The worksheet's id, or the key of a sheet that has none yet. */
  key: string;
  content: Content;
  changed: (keyof Content)[];
  /** Fingerprints of the texts that this one may replace without asking. */
  ancestors: string[];
  time: number;
}

const ROLL_CALL_MS = 250;

function parse(text: string | null): Draft | undefined {
  try {
    const draft = JSON.parse(text ?? "") as Draft;
    const hasTexts = typeof draft.key === "string" && typeof draft.content.sql === "string";
    return hasTexts && Array.isArray(draft.changed) && Array.isArray(draft.ancestors) ? draft : undefined;
  } catch {
    return undefined;
  }
}

/** Undefined if the browser's storage is full or forbidden. */
function inStorage<T>(work: (storage: Storage) => T): T | undefined {
  try {
    return work(localStorage);
  } catch {
    return undefined;
  }
}

/** What the browser keeps for one user. Each load of the page writes drafts under a name of its own. */
export class Drafts {
  private readonly prefix: string;
  private readonly tab = randomId();
  private readonly channel = new BroadcastChannel("tarn/drafts");
  private readonly openTabs = new Set<unknown>([this.tab]);

  constructor(user: string) {
    this.prefix = `tarn/${encodeURIComponent(user)}/`;
    this.channel.onmessage = ({ data }: MessageEvent<unknown>) => {
      if (data === "?") this.channel.postMessage(this.tab);
      else this.openTabs.add(data);
    };
  }

  /** The key of the sheet that was shown last. */
  get last(): string | undefined {
    return inStorage((storage) => storage.getItem(`${this.prefix}worksheet`)) || undefined;
  }

  set last(key: string | undefined) {
    inStorage((storage) => storage.setItem(`${this.prefix}worksheet`, key ?? ""));
  }

  /** False if the browser would not keep it. */
  write(slot: string, draft: Draft): boolean {
    const write = (storage: Storage): true => {
      storage.setItem(this.item(slot), JSON.stringify(draft));
      return true;
    };
    return inStorage(write) ?? false;
  }

  remove(slot: string): void {
    inStorage((storage) => storage.removeItem(this.item(slot)));
  }

  /**
   * Hands over the drafts of tabs that are gone, newest first. `adopt` writes each anew before it returns.
   * A tab that is too slow to answer loses nothing: it still has its text, and so has this one.
   */
  async recover(adopt: (draft: Draft) => { isKept: boolean }): Promise<void> {
    if (this.ofOtherTabs().length === 0) return;
    this.channel.postMessage("?");
    await new Promise((resolve) => setTimeout(resolve, ROLL_CALL_MS));
    for (const { item, text, draft } of this.ofOtherTabs()) {
      // The storage may have room for only one of the two.
      localStorage.removeItem(item);
      if (!adopt(draft).isKept) inStorage((storage) => storage.setItem(item, text));
    }
  }

  private item(slot: string): string {
    return `${this.prefix}draft/${this.tab}/${slot}`;
  }

  private ofOtherTabs(): { item: string; text: string; draft: Draft }[] {
    const start = `${this.prefix}draft/`;
    return (inStorage((storage) => Object.keys(storage)) ?? [])
      .filter((item) => item.startsWith(start) && !this.openTabs.has(item.slice(start.length).split("/")[0]))
      .flatMap((item) => {
        const text = localStorage.getItem(item) ?? "";
        const draft = parse(text);
        return draft ? [{ item, text, draft }] : [];
      })
      .sort((a, b) => b.draft.time - a.draft.time);
  }
}
