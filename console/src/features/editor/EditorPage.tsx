import type { ReactNode } from "react";

export default function EditorPage(): ReactNode {
  return null;
}
