import type { QueryClient } from "@tanstack/react-query";

import { api, request } from "@/api/client";
import {
  catalogsQuery,
  columnsQuery,
  databasesQuery,
  type ListedTable,
  NAMES_KEY,
  tablesQuery,
} from "@/api/names";
import type { Dialect, Schemas } from "@/api/types";
import { quoteName } from "@/lib/sql-text";

import { fingerprint } from "../fingerprint";
import { nameOf, tokenize } from "./tokens";

/** Where the server starts a session that names no place. */
export const DEFAULT_CATALOG = "lakehouse";
export const DEFAULT_DATABASE = "default";

function orNone<T>(list: Promise<T[]>): Promise<T[]> {
  return list.catch(() => []);
}

/** Looks names up as a session would. One that is still being typed often refers to nothing. */
export class Names {
  readonly dialect: Dialect;
  private readonly cache: QueryClient;
  private readonly session: Schemas["Session"];
  private readonly catalog: string;
  private readonly database: string;

  constructor(cache: QueryClient, session: Schemas["Session"], dialect: Dialect) {
    this.cache = cache;
    this.session = session;
    this.dialect = dialect;
    this.catalog = session.catalog || DEFAULT_CATALOG;
    this.database = session.database || DEFAULT_DATABASE;
  }

  catalogs(): Promise<string[]> {
    return orNone(this.cache.fetchQuery(catalogsQuery()));
  }

  databases(catalog = this.catalog): Promise<string[]> {
    return orNone(this.cache.fetchQuery(databasesQuery(catalog)));
  }

  /** `qualifier` is what stands before a table's own name. */
  async tables(qualifier: string[]): Promise<ListedTable[]> {
    const [catalog, database] = await this.resolve(qualifier);
    return orNone(this.cache.fetchQuery(tablesQuery(catalog, database)));
  }

  async columns(parts: string[]): Promise<{ name: string; type?: string; comment?: string | null }[]> {
    const [catalog, database] = await this.resolve(parts.slice(0, -1));
    return this.cache.fetchQuery(columnsQuery({ catalog, database, table: parts.at(-1) ?? "" })).then(
      ({ columns }) => columns,
      () => orNone(this.columnsInSession(parts)),
    );
  }

  functions(): Promise<Schemas["Functions"]["functions"]> {
    const query = { dialect: this.dialect };
    return orNone(
      this.cache.fetchQuery({
        queryKey: ["functions", this.dialect],
        queryFn: async () => (await request(api.GET("/functions", { params: { query } }))).functions,
        staleTime: Infinity,
      }),
    );
  }

  private async resolve(qualifier: string[]): Promise<[catalog: string, database: string]> {
    const [first, ...rest] = qualifier;
    if (first == null) return [this.catalog, this.database];
    const isCatalog =
      rest.length > 0 && (await this.catalogs()).some((name) => name.toLowerCase() === first.toLowerCase());
    return isCatalog ? [first, rest.join(".")] : [this.catalog, qualifier.join(".")];
  }

  /** Those of a temporary view or a metadata table, which no catalog lists. */
  private columnsInSession(parts: string[]): Promise<{ name: string }[]> {
    const { dialect, session } = this;
    const alias = "completed_table";
    const body = { sql: `FROM ${quoteName(parts, dialect)} ${alias}`, prefix: `${alias}.`, dialect, session };
    return this.cache.fetchQuery({
      queryKey: [NAMES_KEY, "session", fingerprint(JSON.stringify(body))],
      queryFn: async () => {
        const { names } = await request(api.POST("/complete", { body }));
        return names
          .flatMap((name) => [...tokenize(name, dialect)].slice(-1))
          .map((token) => ({ name: nameOf(token) }));
      },
      staleTime: 10_000,
    });
  }
}
