import type { Dialect } from "@/api/types";
import { quoteName } from "@/lib/sql-text";

function words(text: string): string[] {
  return text.trim().split(/\s+/);
}

/** As a name, one of these needs quotes somewhere, in some dialect. */
const RESERVED = words(`
  all and anti as between case cast cross current_catalog current_date current_schema current_time
  current_timestamp current_user distinct div else end except exists false fetch for from full group having
  ilike in inner intersect interval is join lateral left like limit localtime localtimestamp minus natural
  not null offset on or order outer regexp right rlike select semi set table then true union using values
  when where window with`);

const COMMON = words(`
  add alter analyze asc begin by call cascade catalog catalogs column columns comment commit create cube
  current delete desc describe drop escape execute explain filter first following functions grouping if
  ignore insert into last matched merge nulls over partition preceding recursive rename replace rollback
  rollup row rows schema schemas sets show tables tablesample to transaction truncate try_cast unbounded
  update use view zone`);

const SPARK = words(`
  branch database databases extended location of options overwrite partitioned pivot purge tag
  tblproperties temp temporary unpivot unset views`);

const TRINO = words("deallocate next of only ordinality prepare properties session unnest");

const TYPES = words(
  "array bigint boolean char date decimal double int integer map smallint timestamp tinyint",
);

export function keywordsOf(dialect: Dialect): string[] {
  return [...RESERVED, ...COMMON, ...(dialect === "spark" ? SPARK : TRINO)];
}

export function typesOf(dialect: Dialect): string[] {
  const own = dialect === "spark" ? "binary float string struct timestamp_ntz" : "json real uuid varbinary";
  return [...TYPES, "varchar", ...words(own)];
}

export function isReserved(word: string): boolean {
  return RESERVED.includes(word.toLowerCase());
}

/** A name as a person would type it: only the parts that need quotes have them. */
export function spellName(parts: string[], dialect: Dialect): string {
  const isPlain = (part: string): boolean => /^[A-Za-z_]\w*$/.test(part) && !isReserved(part);
  return parts.map((part) => (isPlain(part) ? part : quoteName([part], dialect))).join(".");
}
