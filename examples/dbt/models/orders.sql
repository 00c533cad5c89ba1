{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key='id',
    properties={'partitioning': "ARRAY['month(ordered_on)']"},
) }}

select *
from {{ ref('stg_orders') }}
{% if is_incremental() %}
where updated_at > (select max(updated_at) from {{ this }})
{% endif %}
