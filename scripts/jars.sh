# shellcheck shell=bash
# Sourced after setup.sh.

# fetch_jars ENVIRONMENT POM FOLDER [ARGUMENT...]
# Copies the jars that a POM names into a folder, with the Maven of an installed environment.
fetch_jars() {
  local environment=$1 pom=$2 folder=$3 options=-XX:TieredStopAtLevel=1 store
  shift 3
  # conda's Java has a trust store of its own, which lacks any authority added to the system's.
  for store in /etc/ssl/certs/java/cacerts /etc/pki/java/cacerts; do
    [[ -r $store ]] && options+=" -Djavax.net.ssl.trustStore=$store"
  done
  JAVA_HOME=$environment/lib/jvm MAVEN_OPTS="$options ${MAVEN_OPTS:-}" \
    "$environment/bin/mvn" --batch-mode --quiet --strict-checksums --file "$pom" "$@" \
    -Dmaven.repo.local="$TARN_CACHE/maven" -DoutputDirectory="$folder" \
    org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies >&2
}
