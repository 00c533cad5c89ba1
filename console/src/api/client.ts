import createClient from "openapi-fetch";

import type { paths } from "./schema";
import type { Schemas } from "./types";

/** Beside the page, so that a proxy may serve both under a path. */
export const API_URL = new URL("api/v1", document.baseURI).href;

/** The server takes the cookie for a change only with this header, which other sites cannot send. */
export const CONSOLE_HEADERS = { "X-Tarn-Console": "1" };

/** The routes of the OpenAPI document. Pass each call to `request`. */
export const api = createClient<paths>({ baseUrl: API_URL, headers: CONSOLE_HEADERS });

/** Has an event "doubt" whenever a call suggests that the sign-in has ended, or the server is gone. */
export const doubts = new EventTarget();

/** A refusal by the server, or a statement's failure. `status` is 0 if there was no reply. */
export class ApiError extends Error {
  readonly status: number;
  readonly code: string;
  /** The path of the wrong field in what was sent, like "allow[0].groups". */
  readonly field?: string;
  readonly requestId?: string;

  constructor(status: number, error: { code: string; message: string; field?: string; requestId?: string }) {
    super(error.message);
    this.status = status;
    this.code = error.code;
    this.field = error.field;
    this.requestId = error.requestId;
  }
}

/** The error that a reply stands for. One from a proxy may have any body. */
export function failure(status: number, body?: unknown): ApiError {
  const error = (body as Partial<Schemas["ErrorReply"]> | undefined)?.error;
  if (error?.code === "UNAUTHENTICATED") doubts.dispatchEvent(new Event("doubt"));
  if (error?.message) return new ApiError(status, error);
  if (status !== 0 && status < 502) {
    return new ApiError(status, {
      code: "HTTP_ERROR",
      message: `The server answered with status ${status}.`,
    });
  }
  doubts.dispatchEvent(new Event("doubt"));
  return new ApiError(0, { code: "UNREACHABLE", message: "The server cannot be reached." });
}

/** The body of a reply that is a success. Throws an `ApiError`, unless the call was aborted. */
export async function request<T>(
  call: Promise<{ data?: T; error?: unknown; response: Response }>,
): Promise<T> {
  const reply = await call.catch((error: unknown) => {
    throw error instanceof DOMException && error.name === "AbortError" ? error : failure(0);
  });
  if (!reply.response.ok) throw failure(reply.response.status, reply.error);
  return reply.data as T;
}

/** A name for a route's path. However they are encoded, a browser takes "." and ".." for steps in it. */
export function reachable(name: string): string {
  if (name !== "." && name !== "..") return name;
  throw new Error(`A browser cannot reach anything named "${name}". Use the command line.`);
}

/** The items of all pages of a list. */
export async function allPages<T>(
  load: (pageToken?: string) => Promise<{ items: T[]; nextPageToken: string | null }>,
): Promise<T[]> {
  const items: T[] = [];
  let pageToken: string | undefined;
  do {
    const page = await load(pageToken);
    items.push(...page.items);
    pageToken = page.nextPageToken ?? undefined;
  } while (pageToken);
  return items;
}
