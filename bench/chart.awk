# Prints docs/performance.svg: a group of bars for each workload that a peer runs too.
BEGIN {
    WIDTH = 760; BARS_AT = 320; LONGEST_BAR = 320; BAR_PITCH = 17
    y = 12
}

function escaped(text) {
    gsub(/&/, "\\&amp;", text)
    gsub(/</, "\\&lt;", text)
    return text
}

function add_text(x, attributes, text) {
    body = body sprintf("<text x=\"%.0f\" y=\"%d\"%s>%s</text>\n", x, y + 11, attributes, escaped(text))
}

function add_group(section, workload,    i, key, engine, most, has_peer, bar) {
    for (i = 1; i <= engine_count[section]; i++)
        if ((key = section SUBSEP workload SUBSEP engines[section, i]) in value) {
            has_peer = has_peer || engines[section, i] !~ /^mote/
            most = value[key] > most ? value[key] : most
        }
    if (!has_peer || workload ~ /, size$/)
        return
    add_text(16, "", workload)
    for (i = 1; i <= engine_count[section]; i++) {
        engine = engines[section, i]
        if (!((key = section SUBSEP workload SUBSEP engine) in value))
            continue
        bar = LONGEST_BAR * value[key] / most
        add_text(BARS_AT - 8, " text-anchor=\"end\" fill=\"#57606a\"", engine)
        body = body sprintf("<rect x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"13\" fill=\"%s\"/>\n",
            BARS_AT, y, bar, engine ~ /^mote/ ? "#e8590c" : "#adb5bd")
        add_text(BARS_AT + bar + 6, "", rounded(value[key]) " " unit[key])
        y += BAR_PITCH
    }
    y += 10
}

function add_section(section, title,    i) {
    if (!workload_count[section])
        return
    add_text(16, " font-weight=\"bold\" font-size=\"14\"", title)
    y += 26
    for (i = 1; i <= workload_count[section]; i++)
        add_group(section, workloads[section, i])
}

END {
    add_section("simulation", "Simulation: time for a particle in a frame (shorter is better)")
    add_section("raster", "Drawing on the CPU: time for a 1080p frame (shorter is better)")
    add_section("export", "Export: a 1080p PNG sequence (shorter is better)")
    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" ", WIDTH, y
    print "font-family=\"sans-serif\" font-size=\"12\" fill=\"#1f2328\">"
    print "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n" body "</svg>"
}
