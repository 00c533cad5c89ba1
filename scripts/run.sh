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
The link below opens the console, and signs you in as admin. For a new link, run this again.
The sample tables are lakehouse.sample.customers and lakehouse.sample.orders. The console's page
Connect has the settings for SQL and Iceberg clients.

For the command line, in another terminal, with the server's address from below as URL:

  export TARN_TOKEN=\$($(printf '%q token create --user admin --data-dir %q' "$tarn" "$data"))
  $(printf %q "$tarn") sql --server URL -e 'SELECT status, sum(amount) FROM sample.orders GROUP BY status'

Ctrl-C stops the server.

GUIDE
exec "$tarn" serve --data-dir "$data" --sign-in-link "$@"
