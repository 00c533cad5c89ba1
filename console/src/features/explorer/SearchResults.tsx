import { Anchor, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { Columns2, SearchX } from "lucide-react";
import type { KeyboardEvent, ReactNode } from "react";
import { Link, useLocation } from "react-router";

import { api, request } from "@/api/client";
import { NAMES_KEY } from "@/api/names";
import type { Schemas } from "@/api/types";
import { Empty } from "@/components/Empty";
import { Loaded, Loading } from "@/components/Loaded";
import { countOf, formatCount } from "@/lib/format";
import { dataLink } from "@/lib/links";
import { useDomain } from "@/session/context";

import classes from "./Explorer.module.css";
import { KINDS } from "./kinds";

type Results = Schemas["SearchResults"];

export function wordsOf(text: string): string[] {
  return text.split(/[\s.]+/).filter(Boolean);
}

function marked(text: string, words: string[]): ReactNode {
  const pattern = words.map((word) => word.replace(/[$()*+?[\\\]^{|}]/g, "\\$&")).join("|");
  const parts = text.split(new RegExp(`(${pattern})`, "iu"));
  return parts.map((part, index) => (index % 2 === 1 ? <mark key={index}>{part}</mark> : part));
}

function Hit({ hit, words }: { hit: Schemas["SearchHit"]; words: string[] }): ReactNode {
  const { pathname, search } = useLocation();
  const to = dataLink(hit) + (hit.column === null ? "" : `&${new URLSearchParams({ column: hit.column })}`);
  const Icon = hit.column === null ? KINDS[hit.kind].icon : Columns2;
  const place = [hit.catalog, hit.database, ...(hit.column === null ? [] : [hit.table])].join(".");
  return (
    <li>
      <Link to={to} className={classes.hit} aria-current={to === pathname + search || undefined}>
        <Icon size={14} />
        <Text truncate>{marked(hit.column ?? hit.table, words)}</Text>
        <Text size="xs" c="dimmed" truncate title={place}>
          {place}
        </Text>
        {hit.comment && (
          <Text size="xs" lineClamp={2} className="tarn-wrap">
            {marked(hit.comment, words)}
          </Text>
        )}
      </Link>
    </li>
  );
}

/** What was not searched. */
function Gaps({ results, onAgain }: { results: Results; onAgain: () => void }): ReactNode {
  const { cutShort, tablesRead, tableCount, problems, problemCount } = results;
  if (!cutShort && problemCount === 0) return null;
  return (
    <div className={classes.gaps}>
      {cutShort && (
        <div>
          The search was cut short.{" "}
          {tablesRead < tableCount &&
            `It read the columns of ${formatCount(tablesRead)} of ${countOf(tableCount, "table")}. `}
          <Anchor component="button" inherit underline="always" onClick={onAgain}>
            Search again
          </Anchor>
        </div>
      )}
      {problemCount > 0 && (
        <details>
          <summary>
            {countOf(problemCount, "catalog or table", "catalogs or tables")} could not be read
          </summary>
          <ul>
            {problems.map(({ catalog, database, table, error }, index) => (
              <li key={index}>
                <b>{[catalog, database, table].filter(Boolean).join(".")}</b>: {error.message}
              </li>
            ))}
            {problemCount > problems.length && (
              <li>And {formatCount(problemCount - problems.length)} more.</li>
            )}
          </ul>
        </details>
      )}
    </div>
  );
}

function moveAmongHits(event: KeyboardEvent<HTMLElement>): void {
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  const links = [...event.currentTarget.querySelectorAll("a")];
  const at = links.findIndex((link) => link === event.target);
  links[at + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
  event.preventDefault();
}

/** Searches the chosen domain, once the typing pauses. */
export function SearchResults({ text }: { text: string }): ReactNode {
  const { domain } = useDomain();
  const catalog = domain && (domain.catalogs ?? []);
  const [settled] = useDebouncedValue(wordsOf(text).join(" "), 200);
  const query = useQuery({
    queryKey: [NAMES_KEY, "search", settled, catalog],
    queryFn: ({ signal }) =>
      request(api.GET("/search", { params: { query: { text: settled, catalog } }, signal })),
    // To name no catalog is to search all.
    enabled: settled !== "" && catalog?.length !== 0,
    placeholderData: (earlier) => earlier,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  if (!wordsOf(text).length) return null;

  const list = (results: Results): ReactNode => {
    const { hits, hitCount } = results;
    const all = countOf(hitCount, "match", "matches");
    const count = hits.length < hitCount ? `The best ${hits.length} of ${all}` : all;
    return (
      <>
        <Text size="xs" c="dimmed" px={8} py={4} role="status">
          {query.isFetching ? "Searching…" : count}
        </Text>
        <Gaps results={results} onAgain={() => void query.refetch()} />
        <ul onKeyDown={moveAmongHits}>
          {hits.map((hit, index) => (
            <Hit key={index} hit={hit} words={wordsOf(settled)} />
          ))}
        </ul>
        {hitCount === 0 && (
          <Empty icon={SearchX} title="Nothing found">
            The search looks at the names and comments of tables and columns.
          </Empty>
        )}
      </>
    );
  };
  let content = settled ? <Loaded query={query}>{list}</Loaded> : <Loading />;
  if (catalog?.length === 0) content = <Empty icon={SearchX} title="This domain has no catalogs" />;
  return (
    <section className={classes.results} aria-label="Search results">
      {content}
    </section>
  );
}
