import type { ReactNode } from "react";

export default function ConnectPage(): ReactNode {
  return null;
}
