# shellcheck shell=bash
# What the scripts share. Installing and building write to standard error only.

# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

# Lets checkouts in different folders share one compiler cache.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1

# Turns Ninja's line for each step into a percentage, and passes all else on.
show_progress() {
  local line percent shown=-1 start=$SECONDS in_place=false
  [[ ! -t 1 ]] || in_place=true
  while IFS= read -r line; do
    if [[ $line =~ ^\[([0-9]+)/([0-9]+)\] ]]; then
      [[ $line != *'Re-checking globbed'* && $line != *'Re-running CMake'* ]] || continue
      percent=$((100 * BASH_REMATCH[1] / BASH_REMATCH[2]))
      if $in_place; then
        printf '\r\e[KBuilding Plyboard: %d%% after %d s' "$percent" $((SECONDS - start))
      elif ((shown < 0 || percent / 10 > shown / 10)); then
        echo "Building Plyboard: $percent% after $((SECONDS - start)) s"
      fi
      shown=$percent
    elif [[ $line != 'ninja: no work to do.' ]]; then
      if $in_place; then printf '\r\e[K'; fi
      printf '%s\n' "$line"
    fi
  done
  if $in_place && ((shown >= 0)); then echo; fi
}

# build PRESET 'TARGET...' [CMAKE_OPTION...]; silent when there is nothing to do.
build() (
  local preset=$1 targets folder=$root/build/$1
  read -ra targets <<<"$2"
  shift 2
  mkdir -p "$folder"
  exec </dev/null >&2 9>"$folder/.lock"
  flock 9
  if [[ ! -f $folder/build.ninja ]] || (($# > 0)); then
    cmake -S "$root" --preset "$preset" --log-level=ERROR "$@" >/dev/null
  fi
  cmake --build "$folder" --target "${targets[@]}" -j "$(nproc)" | show_progress
)

# build_with_python 'TARGET...' [CMAKE_OPTION...]
build_with_python() {
  build release "$1" -DPLYBOARD_PYTHON=ON -DPython_EXECUTABLE="$python" "${@:2}"
}

run_pytest() { "$python" -m pytest -q -rs -p no:cacheprovider "$@"; }
