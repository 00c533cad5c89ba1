import type { ReactNode } from "react";

export default function AdminPortal(): ReactNode {
  return null;
}
