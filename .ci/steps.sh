# shellcheck shell=bash
# What .ci/run and .ci/full share. A step is a function named step_NAME.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
cores=$(nproc)
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}
mkdir -p build/ci
times=$(mktemp)
background_job=

finish() {
    local status=$?
    if [[ -n $background_job ]]; then kill -- "-$background_job" 2>/dev/null || true; fi
    printf '\n== Times\n'
    cat "$times"
    rm "$times"
    printf '%-12s %5d s\n' total "$SECONDS"
    ((status == 0)) || echo "FAILED"
}
trap finish EXIT

# steps NAME...: runs each in turn, and notes how long it took.
steps() {
    local name began
    for name in "$@"; do
        if ! declare -F "step_$name" >/dev/null; then
            echo "There is no step '$name'. Choose from: $(compgen -A function step_ | cut -c 6- | xargs)" >&2
            exit 2
        fi
    done
    for name in "$@"; do
        printf '\n== %s\n' "$name"
        began=$SECONDS
        "step_$name"
        printf '%-12s %5d s\n' "$name" $((SECONDS - began)) | tee -a "$times"
    done
}

# Runs steps on whatever processor time the foreground leaves idle, until await_background.
start_background() {
    set -m # A process group of its own, so that it can be stopped whole.
    (
        renice -n 19 -p "$BASHPID" >/dev/null
        set +m
        steps "$@"
    ) </dev/null >build/ci/background.log 2>&1 &
    background_job=$!
    set +m
}

await_background() {
    local status=0
    wait "$background_job" || status=$?
    background_job=
    cat build/ci/background.log
    return "$status"
}

# build PRESET [CMAKE_FLAG...]
build() {
    cmake --preset "$1" --log-level=WARNING -DINAROW_WERROR=ON "${@:2}"
    cmake --build --preset "$1"
}

# sanitized COMMAND...: fails on a report from any process, even one whose exit status no test looks at.
# GCC's UBSan can only write to standard error, where the tests look for it.
sanitized() {
    local reports=$PWD/build/ci/reports status=0
    rm -rf "$reports"
    mkdir "$reports"
    ASAN_OPTIONS="log_path='$reports/asan'" TSAN_OPTIONS="log_path='$reports/tsan'" \
        UBSAN_OPTIONS=print_stacktrace=1 "$@" || status=$?
    if grep -rq . "$reports"; then
        tail -n +1 "$reports"/*
        return 1
    fi
    return "$status"
}
