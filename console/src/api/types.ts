import type { components } from "./schema";

export type Schemas = components["schemas"];
export type Me = Schemas["Me"];
export type Dialect = Schemas["Dialect"];
export type Query = Schemas["Query"];
export type Column = Schemas["Column"];

/** A value as the server spells it, so that no digit is lost. */
export type Cell = string | null;

export interface Rows {
  columns: Column[];
  rows: Cell[][];
}
