#!/usr/bin/env bash
# Installs Node and the console's packages, then does one of the console's chores.
#
#   build PACK    writes the file that is linked into the program, unless it is up to date
#   test [...]    runs the browser tests; further arguments go to Playwright
#   bench [...]   prints how quick the console is, in the same way
#   lint, format, api
#   exec ...      runs a command in console/, with Node on PATH
set -euo pipefail

TARN_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cd "$TARN_ROOT"
# shellcheck source=scripts/setup.sh
source scripts/setup.sh

node_env=$(pinned_folder console environment-console.yml)
export PATH=$node_env/bin:$TARN_ROOT/console/node_modules/.bin:$PATH
cd console

install_packages() {
  cmp -s package-lock.json node_modules/.installed && return
  echo "Installing the console's packages" >&2
  npm ci --loglevel error >&2
  cp package-lock.json node_modules/.installed
}

locked console install_environment environment-console.yml "$node_env"
locked console install_packages

# conda-forge has no Chromium, so it is the system's.
find_chromium() {
  command -v chromium || command -v chromium-browser || command -v google-chrome
}

install_chromium() {
  if [[ $EUID != 0 ]] || ! command -v apt-get >/dev/null; then
    echo "The browser tests need Chromium. Install it, or name its program in TARN_CHROMIUM." >&2
    exit 1
  fi
  apt-get update -qq >&2
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends chromium >&2
}

chore=${1-}
shift || true
case $chore in
  build)
    sources=$(find src scripts ./*.* -type f -print0 | sort -z | xargs -0 sha256sum | sha256sum)
    if [[ ! -e $1 || ! -e $1.sources || $(<"$1.sources") != "$sources" ]]; then
      TARN_CONSOLE_PACK=$1 npm run --silent build
      echo "$sources" >"$1.sources"
    fi
    ;;
  test | bench)
    [[ -n ${TARN_CHROMIUM-} ]] || find_chromium >/dev/null || install_chromium
    TARN_CHROMIUM=${TARN_CHROMIUM:-$(find_chromium)} exec npm run --silent "$chore" -- "$@"
    ;;
  lint | format | api) exec npm run --silent "$chore" ;;
  exec) exec "$@" ;;
  *) echo "Unknown chore: $chore" >&2 && exit 2 ;;
esac
