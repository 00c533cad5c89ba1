#!/usr/bin/env bash
# Installs Spark, Trino, Hive Metastores and Apache's REST compatibility kit into the cache, then runs
# the tests in tests/interop. Arguments go to pytest. Called by ./dev, which has built the program.
set -euo pipefail

TARN_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cd "$TARN_ROOT"
# shellcheck source=scripts/setup.sh
source scripts/setup.sh

export TARN_INTEROP_ENV TARN_INTEROP_JARS
TARN_INTEROP_ENV=$TARN_CACHE/interop-$(sha256sum <environment-interop.yml | cut -c1-12)
TARN_INTEROP_JARS=$TARN_CACHE/jars-$(sha256sum <tests/interop/pom.xml | cut -c1-12)

install_jars() {
  [[ -d $TARN_INTEROP_JARS ]] && return
  echo "Fetching the peers' jars into $TARN_INTEROP_JARS" >&2
  local scratch=$TARN_INTEROP_JARS.partial options=-XX:TieredStopAtLevel=1 store profile
  # conda's Java has a trust store of its own, which lacks any authority added to the system's.
  for store in /etc/ssl/certs/java/cacerts /etc/pki/java/cacerts; do
    [[ -r $store ]] && options+=" -Djavax.net.ssl.trustStore=$store"
  done
  rm -rf "$scratch"
  for profile in hive3 hive4 kit spark tpcds; do
    JAVA_HOME=$TARN_INTEROP_ENV/lib/jvm MAVEN_OPTS="$options ${MAVEN_OPTS:-}" \
      "$TARN_INTEROP_ENV/bin/mvn" --batch-mode --quiet --strict-checksums \
      --file tests/interop/pom.xml --activate-profiles "$profile" \
      -Dmaven.repo.local="$TARN_CACHE/maven" -DoutputDirectory="$scratch/$profile" \
      org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies >&2
  done
  mv "$scratch" "$TARN_INTEROP_JARS"
}

exec {lock}>"$TARN_CACHE/interop.lock"
flock "$lock"
install_environment environment-interop.yml "$TARN_INTEROP_ENV"
install_jars
exec {lock}>&-

exec pytest --override-ini testpaths=tests/interop "$@"
