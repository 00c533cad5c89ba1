-- Forms that dbt-trino sends. tests/clients/test_dbt.py runs dbt itself.

/* {"app": "dbt"} */ create schema if not exists "lakehouse"."Mart";
select schema_name from "lakehouse".INFORMATION_SCHEMA.schemata where schema_name = 'mart';
--> ["mart"]

-- Seeds.
create table "lakehouse"."Mart"."Seed" ("id" INTEGER, "price" DOUBLE, "ok" boolean, "at" TIMESTAMP, "code" char(2), "raw" varbinary, "day" DATE);
EXECUTE IMMEDIATE 'insert into "lakehouse"."Mart"."Seed" ("id", "price", "ok", "at", "code", "raw", "day") values
  (?,?,?,?,CHAR ''ab'',VARBINARY ''x'',?),(?,?,?,?,?,?,DATE ''2024-02-01'')'
USING 1,DECIMAL '1.5',true,TIMESTAMP '2024-01-01 09:00:00.000000',DATE '2024-01-31',DECIMAL '2',NULL,NULL,NULL,NULL,NULL;
--> [2]

-- Views and their comments.
create or replace view "lakehouse"."Mart"."V" security definer as select id, price from "lakehouse"."Mart"."Seed";
create or replace view mart.other comment 'c' security invoker as select 1 as n;
create view mart.bad security nobody as select 1 as n;
--! NOT_SUPPORTED SECURITY
comment on view "lakehouse"."Mart"."V" is 'It''s a view';
comment on column "lakehouse"."Mart"."V".ID is 'The key';
comment on column "lakehouse"."Mart"."V"."price" is null;
comment on column mart.v.absent is 'x';
--! COLUMN_NOT_FOUND absent
comment on view mart.other is null;
comment on view mart.absent is 'x';
--! TABLE_NOT_FOUND does not exist
alter table mart.v add column n integer;
--! INVALID_ARGUMENT is a view
select * from mart.v;
--> [1, 1.5]
--> [2, null]

-- dbt looks names up in lower case.
select t.table_catalog as database, t.table_name as name, t.table_schema as schema,
  case when mv.name is not null then 'materialized_view' when t.table_type = 'BASE TABLE' then 'table'
       when t.table_type = 'VIEW' then 'view' else t.table_type end as table_type
from "lakehouse".INFORMATION_SCHEMA.tables t
left join (select * from system.metadata.materialized_views where catalog_name = 'lakehouse' and schema_name = 'mart') mv
  on mv.catalog_name = t.table_catalog and mv.schema_name = t.table_schema and mv.name = t.table_name
where t.table_schema = 'mart';
--> ["lakehouse", "seed", "mart", "table"]
--> ["lakehouse", "other", "mart", "view"]
--> ["lakehouse", "v", "mart", "view"]

with tables as (select table_schema, table_name, null as "table_owner" from "lakehouse".INFORMATION_SCHEMA.tables where table_schema in ('mart')),
columns as (select table_schema, table_name, column_name, comment from "lakehouse".INFORMATION_SCHEMA.columns where table_name in ('v', 'other')),
table_comment as (select schema_name as table_schema, table_name, comment as "table_comment" from system.metadata.table_comments where catalog_name = 'lakehouse')
select table_name, table_owner, column_name, comment, table_comment
from tables join columns using ("table_schema", "table_name") join table_comment using ("table_schema", "table_name");
--> ["v", null, "id", "The key", "It's a view"]
--> ["v", null, "price", null, "It's a view"]
--> ["other", null, "n", null, null]

-- Tables, also with a contract.
create table if not exists "lakehouse"."Mart"."t" (id integer not null, price double) comment 'T' WITH (format = 'PARQUET', type = 'ICEBERG');
insert into "lakehouse"."Mart"."t" (select id, price from (with s as (select * from mart.v) select * from s) as model_subq);
--> [2]
create or replace table "lakehouse"."Mart"."t__dbt_tmp" comment 'T' as (with s as (select * from mart.v) select * from s where id = 1);

-- delete+insert and microbatch.
delete from "lakehouse"."Mart"."t" where exists (
  select 1 from "lakehouse"."Mart"."t__dbt_tmp" where "lakehouse"."Mart"."t".id = "lakehouse"."Mart"."t__dbt_tmp".id) and price > 0;
--> [1]
delete from mart.seed where (at >= TIMESTAMP '2024-01-01 00:00:00+00:00' and at < TIMESTAMP '2024-01-02 00:00:00+00:00');
--> [1]

-- on_schema_change.
alter table mart.t add column "id__dbt_alter" varchar;
update mart.t set "id__dbt_alter" = CAST("id" AS varchar);
alter table mart.t drop column "id";
alter table mart.t rename column "id__dbt_alter" to "id";
alter table mart.t add column "place" row(x integer);
alter table mart.t add column "place"."y" varchar;
alter table mart.t alter column "place"."x" set data type bigint;
alter table mart.t drop column "place"."y";
select column_name, data_type from "lakehouse".INFORMATION_SCHEMA.columns where table_catalog = 'lakehouse' and table_schema = 'mart' and table_name = 't';
--> ["price", "double"]
--> ["id", "varchar"]
--> ["place", "row(x bigint)"]

-- Its macros for other packages.
select to_milliseconds(CAST(CAST('2024-03-01' AS TIMESTAMP) AS DATE) - CAST(CAST('2024-02-01' AS TIMESTAMP) AS DATE)) / 86400000,
  dow(CAST(DATE '2024-03-01' AS TIMESTAMP)), lower(to_hex(md5(to_utf8(cast(1 as varchar))))), concat(array[1], array[2]),
  date_add('day', row_number() over (order by 1) - 1, cast('2024-01-01' as date)), substr('abc', -1 * (2));
--> [29, 5, "c4ca4238a0b923820dcc509a6f75849b", [1, 2], "2024-01-01", "bc"]
select array_join(slice(array_agg(n order by n), 1, 2), ',') from (values 'b', 'c', 'a') t(n);
--> ["a,b"]

-- Policies take the place of grants, and there are no materialized views or stored functions.
select grantee, lower(privilege_type) from information_schema.table_privileges where table_schema = 'mart' and table_name = 'v';
--> ["admin", "select"]
grant select on "lakehouse"."Mart"."t" to "ana";
--! NOT_SUPPORTED GRANT
revoke select on "lakehouse"."Mart"."t" from admin;
--! NOT_SUPPORTED REVOKE
create materialized view mart.m as select 1 as n;
--! NOT_SUPPORTED MATERIALIZED VIEW
create or replace function mart.f(n integer) returns integer return n;
--! NOT_SUPPORTED FUNCTION
show functions from "lakehouse"."Mart";
--> none
show functions from absent;
--! DATABASE_NOT_FOUND absent
