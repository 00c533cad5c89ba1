#!/usr/bin/env bash
# Installs Spark, Trino, Hive Metastores and Apache's REST compatibility kit into the cache, then runs
# the tests in tests/interop. Arguments go to pytest. Called by ./dev, which has built the program.
# With --where, prints the folders of the environment and the jars instead, for the benchmarks.
set -euo pipefail

TARN_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cd "$TARN_ROOT"
# shellcheck source=scripts/setup.sh
source scripts/setup.sh
# shellcheck source=scripts/jars.sh
source scripts/jars.sh

export TARN_INTEROP_ENV TARN_INTEROP_JARS
TARN_INTEROP_ENV=$(pinned_folder interop environment-interop.yml)
TARN_INTEROP_JARS=$(pinned_folder jars tests/interop/pom.xml)

install_jars() {
  [[ -d $TARN_INTEROP_JARS ]] && return
  echo "Fetching the peers' jars into $TARN_INTEROP_JARS" >&2
  local scratch=$TARN_INTEROP_JARS.partial profile
  rm -rf "$scratch"
  for profile in hive3 hive4 kit spark tpcds; do
    fetch_jars "$TARN_INTEROP_ENV" tests/interop/pom.xml "$scratch/$profile" --activate-profiles "$profile"
  done
  mv "$scratch" "$TARN_INTEROP_JARS"
}

locked interop install_environment environment-interop.yml "$TARN_INTEROP_ENV"
locked interop install_jars

if [[ ${1:-} == --where ]]; then
  printf '%s\n' "$TARN_INTEROP_ENV" "$TARN_INTEROP_JARS"
  exit
fi

exec pytest --override-ini testpaths=tests/interop "$@"
