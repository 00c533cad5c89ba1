{{ config(materialized='incremental', incremental_strategy='delete+insert', unique_key='id') }}

select id, email, subscribed
from {{ ref('stg_customers') }}
