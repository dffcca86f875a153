# shellcheck shell=bash
# Starts Wine for tests/release/run. Source it after scripts/common.sh.

stop_wine() {
    wineserver --kill || true
    wineserver --wait || true
}

# boot_wine LOG: Wine's services inherit these streams and outlive the call, so LOG is not a pipe.
boot_wine() {
    mkdir -p "$WINEPREFIX"
    {
        wineserver --persistent || true
        WINEDEBUG=fixme-all wine wineboot
    } >"$1" 2>&1 </dev/null && return
    echo "wineboot exited with status $? in $WINEPREFIX, which is now removed. It printed:" >&2
    cat "$1" >&2
    stop_wine
    rm -rf "$WINEPREFIX"
    return 1
}

# start_wine BUILD_DIRECTORY: otherwise the first test would start Wine's services, and they would
# keep its pipes open.
start_wine() {
    export WINEPREFIX=$1/wine WINEDEBUG=-all LC_ALL=C.UTF-8
    export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    unset DISPLAY
    trap stop_wine EXIT
    # A run that was killed may have left its server running.
    [[ ! -d $WINEPREFIX ]] || stop_wine
    remove_if_incomplete "$WINEPREFIX"
    boot_wine "$1/wine.log"
    mark_complete "$WINEPREFIX"
}
