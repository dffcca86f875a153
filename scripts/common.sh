# shellcheck shell=bash
# What the scripts share. Source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(getconf _NPROCESSORS_ONLN)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}
# shellcheck disable=SC2034 # the scripts that source this file use it
cache_directory=${XDG_CACHE_HOME:-$HOME/.cache}/texbake

# report_failure STATUS: names the command that ends a script, which may have printed nothing. A
# function that returns a failure has reported its own.
report_failure() {
    if ((BASH_SUBSHELL == 0)) && [[ $BASH_COMMAND != return* ]]; then
        echo "${BASH_SOURCE[1]:-$0}:${BASH_LINENO[0]}: exit status $1 from: $BASH_COMMAND" >&2
    fi
}
set -o errtrace
trap 'report_failure $?' ERR

# quietly COMMAND...: shows the command's output, on standard error, only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) && return
    printf '%s\n' "$output" "exit status $? from: $*" >&2
    return 1
}

# mark_complete DIRECTORY: call it after the last step that fills the directory.
mark_complete() {
    touch "$1/.complete"
}

# remove_if_incomplete DIRECTORY: removes what a failed or interrupted run left.
remove_if_incomplete() {
    [[ -f $1/.complete ]] || rm -rf "$1"
}

# create_once DIRECTORY COMMAND...: runs the command unless an earlier run completed the directory.
create_once() {
    remove_if_incomplete "$1"
    if [[ ! -d $1 ]]; then
        "${@:2}"
        mark_complete "$1"
    fi
}

# The exit status of a script that could not run because a tool is missing.
missing_tool_status=77

# create_conda_prefix DIRECTORY PACKAGE...: installs packages from conda-forge.
create_conda_prefix() {
    if [[ -z $(type -P micromamba) ]]; then
        echo "Put micromamba on the PATH. It is needed to install ${*:2} from conda-forge." >&2
        exit $missing_tool_status
    fi
    echo "Installing ${*:2} in $1" >&2
    quietly micromamba create --yes --prefix "$1" --override-channels --channel conda-forge "${@:2}"
}

# install_node_modules DIRECTORY: installs the packages of the directory's lock file.
install_node_modules() {
    if [[ ! $1/node_modules/.package-lock.json -nt $1/package-lock.json ]]; then
        quietly npm ci --prefix "$1" --engine-strict --ignore-scripts --no-audit --no-fund
    fi
}

# configure_source SOURCE_DIRECTORY BUILD_DIRECTORY [OPTION...]: a configured directory keeps its
# generator and cache. The cache of a first run that failed is discarded, with its failed checks.
configure_source() {
    local options=(-S "$1" -B "$2" "${@:3}")
    if [[ ! -f $2/cmake_install.cmake ]]; then
        options+=(--fresh)
        [[ -z $(type -P ninja) ]] || options+=(-G Ninja)
    fi
    quietly cmake "${options[@]}"
}

# configure BUILD_DIRECTORY [OPTION...]: the directory is relative to the checkout.
configure() {
    configure_source "$root" "$root/$1" "${@:2}"
}

# build DIRECTORY [TARGET...]
build() {
    local directory=$root/$1
    shift
    quietly cmake --build "$directory" --parallel "$jobs" ${1:+--target} "$@"
}

# build_release TARGET...: brings the targets up to date in build/, with what they need.
build_release() {
    if [[ ! $root/build/texbake -nt $root/scripts/packages ]]; then
        "$root/scripts/install-packages" build
    fi
    [[ -x $root/build/texbake ]] || echo "Building texbake in $root/build" >&2
    if [[ ! -x $root/build/texbake ]] ||
        ! grep -qsx 'CMAKE_BUILD_TYPE:.*=Release' "$root/build/CMakeCache.txt"; then
        configure build -DCMAKE_BUILD_TYPE=Release
    fi
    build build "$@"
}
