# shellcheck shell=bash
# What the scripts share. Installing and building write to standard error only.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(g++ cmake ninja-build ccache pkgconf libboost1.81-dev libcereal-dev libcli11-dev
  libedit-dev libeigen3-dev libfathom-dev libfmt-dev libhwy-dev libicu-dev libopenmpi-dev
  libspdlog-dev libsqlite3-dev libsqlitecpp-dev libyaml-cpp-dev nlohmann-json3-dev)
# shellcheck disable=SC2034
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev python3-pytest python3-pytest-xdist
  openmpi-bin stockfish glaurung gnuchess-book pgn-extract polyglot chromium firefox-esr fonts-liberation
  python3-websocket gnubg gnugo fairymax grhino fairy-stockfish xboard xvfb xauth)
command -v npm >/dev/null || test_packages+=(nodejs npm)
# shellcheck disable=SC2034
lint_packages=(clang-format-19 clang-tidy-19 flake8 git mypy shellcheck)

# Lets checkouts in different folders share one compiler cache.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1

is_debian_12() {
  grep -qx 'ID=debian' /etc/os-release 2>/dev/null && grep -qx 'VERSION_ID="12"' /etc/os-release
}

# Installs the build's packages and those named, where they are missing.
install_packages() {
  local wanted=("${build_packages[@]}" "$@") missing=() installed package as_root=()
  if ! is_debian_12; then
    [[ -f $root/build/release/build.ninja ]] ||
      echo "This is not Debian 12. Install its equivalents of: ${wanted[*]}" >&2
    return
  fi
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null || true)
  for package in "${wanted[@]}"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "As root, run: apt-get install ${missing[*]}" >&2
      exit 1
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq </dev/null >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

# The browser's test driver, and the page's linters.
install_node_modules() {
  [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] ||
    (cd "$root" && npm ci --ignore-scripts --no-audit --no-fund --silent >&2)
}

# build PRESET TARGET [CMAKE_OPTION...]; silent when there is nothing to do.
build() (
  local preset=$1 target=$2 folder=$root/build/$1
  shift 2
  mkdir -p "$folder"
  exec </dev/null >&2 9>"$folder/.lock"
  flock 9
  if [[ ! -f $folder/build.ninja ]] || (($# > 0)); then
    cmake -S "$root" --preset "$preset" --log-level=WARNING "$@" >/dev/null
  fi
  cmake --build "$folder" --target "$target" -j "$(nproc)" |
    sed -u -E '/^ninja: no work to do|Re-checking globbed/d'
)

# Debian's pytest belongs to Debian's Python, which need not be the first on PATH.
run_pytest() {
  local python=/usr/bin/python3
  is_debian_12 || python=python3
  "$python" -m pytest -q -rs -p no:cacheprovider "$@"
}
