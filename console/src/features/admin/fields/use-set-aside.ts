import { useRef } from "react";

import { valueAt } from "../frame/draft";
import { useFormState } from "../frame/form-context";

/**
 * For a choice that decides which fields there are. Call the result with the paths of the old choice and of
 * the new. Those that go leave the draft, and are as they were if they come back.
 */
export function useSetAside(): (before: string[], after: string[]) => void {
  const { draft, set } = useFormState();
  const aside = useRef(new Map<string, unknown>());
  return (before, after) => {
    for (const path of before.filter((path) => !after.includes(path))) {
      aside.current.set(path, valueAt(draft, path));
      set(path, undefined);
    }
    for (const path of after.filter((path) => !before.includes(path))) set(path, aside.current.get(path));
  };
}
