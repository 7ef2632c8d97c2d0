# Joins the sources named as arguments into one text, marked up into numbered "units".
#
# Each source is a unit, after the headers that it needs. The sources that use SIMD come once per
# level, inside a unit that holds that level's copy of the headers that depend on the level.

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

# Whether the file, or a header that it leads to, has a line that matches.
function mentions(file, pattern,    i, header) {
    load(file)
    if (!((file, pattern) in found)) {
        found[file, pattern] = 0
        for (i = 1; i <= line_count[file]; i++) {
            header = included(text[file, i])
            if (text[file, i] ~ pattern || (header && mentions(header, pattern)))
                found[file, pattern] = 1
        }
    }
    return found[file, pattern]
}

function depends_on_level(file) {
    return mentions(file, "^#ifndef MOTE_LEVEL$|^[^/]*MOTE_AT_LEVEL[(]mote_")
}

# Level 0 asks for the headers that are the same at every level. A header without a guard is a
# list for macros, and stays where it is included.
function write_headers(file, level,    i, header) {
    load(file)
    for (i = 1; i <= line_count[file]; i++) {
        header = included(text[file, i])
        if (!header || (header, level) in visited)
            continue
        visited[header, level]
        write_headers(header, level)
        if (has_guard(header) && depends_on_level(header) == (level > 0)) {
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
            if (!has_guard(header))
                write(header)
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

function write_unit(file) {
    print "\n// unit " ++unit ": " file
    undefines = ""
    write(file)
    print undefines "// end of unit"
}

function is_at_level(file, level) {
    return file ~ /\.simd\.c$/ || (level == 1 && depends_on_level(file))
}

function write_level(level,    i, target, header_undefines) {
    for (i = 1; i < ARGC; i++)
        if (is_at_level(ARGV[i], level))
            write_headers(ARGV[i], 0)
    print "\n#if MOTE_TOP_LEVEL >= " level "\n#define MOTE_LEVEL " level
    if ((target = ENVIRON["TARGET_" level]))
        print "MOTE_BEGIN_TARGET(\"" target "\")"
    print "// unit " ++unit ": level " level
    undefines = "#undef MOTE_LEVEL\n"
    for (i = 1; i < ARGC; i++)
        if (is_at_level(ARGV[i], level))
            write_headers(ARGV[i], level)
    header_undefines = undefines
    for (i = 1; i < ARGC; i++)
        if (is_at_level(ARGV[i], level))
            write_unit(ARGV[i])
    print header_undefines "// end of unit\n" (target ? "MOTE_END_TARGET\n" : "") "#endif"
}

function write_plain_sources(with_windows,    i) {
    for (i = 1; i < ARGC; i++) {
        if (!is_at_level(ARGV[i], 1) && mentions(ARGV[i], "<windows[.]h>") == with_windows) {
            write_headers(ARGV[i], 0)
            write_unit(ARGV[i])
        }
    }
}

BEGIN {
    write_plain_sources(0)
    for (level = 1; level <= 4; level++)
        write_level(level)
    write_plain_sources(1) # last, because <windows.h> defines names such as near and small
}
