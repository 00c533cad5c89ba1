import type { ReactNode } from "react";

import logo from "./logo.svg";

export function Logo({ size }: { size: number }): ReactNode {
  return <img src={logo} width={size} height={size} alt="" />;
}
