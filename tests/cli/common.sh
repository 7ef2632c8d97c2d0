# shellcheck shell=bash
# Sourced by each test, whose argument is the command. The test then runs in an empty folder.
set -euo pipefail

command_path=$(realpath "$1")
tests=$(realpath "$(dirname "$0")")
export tests
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/work"
cd "$scratch/work"
unset MOTE_SIMD

mote() {
    "$command_path" "$@"
}

fail() {
    echo "line ${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

expect_equal() {
    [[ $1 == "$2" ]] || fail "got \"$1\", expected \"$2\""
}

expect_match() {
    grep -qE -- "$2" <<<"$1" || fail "\"$1\" does not match \"$2\""
}

# expect_refusal STATUS PATTERN ARGUMENT...: one line on standard error, and no other output.
expect_refusal() {
    local expected=$1 pattern=$2 status=0
    shift 2
    mote "$@" >"$scratch/out" 2>"$scratch/err" || status=$?
    expect_match "$(cat "$scratch/err")" "$pattern"
    expect_equal "status $status, $(wc -l <"$scratch/err") line" "status $expected, 1 line"
    expect_equal "$(cat "$scratch/out")" ""
}

# write_effect NAME EMITTER_KEYS [FILE_KEYS]
write_effect() {
    echo "{\"mote\": 1, ${3:+$3, }\"emitters\": [{$2}]}" >"$1.mote.json"
}
