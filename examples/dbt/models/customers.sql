{{ config(materialized='table') }}

select c.id, c.name, c.email, count(o.id) as orders, coalesce(sum(o.amount), 0) as spent
from {{ ref('stg_customers') }} as c
left join {{ ref('stg_orders') }} as o on o.customer_id = c.id
group by 1, 2, 3
