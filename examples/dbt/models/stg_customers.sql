select id, name, lower(email) as email, Subscribed
from {{ ref('raw_customers') }}
