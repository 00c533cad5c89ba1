{{ config(
    materialized='incremental',
    incremental_strategy='delete+insert',
    unique_key=['ordered_on', 'region'],
) }}

select ordered_on, region, sum(amount) as revenue
from {{ ref('stg_orders') }}
{% if is_incremental() %}
where ordered_on >= (select max(ordered_on) from {{ this }})
{% endif %}
group by 1, 2
