#!/usr/bin/env bash
# Starts a server on a data folder of its own, with examples/sample.sql. Arguments go to tarn serve.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tarn=${TARN_BINARY:-$root/build/bin/tarn}
data=${TARN_SAMPLE_DIR:-$root/build/sample-data}
# The sample must never reach a shared metastore.
unset TARN_METASTORE TARN_SECRET_KEY TARN_CONFIG

"$tarn" sql --data-dir "$data" -f "$root/examples/sample.sql" >/dev/null

cat <<GUIDE
The sample tables are lakehouse.sample.customers and lakehouse.sample.orders.
In another terminal, with the server's address from below as URL:

  export TARN_TOKEN=\$($(printf '%q token create --user admin --data-dir %q' "$tarn" "$data"))
  $(printf %q "$tarn") sql --server URL -e 'SELECT status, sum(amount) FROM sample.orders GROUP BY status'

Iceberg REST clients take URL/iceberg, the warehouse lakehouse, and that token. docs/clients.md has
recipes for SQL clients. Ctrl-C stops the server.

GUIDE
exec "$tarn" serve --data-dir "$data" "$@"
