select days.total
from (select sum(revenue) as total from {{ ref('daily_revenue') }}) as days
where days.total <> (select sum(amount) from {{ ref('orders') }})
