# Joins the sources named as arguments into one text. Each becomes a "unit", and each *.simd.c
# becomes one unit per level. A header is written once, before the first unit that needs it,
# unless its text depends on where it is included: then it is part of each unit.

function load(file,    status, line) {
    if (file in line_count)
        return
    line_count[file] = 0
    while ((status = getline line < file) > 0)
        text[file, ++line_count[file]] = line
    close(file)
    if (status < 0) {
        print "drop-in: cannot read " file > "/dev/stderr"
        exit 1
    }
}

# The project header that a line includes, or "".
function included(line,    parts) {
    return line ~ /^#include "/ && split(line, parts, "\"") ? parts[2] : ""
}

function has_guard(file,    i) {
    load(file)
    for (i = 1; i <= line_count[file]; i++)
        if (text[file, i] ~ /^#/)
            return text[file, i] ~ /^#ifndef .*_H$/
    return 0
}

function includes(file, wanted,    i, header) {
    load(file)
    if (!((file, wanted) in reaches)) {
        reaches[file, wanted] = file == wanted
        for (i = 1; i <= line_count[file]; i++)
            if ((header = included(text[file, i])) && includes(header, wanted))
                reaches[file, wanted] = 1
    }
    return reaches[file, wanted]
}

function is_shared(header) {
    return has_guard(header) && !includes(header, "base/simd.h")
}

function write_shared_headers(file,    i, header) {
    load(file)
    for (i = 1; i <= line_count[file]; i++) {
        header = included(text[file, i])
        if (!header || header in visited)
            continue
        visited[header]
        write_shared_headers(header)
        if (is_shared(header)) {
            print "\n// header " header
            write(header)
        }
    }
}

# Other people's code goes in as it is, with its licence.
function write_library(file,    i) {
    load(file)
    for (i = 1; i <= line_count[file]; i++)
        print text[file, i]
}

function write(file,    i, line, header, words) {
    for (i = 1; i <= line_count[file]; i++) {
        line = text[file, i]
        if ((header = included(line))) {
            if (!has_guard(header) || !(is_shared(header) || (unit, header) in written)) {
                written[unit, header]
                write(header)
            }
        } else if (line ~ /^#include <jsmn\.h>/) {
            write_library(ENVIRON["LIBRARIES"] "/jsmn.h")
        } else if (line ~ /^#include <stb_image\.h>/) {
            write_library(ENVIRON["LIBRARIES"] "/stb_image.h")
        } else if (line ~ /^#define _[A-Z_]+_SOURCE/) {
            continue # the prologue has asked for the system's functions
        } else if (line !~ /^#include <mote\//) {
            print line
            if (line ~ /^#define / && split(line, words, /[ (]/))
                undefines = undefines "#undef " words[2] "\n"
        }
    }
}

function write_unit(file, level,    target) {
    write_shared_headers(file)
    target = ENVIRON["TARGET_" level]
    undefines = level ? "#undef MOTE_LEVEL\n" : ""
    print ""
    if (level)
        print "#if MOTE_TOP_LEVEL >= " level "\n#define MOTE_LEVEL " level
    if (target)
        print "MOTE_BEGIN_TARGET(\"" target "\")"
    print "// unit " ++unit ": " file
    write(file)
    print undefines "// end of unit"
    if (target)
        print "MOTE_END_TARGET"
    if (level)
        print "#endif"
}

function write_source(file,    level) {
    if (file !~ /\.simd\.c$/)
        write_unit(file, 0)
    else
        for (level = 1; level <= 4; level++)
            write_unit(file, level)
}

BEGIN {
    # What leads to <windows.h> goes last, because its macros take names such as near and small.
    for (last = 0; last <= 1; last++)
        for (argument = 1; argument < ARGC; argument++)
            if (includes(ARGV[argument], "base/threads.h") == last)
                write_source(ARGV[argument])
}
