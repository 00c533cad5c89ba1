import { api, ApiError, request } from "@/api/client";
import type { Me } from "@/api/types";

const LINK = /^#\/sign-in\?code=([\w-]+)/;

export const ME_KEY = ["me"];

/** Null if nobody is signed in. */
export async function fetchMe(): Promise<Me | null> {
  try {
    return await request(api.GET("/me"));
  } catch (error) {
    if (error instanceof ApiError && error.status === 401) return null;
    throw error;
  }
}

export function hasLink(): boolean {
  return LINK.test(location.hash);
}

/** Uses the code of a one-time link, if the address has one, and takes it out. Gives why that failed. */
export async function redeemLink(): Promise<Error | undefined> {
  const code = LINK.exec(location.hash)?.[1];
  if (!code) return undefined;
  history.replaceState(null, "", "#/");
  return request(api.POST("/session", { body: { code } })).then(
    () => undefined,
    (error: Error) => error,
  );
}

/** Loads the page anew, so that nothing that was read stays in memory. */
export async function signOut(): Promise<void> {
  await request(api.DELETE("/session"));
  history.replaceState(null, "", "#/");
  location.reload();
}
