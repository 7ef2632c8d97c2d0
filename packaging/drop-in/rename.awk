# Gives a suffix to each file-scope name that is declared in more than one place.
# Reads the list of declarations, then the joined text. Unit 0 stands for the shared headers.

function note(kind, name,    space) {
    if (name ~ /^UNIT_[0-9]+$/) {
        unit = substr(name, 6) + 0
    } else if (kind == "member") {
        if (unit == 0)
            shared_member[name]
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

# A macro also renames what other macros paste together, but it cannot tell the function `step`
# from the member in `.step = step`. Such names are replaced in the text instead.
function begin_unit(    count, list, i, name, done) {
    count = split(names[unit], list, " ")
    for (i = 1; i <= count; i++) {
        name = list[i]
        if (name in done || !(collides("tag", name) || collides("ordinary", name)))
            continue
        done[name]
        if (name in shared_member) {
            replaced[unit, name]
            replacing = 1
        } else {
            print "#define " name " " name "_unit" unit
            undefines = undefines "#undef " name "\n"
        }
    }
}

# Literals, comments and member accesses are tokens of their own, so they never match a name.
function replace_names(rest,    done, token) {
    while (match(rest, /"([^"\\]|\\.)*"|'([^'\\]|\\.)*'|\/\/.*|(\.|->)?[A-Za-z0-9_]+/)) {
        token = substr(rest, RSTART, RLENGTH)
        done = done substr(rest, 1, RSTART - 1) token ((unit, token) in replaced ? "_unit" unit : "")
        rest = substr(rest, RSTART + RLENGTH)
    }
    return done rest
}

BEGIN { unit = 0 }
NR == FNR { note($1, $2); next }
/^\/\/ unit [0-9]+:/ { print; unit = $3 + 0; begin_unit(); next }
/^\/\/ end of unit/ { printf "%s", undefines; undefines = ""; replacing = 0; next }
{ print (replacing && !/^#include/ ? replace_names($0) : $0) }
