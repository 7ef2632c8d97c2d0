# Gives a suffix to each file-scope name that is declared in more than one place.
# Reads the list of declarations, then the joined text. Unit 0 stands for the shared headers.

function note(kind, name,    space) {
    if (name ~ /^UNIT_[0-9]+$/) {
        unit = substr(name, 6) + 0
    } else if (kind == "member") {
        has_member[unit, name]
    } else {
        space = kind ~ /^(struct|union|enum)$/ ? "tag" : "ordinary"
        if (!((unit, space, name) in declared)) {
            declared[unit, space, name]
            places[space, name]++
            names[unit] = names[unit] " " name
        }
    }
}

function collides(space, name) {
    return (unit, space, name) in declared && places[space, name] > 1
}

# A macro also renames what other macros paste together. But it cannot tell the function `step`
# from a header's member in `.step = step`, nor override the macro of the unit around it, so such
# names are replaced in the text instead.
function begin_unit(    count, list, i, name) {
    count = split(names[unit], list, " ")
    for (i = 1; i <= count; i++) {
        name = list[i]
        if ((unit, name) in renamed || !(collides("tag", name) || collides("ordinary", name)))
            continue
        if ((0, name) in has_member || (outer, name) in has_member || (outer, name) in renamed) {
            renamed[unit, name] = "in the text"
        } else {
            renamed[unit, name] = "by a macro"
            print "#define " name " " name "_unit" unit
            undefines[unit] = undefines[unit] "#undef " name "\n"
        }
    }
}

function suffix(name,    owner) {
    owner = (unit, name) in renamed ? unit : outer
    return (owner, name) in renamed && renamed[owner, name] == "in the text" ? "_unit" owner : ""
}

# Literals, comments and member accesses are tokens of their own, so they never match a name.
function replace_names(rest,    done, token) {
    while (match(rest, /"([^"\\]|\\.)*"|'([^'\\]|\\.)*'|\/\/.*|(\.|->)?[A-Za-z0-9_]+/)) {
        token = substr(rest, RSTART, RLENGTH)
        done = done substr(rest, 1, RSTART - 1) token suffix(token)
        rest = substr(rest, RSTART + RLENGTH)
    }
    return done rest
}

BEGIN { unit = outer = 0 }
NR == FNR { note($1, $2); next }
/^\/\/ unit [0-9]+:/ { print; outer = unit; unit = $3 + 0; begin_unit(); next }
/^\/\/ end of unit/ { printf "%s", undefines[unit]; unit = outer; outer = 0; next }
{ print (unit && !/^#include/ ? replace_names($0) : $0) }
