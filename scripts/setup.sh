# shellcheck shell=bash
# Gets what the scripts need: from apt where that can be done, and otherwise from conda-forge.
# PLYBOARD_SETUP chooses: apt, conda, or none for a system that has been set up by hand.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Of names with | between them, the first that apt has is taken.
build_packages=(g++ cmake ninja-build pkgconf 'libboost1.81-dev|libboost-dev' libcereal-dev libcli11-dev
  libedit-dev libeigen3-dev libfmt-dev libhwy-dev libicu-dev libspdlog-dev libsqlite3-dev
  libsqlitecpp-dev libyaml-cpp-dev libzstd-dev nlohmann-json3-dev)
# One that ends in ? is left out where apt lacks it, and so are the tests that need it.
build_packages+=('libfathom-dev?' 'libopenmpi-dev?')
python_packages=(python3-dev python3-numpy pybind11-dev)
test_packages=("${python_packages[@]}" libgtest-dev libgmock-dev librapidcheck-dev python3-pytest
  python3-pytest-xdist python3-websocket mypy
  {openmpi-bin,stockfish,glaurung,gnuchess-book,pgn-extract,polyglot,gnubg,gnugo,fairymax,grhino}'?'
  {ccache,fairy-stockfish,xboard,xvfb,xauth,chromium,firefox-esr,fonts-liberation,zsh,fish,groff-base}'?')
command -v npm >/dev/null || test_packages+=(nodejs npm)
# shellcheck disable=SC2034
lint_packages=(clang-format-19 clang-tidy-19 flake8 git mypy shellcheck)

conda_prefix=$root/build/conda
not_in_apt=$root/build/not-in-apt
python=python3

is_installed() {
  local names
  IFS='|' read -ra names <<<"${1%\?}"
  [[ $(dpkg-query -W -f ' ${db:Status-Status}' "${names[@]}" 2>/dev/null) == *' installed'* ]]
}

apt_version() { LC_ALL=C apt-cache policy "$1" | sed -n 's/^  Candidate: \([0-9].*\)/\1/p'; }

# Prints the first of its names that apt can install.
apt_name() {
  local name names
  IFS='|' read -ra names <<<"${1%\?}"
  for name in "${names[@]}"; do
    [[ -z $(apt_version "$name") ]] || { echo "$name" && return; }
  done
}

apt_is_recent() {
  dpkg --compare-versions "$(apt_version cmake)" ge 3.25 &&
    dpkg --compare-versions "$(apt_version "$(apt_name 'libboost1.81-dev|libboost-dev')")" ge 1.81
}

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

# Fails if this system's apt cannot give what is needed.
install_with_apt() {
  local package name missing=() chosen=() lacks_a_need=false
  command -v apt-get >/dev/null || return
  for package in "$@"; do
    if is_installed "$package" || grep -qsxF "$package" "$not_in_apt"; then continue; fi
    missing+=("$package")
    [[ $package == *\? ]] || lacks_a_need=true
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)) && ! sudo -v 2>/dev/null; then
    $lacks_a_need || return 0
    echo "Without root, apt cannot install: ${missing[*]%\?}" >&2
    return 1
  fi

  as_root apt-get update -qq </dev/null >&2 || exit
  apt_is_recent || { echo "This system's CMake or Boost is too old." >&2 && return 1; }
  for package in "${missing[@]}"; do
    name=$(apt_name "$package")
    if [[ -n $name ]]; then
      chosen+=("$name")
    elif [[ $package == *\? ]]; then
      echo "apt has no package ${package%\?}, so it is left out." >&2
      mkdir -p "$root/build" && echo "$package" >>"$not_in_apt"
    else
      echo "apt has no package $package." >&2 && return 1
    fi
  done
  ((${#chosen[@]} > 0)) || return 0
  echo "Installing ${chosen[*]}" >&2
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${chosen[@]}" </dev/null >&2 || exit
}

conda_tool() { type -P micromamba || type -P mamba || type -P conda; }

use_conda() {
  local made_from=$conda_prefix/environment.yml tool
  if ! cmp -s "$root/environment.yml" "$made_from"; then
    if ! tool=$(conda_tool); then
      echo "Install micromamba, mamba or conda, which need no root, and run this again: the rest then" \
        "comes from conda-forge. Or install what environment.yml lists, and set PLYBOARD_SETUP=none." >&2
      exit 1
    fi
    echo "Making a conda-forge environment in $conda_prefix" >&2
    rm -rf "$conda_prefix"
    "$tool" env create --yes --quiet --prefix "$conda_prefix" --file "$root/environment.yml" </dev/null >&2
    cp "$root/environment.yml" "$made_from"
    # A build that was set up with other compilers and libraries would go on using those.
    rm -rf "$root"/build/*/{CMakeCache.txt,build.ninja}
  fi
  export CONDA_PREFIX=$conda_prefix CMAKE_PREFIX_PATH=$conda_prefix
  export PATH=$conda_prefix/bin:$PATH PKG_CONFIG_PATH=$conda_prefix/lib/pkgconfig
  python=$conda_prefix/bin/python3
}

# Installs the build's packages and those named, where they are missing, and sets $python.
install_packages() {
  local way=${PLYBOARD_SETUP:-}
  [[ -n $way || ! -d $conda_prefix ]] || way=conda
  case $way in
  none) python=$(command -v python3 || true) ;;
  conda) use_conda ;;
  apt | '')
    # The system's Python modules belong to its own Python, which need not be the first on PATH.
    # shellcheck disable=SC2034
    python=/usr/bin/python3
    if ! install_with_apt "${build_packages[@]}" "$@"; then
      [[ -z $way ]] || exit 1
      use_conda
    fi
    ;;
  *) echo "PLYBOARD_SETUP must be apt, conda or none, not $way" >&2 && exit 2 ;;
  esac
}

# The browser's test driver, and the page's linters.
install_node_modules() {
  [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] ||
    (cd "$root" && npm ci --ignore-scripts --no-audit --no-fund --silent >&2)
}

# What builds a wheel, and python-chess to compare with. Debian 12 has neither, so they come from
# conda-forge if they can, and otherwise their tests are skipped.
install_python_tools() {
  local tools=$root/build/python-tools tool
  [[ ! -d $conda_prefix ]] || return 0
  if [[ ! -e $tools/peers/chess ]] && tool=$(conda_tool); then
    rm -rf "$tools"
    "$tool" create --yes --quiet --prefix "$tools" --override-channels --channel conda-forge \
      python pip numpy pybind11 scikit-build-core chess </dev/null >&2
    mkdir "$tools/peers"
    ln -s "$("$tools/bin/python" -c 'import chess; print(*chess.__path__)')" "$tools/peers/chess"
  fi
  export PYTHONPATH=$tools/peers${PYTHONPATH:+:$PYTHONPATH}
}
