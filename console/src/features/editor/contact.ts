// For work that goes on in the background, through outages and sign-ins.

import { api, ApiError, doubts, request } from "@/api/client";

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.status === status;
}

/** Whether the same call may succeed later, with nothing changed in it. */
export function mayPass(error: unknown): boolean {
  return !(error instanceof ApiError) || [0, 401, 408, 429].includes(error.status) || error.status >= 500;
}

/** Ends a call that hangs as one without a reply. */
export function deadline(): AbortSignal {
  return AbortSignal.timeout(30_000);
}

/** Throws unless the browser's cookie is still this user's: someone else may have signed in since. */
export async function confirmUser(user: string): Promise<void> {
  const { name } = await request(api.GET("/me", { signal: deadline() }));
  if (name === user) return;
  doubts.dispatchEvent(new Event("doubt"));
  throw new ApiError(401, { code: "UNAUTHENTICATED", message: "Someone else has signed in." });
}
