# shellcheck shell=bash
# Installs the toolchain and libraries into a cache outside the checkout, and exports what the
# build needs to find them. Sourced by ./dev, with TARN_ROOT set.

TARN_CACHE=${TARN_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/tarn}
DUCKDB_VERSION=1.5.1
DUCKDB_SHA256=b370d1620a34a4538ef66524fcee9de8171fa263c701036a92bc0b4c1f2f9c6d

# Prints the folder for what a file of the checkout pins. It is named after the pins, so checkouts
# with different ones do not disturb each other.
pinned_folder() {
  local name=$1 file=$2
  echo "$TARN_CACHE/$name-$(sha256sum <"$TARN_ROOT/$file" | cut -c1-12)"
}

# Runs a command while no other process holds the lock of that name.
locked() {
  local lock
  exec {lock}>"$TARN_CACHE/$1.lock"
  flock "$lock"
  "${@:2}"
  exec {lock}>&-
}

TARN_ENV=$(pinned_folder env environment.yml)
TARN_DUCKDB_SOURCE=$TARN_CACHE/duckdb-$DUCKDB_VERSION

# Installs the packages that a file in the checkout's root lists into a folder.
install_environment() {
  local file=$1 prefix=$2 create
  [[ -e $prefix/.complete ]] && return
  if command -v micromamba >/dev/null; then
    create=(micromamba create --yes)
  elif command -v mamba >/dev/null; then
    create=(mamba env create --yes)
  elif command -v conda >/dev/null; then
    create=(conda env create)
  else
    cat >&2 <<'MESSAGE'
Tarn installs its compiler and libraries with micromamba, mamba or conda, and none is on PATH.
Install one, then run this command again. The smallest is micromamba:
  https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html
MESSAGE
    exit 1
  fi
  echo "Installing $file into $prefix" >&2
  rm -rf "$prefix"
  # pip's part of the installation writes a scratch file beside the environment file.
  cp "$TARN_ROOT/$file" "$TARN_CACHE/$file"
  PIP_ROOT_USER_ACTION=ignore "${create[@]}" --quiet --prefix "$prefix" \
    --file "$TARN_CACHE/$file" >&2
  touch "$prefix/.complete"
}

# The libduckdb package has no headers. They come from DuckDB's source release of the same
# version, as do the TPC-H queries and answers that the benchmark uses.
install_duckdb_source() {
  [[ -d $TARN_DUCKDB_SOURCE ]] && return
  echo "Fetching DuckDB's headers into $TARN_DUCKDB_SOURCE" >&2
  local scratch=$TARN_DUCKDB_SOURCE.partial
  local archive=$scratch/duckdb-$DUCKDB_VERSION.tar.gz
  local inner=duckdb-$DUCKDB_VERSION/external/duckdb
  rm -rf "$scratch"
  "$TARN_ENV/bin/python" -m pip download --quiet --no-binary duckdb --no-deps \
    --dest "$scratch" "duckdb==$DUCKDB_VERSION" >&2
  echo "$DUCKDB_SHA256  $archive" | sha256sum --check --quiet >&2
  tar -xzf "$archive" -C "$scratch" "$inner/src/include" "$inner/third_party" \
    "$inner/extension/tpch/dbgen/queries" "$inner/extension/tpch/dbgen/answers/sf1"
  mv "$scratch/$inner" "$TARN_DUCKDB_SOURCE"
  rm -rf "$scratch"
}

mkdir -p "$TARN_CACHE"
locked setup install_environment environment.yml "$TARN_ENV"
locked setup install_duckdb_source

export TARN_CACHE TARN_ENV TARN_DUCKDB_SOURCE
export PATH=$TARN_ENV/bin:$PATH
export PKG_CONFIG_PATH=$TARN_ENV/lib/pkgconfig
export CCACHE_DIR=$TARN_CACHE/ccache CCACHE_BASEDIR=$TARN_ROOT CCACHE_NOHASHDIR=1
export PYTHONDONTWRITEBYTECODE=1
export AWS_EC2_METADATA_DISABLED=true
