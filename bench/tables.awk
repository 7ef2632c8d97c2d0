# Prints docs/performance.md with a fresh table between each <!-- SECTION --> and <!-- end -->.
FILENAME ~ /targets\.tsv$/ {
    if (!/^#/)
        targets[++target_count] = $0
    has_targets[$1] = 1
    next
}

/^<!-- end -->$/ { in_table = 0 }
!in_table { print }
/^<!-- [a-z]+ -->$/ && !/ end / {
    in_table = 1
    print_table(substr($0, 6, length($0) - 9))
}

# How one row stands against one line of targets.tsv, or "" if that line is not about it.
function verdict(section, workload, line,    t, mine, other, other_workload, ratio, text, met) {
    split(line, t, "\t")
    other_workload = t[7] == "" ? workload : t[7]
    if (t[1] != section || (t[2] != workload && (t[2] != "*" || workload == other_workload)) ||
        !((section, workload, t[3]) in value))
        return ""
    mine = value[section, workload, t[3]]
    if (t[4] == "below") {
        met = mine <= t[5] + 0
        text = "at most " t[5] " " unit[section, workload, t[3]]
    } else if ((section, other_workload, t[6]) in value) {
        other = value[section, other_workload, t[6]]
        ratio = t[4] == "faster" ? other / mine : mine / other
        met = t[4] == "within" ? ratio <= t[5] + 0 : ratio >= t[5] + 0
        text = rounded(ratio) "× " (t[4] == "within" ? "the cost" : "the speed") " of " \
            (t[6] == t[3] ? other_workload : t[6] (t[7] == "" ? "" : "'s " t[7])) \
            " (" (t[4] == "within" ? "at most " : "at least ") t[5] "×)"
    } else {
        return "not judged: " t[6] " did not run"
    }
    return (t[3] == engines[section, 1] ? "" : t[3] ": ") text ": " (met ? "met" : "**missed**")
}

function print_row(section, workload,    i, key, row, verdicts, text) {
    row = "| " workload
    for (i = 1; i <= engine_count[section]; i++) {
        key = section SUBSEP workload SUBSEP engines[section, i]
        row = row " | " (!(key in value) ? "" : unit[key] == "" ? value[key] : rounded(value[key]) " " unit[key])
    }
    for (i = 1; i <= target_count; i++)
        if ((text = verdict(section, workload, targets[i])) != "")
            verdicts = verdicts (verdicts == "" ? "" : "<br>") text
    print row (has_targets[section] ? " | " verdicts : "") " |"
}

function print_table(section,    i, head, rule) {
    if (!workload_count[section]) {
        print "Not measured. `bench/run " section "` fills in this table."
        return
    }
    for (i = 1; i <= engine_count[section]; i++) {
        head = head " | " engines[section, i]
        rule = rule "--:|"
    }
    print "| Workload" head (has_targets[section] ? " | Target" : "") " |"
    print "|---|" rule (has_targets[section] ? "---|" : "")
    for (i = 1; i <= workload_count[section]; i++)
        print_row(section, workloads[section, i])
    print "\nFrom `bench/run " section "` on " machine[section] "."
}
