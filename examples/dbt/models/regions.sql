{{ config(materialized='table', on_table_exists='replace') }}

select region, count(*) as orders
from {{ ref('stg_orders') }}
group by 1
