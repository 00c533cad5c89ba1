select name, email, spent
from {{ ref('customers') }}
where spent >= 20
