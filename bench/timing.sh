# shellcheck shell=bash
# Sourced by the sections that time the command. Their argument is the build folder, and they then
# run in an empty one.
set -euo pipefail
export LC_ALL=C

cmake --build "$1" --parallel "$(nproc)" --target mote_cli >/dev/null
mote=$(realpath "$1/mote")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# row WORKLOAD COLUMN FRAMES ARGUMENT...: the quickest of up to three runs of the command, on one
# thread, in ms for each frame. No run is started after a second.
row() {
    local least=0 spent=0 start took unit=ms
    for _ in 1 2 3; do
        start=${EPOCHREALTIME/./}
        "$mote" "${@:4}" --threads 1 >/dev/null
        took=$((${EPOCHREALTIME/./} - start))
        ((least > 0 && least < took)) || least=$took
        (((spent += took) < 1000000)) || break
    done
    (($3 == 1)) || unit="ms a frame"
    printf '%s\t%s\t%.3f\t%s\n' "$1" "$2" "$((least / $3))e-3" "$unit"
}

# measured KEY ARGUMENT...: one figure of "mote bench".
measured() {
    "$mote" bench --seconds 0.05 "${@:2}" --json |
        awk -F '[{ ,:"]+' -v key="$1" '{ for (i = 1; i < NF; i++) if ($i == key) printf "%f", $(i + 1) }'
}
