#!/usr/bin/env bash
# Installs the SQL clients and drivers into the cache, then runs the tests in tests/clients.
# Arguments go to pytest. Called by ./dev, which has built the program.
# With --which-python, it prints the path of their Python instead, for the benchmarks.
set -euo pipefail

TARN_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cd "$TARN_ROOT"
# shellcheck source=scripts/setup.sh
source scripts/setup.sh
# shellcheck source=scripts/jars.sh
source scripts/jars.sh

export TARN_CLIENTS_ENV TARN_CLIENTS_JARS
TARN_CLIENTS_ENV=$(pinned_folder clients environment-clients.yml)
TARN_CLIENTS_JARS=$(pinned_folder jars tests/clients/pom.xml)

install_jars() {
  [[ -d $TARN_CLIENTS_JARS ]] && return
  echo "Fetching the clients' jars into $TARN_CLIENTS_JARS" >&2
  rm -rf "$TARN_CLIENTS_JARS.partial"
  fetch_jars "$TARN_CLIENTS_ENV" tests/clients/pom.xml "$TARN_CLIENTS_JARS.partial" -Dmdep.stripVersion=true
  mv "$TARN_CLIENTS_JARS.partial" "$TARN_CLIENTS_JARS"
}

locked clients install_environment environment-clients.yml "$TARN_CLIENTS_ENV"
locked clients install_jars

if [[ ${1-} == --which-python ]]; then
  echo "$TARN_CLIENTS_ENV/bin/python"
  exit
fi
exec "$TARN_CLIENTS_ENV/bin/python" -m pytest --override-ini testpaths=tests/clients "$@"
