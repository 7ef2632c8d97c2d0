# Reads bench/results/SECTION.tsv for tables.awk and chart.awk. Lists keep their order of first sight.
BEGIN { FS = "\t" }

FILENAME ~ /results\/[^\/]*\.tsv$/ {
    section = FILENAME
    gsub(/.*\/|\.tsv$/, "", section)
    if (sub(/^# /, "")) {
        machine[section] = machine[section] (machine[section] == "" ? "" : "; ") $0
        next
    }
    if (!((section, $1) in known_workload))
        workloads[section, ++workload_count[section]] = $1
    if (!((section, $2) in known_engine))
        engines[section, ++engine_count[section]] = $2
    known_workload[section, $1] = known_engine[section, $2] = 1
    value[section, $1, $2] = $3 + 0
    unit[section, $1, $2] = $4
    next
}

# Three significant digits, with no exponent.
function rounded(number) {
    return sprintf(number >= 99.95 ? "%.0f" : number >= 9.995 ? "%.1f" : number >= 0.1 ? "%.2f" : "%.3f", number)
}
