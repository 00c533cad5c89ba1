import { Button, SegmentedControl } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { CircleCheck, Hourglass } from "lucide-react";
import { lazy, type ReactNode, Suspense, useMemo, useState } from "react";

import { ApiError } from "@/api/client";
import type { Query } from "@/api/types";
import { Empty } from "@/components/Empty";
import { ErrorAlert } from "@/components/ErrorAlert";
import { Loaded, Loading } from "@/components/Loaded";
import { countOf, formatCount } from "@/lib/format";

import { parseView, type View } from "./chart/settings";
import { DownloadMenu } from "./DownloadMenu";
import { Notice } from "./Notice";
import classes from "./Result.module.css";
import { useResultRows } from "./use-result-rows";

const ResultChart = lazy(() => import("./chart/ResultChart"));

export interface QueryResultProps {
  /** One that has succeeded, and is the user's own. */
  query: Query;
  /** Whether the chart is shown, and its settings. */
  view?: string;
  onViewChange?: (view: string) => void;
}

function isGone(error: Error | null): boolean {
  return error instanceof ApiError && error.status === 404;
}

/** Follows the given view, and also works if nobody keeps the changes. */
function useView({ view: given, onViewChange }: QueryResultProps): [View, (view: View) => void] {
  const [state, setState] = useState({ given, text: given });
  if (state.given !== given) setState({ given, text: given });
  const change = (view: View): void => {
    const text = JSON.stringify(view);
    setState({ given, text });
    onViewChange?.(text);
  };
  return [useMemo(() => parseView(state.text), [state.text]), change];
}

function ResultWithRows(props: QueryResultProps): ReactNode {
  const { id, columns, rowCount } = props.query;
  const { rows, isWhole, isLoading, error, retry } = useResultRows(props.query);
  const result = useMemo(() => rows && { columns, rows }, [columns, rows]);
  const [view, setView] = useView(props);
  const showsChart = view.chart === true;
  // The editor opens without it. With `lazy`, React would hold the first result back for a moment.
  const grid = useQuery({
    queryKey: ["grid"],
    queryFn: () => import("./ResultGrid"),
    staleTime: "static",
    gcTime: Infinity,
  });

  const again = (
    <Button variant="default" size="compact-xs" flex="none" onClick={retry}>
      Try again
    </Button>
  );
  if (!result) {
    if (!error) return <Loading />;
    return isGone(error) ? (
      <Empty icon={Hourglass} title="The result is no longer kept">
        Results are dropped some time after their last use, and when the server stops. Run the statement again
        to get its rows.
      </Empty>
    ) : (
      <ErrorAlert error={error} m="sm" flex="none">
        {again}
      </ErrorAlert>
    );
  }

  const held = result.rows.length;
  const part =
    rowCount === null ? countOf(held, "row") : `${formatCount(held)} of ${countOf(rowCount, "row")}`;
  let rest = "Download the result to get them all.";
  if (error) rest = isGone(error) ? "The rest is no longer kept: run the statement again." : error.message;
  return (
    <>
      <div className={classes.bar}>
        <SegmentedControl
          aria-label="Show as"
          size="xs"
          data={["Table", "Chart"]}
          value={showsChart ? "Chart" : "Table"}
          onChange={(choice) => setView({ ...view, chart: choice === "Chart" })}
        />
        <span className={classes.count}>
          {isWhole ? countOf(held, "row") : `${isLoading ? "Loading:" : "First"} ${part}`}
        </span>
        <DownloadMenu queryId={id} />
      </div>
      {!isWhole && !isLoading && (
        <Notice action={error && !isGone(error) && again}>
          Only the first {part} are here, and {showsChart ? "the chart covers" : "sorting and copying cover"}{" "}
          only those. {rest}
        </Notice>
      )}
      {!showsChart && (
        <Loaded query={grid}>
          {({ ResultGrid }) => <ResultGrid label="Result" {...result} partial={!isWhole} />}
        </Loaded>
      )}
      {showsChart && (
        <Suspense fallback={<Loading />}>
          {isLoading ? (
            <Loading />
          ) : (
            <ResultChart result={result} partial={!isWhole} view={view} onChange={setView} />
          )}
        </Suspense>
      )}
    </>
  );
}

/** A query's rows, as a table or a chart, and their downloads. It fills its parent. */
export function QueryResult(props: QueryResultProps): ReactNode {
  const { id, columns, affectedRows } = props.query;
  return (
    <div className={classes.result}>
      {columns.length > 0 ? (
        <ResultWithRows key={id} {...props} />
      ) : (
        <Empty
          icon={CircleCheck}
          title={affectedRows === null ? "Done" : `${countOf(affectedRows, "row")} affected`}
        />
      )}
    </div>
  );
}
