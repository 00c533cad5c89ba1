import type { ReactNode } from "react";
import { useParams } from "react-router";

import { HistoryList } from "./HistoryList";
import { QueryDetail } from "./QueryDetail";

export default function HistoryPage(): ReactNode {
  const { query } = useParams();
  return query === undefined ? <HistoryList /> : <QueryDetail key={query} id={query} />;
}
