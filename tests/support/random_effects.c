#include "support/random_effects.h"

#include "effect/keys.h"

#define EMITTERS 3

typedef struct maker {
    bool tame;
    const char *const *names;
} maker;

static const char *const own_names[] = {"amount", "time", "progress", "cycle", "random()", NULL};
static const char *const birth_names[] = {"amount", "spot.x",   "time", "id",
                                          "index",  "random()", NULL};
static const char *const living_names[] = {
    "amount",     "spot.y",     "time",    "id",   "random()", "age",      "t",
    "position.x", "velocity.y", "bounces", "heat", "dt",       "phase(1)", NULL};

int seed_count(int usual)
{
    const char *given = getenv("MOTE_TEST_SEEDS");
    return given ? (int)strtol(given, NULL, 10) : usual;
}

char *random_expression(const char *const *names, int depth, bool tame)
{
    static const char *const literals[] = {"0", "1", "2", "0.5", "0.3", "3", "-1", "-2.5"};
    static const char *const wild[] = {"1e30", "-1e30", "1e-30", "forever", "-forever", "1e6"};
    static const char *const forms[] = {"(%s + %s)",
                                        "(%s - %s)",
                                        "(%s * %s)",
                                        "(%s / (abs(%s) + 0.5))",
                                        "(%s / 4)",
                                        "min(%s, %s)",
                                        "max(%s, %s)",
                                        "(-(%s))",
                                        "abs(%s)",
                                        "floor(%s)",
                                        "fract(%s)",
                                        "sqrt(%s)",
                                        "sin(%s)",
                                        "cos(%s)",
                                        "exp(min(%s, 2))",
                                        "log(abs(%s) + 1)",
                                        "atan(%s)",
                                        "noise(%s)",
                                        "mix(%s, %s, %s)",
                                        "clamp(%s, %s, %s)",
                                        "saturate(%s)",
                                        "step(%s, %s)",
                                        "sign(%s)",
                                        "(%s < %s ? %s : 1)",
                                        "(%s ? %s : %s)",
                                        "abs(%s > 0 && %s <= %s)",
                                        "abs(%s == %s || !(%s))",
                                        "length([%s, %s])",
                                        "normalize([%s, %s, %s]).y",
                                        "mod(%s, 3)"};
    static const char *const wild_forms[] = {"(%s / %s)", "pow(%s, %s)", "tan(%s)", "exp(%s)",
                                             "mod(%s, %s)"};
    int name_count = 0;
    while (names[name_count])
        name_count++;
    bool goes_wild = !tame && !random_below(6);
    if (!depth || !random_below(5))
        return text("%s", goes_wild         ? PICK(wild)
                          : random_below(3) ? names[random_below(name_count)]
                                            : PICK(literals));
    char *parts[3];
    for (int i = 0; i < 3; i++)
        parts[i] = random_expression(names, depth - 1, tame);
    return text(goes_wild ? PICK(wild_forms) : PICK(forms), parts[0], parts[1], parts[2]);
}

static char *random_number(const mote_key *key)
{
    bool ranged = key->min < key->max;
    double low = ranged ? key->min : -2, reach = ranged && key->max <= 360 ? key->max : 2;
    double high = strncmp(key->name, "rate", 4) == 0 || strcmp(key->name, "max") == 0 ? 60
                  : strcmp(key->name, "count") == 0                                   ? 5
                                                                                      : reach;
    double number = random_between(low + 0.01, high);
    return text(key->flags & MOTE_KEY_WHOLE ? "%.0f" : "%.3f",
                random_below(12) ? number : fmax(low, 0) + 0.0005 * (low > 0));
}

static char *random_value(maker m, const mote_key *key, int depth)
{
    int form = key->flags & MOTE_KEY_CONSTANT || !depth ? 0 : random_below(8);
    char *parts[4];
    for (int i = 0; i < 4; i++)
        parts[i] = form >= 5   ? random_value(m, key, depth - 1)
                   : form >= 3 ? text("'%s'", random_expression(m.names, 2, m.tame))
                               : random_number(key);
    if (form == 5)
        return text("{'random': [%s, %s]}", parts[0], parts[1]);
    if (form == 6)
        return text("{'choice': [%s, %s]}", parts[0], parts[1]);
    if (form == 7)
        return text("{'curve': [[0, %s], [0.4, %s], [1, %s]]}", parts[0], parts[1], parts[2]);
    if (key->type == MOTE_KEY_NUMBER || key->type == MOTE_KEY_ANY)
        return parts[0];
    return text("[%s, %s, %s]", parts[0], parts[1], parts[2]);
}

static bool is_among(const char *name, const char *words)
{
    return strstr(words, text(" %s ", name));
}

static char *random_members(maker m, const mote_key *keys);

static char *random_event(maker m)
{
    static const char *const causes[] = {"'birth'",
                                         "'death'",
                                         "'collision'",
                                         "'timer', 'every': %s",
                                         "'timer', 'after': %s",
                                         "'condition', 'when': %s"};
    const char *cause = PICK(causes), *value = random_value(m, &mote_event_keys[2], 1);
    const char *count = random_value(m, &mote_event_keys[5], 1);
    return text("{'on': %s, 'emit': '%d', 'count': %s, 'report': 'news'}", text(cause, value),
                1 + random_below(EMITTERS - 1), count);
}

static char *random_choice(const char *choices)
{
    char *chosen = NULL;
    int seen = 0;
    for (size_t length = 0; mote_next_word(&choices, &length);)
        chosen = random_below(++seen) ? chosen : text("'%.*s'", (int)length, choices);
    return chosen;
}

static char *random_module(maker m, const mote_key *key)
{
    int count = 0;
    while (key->modules[count].name)
        count++;
    const mote_module *module = &key->modules[random_below(count)];
    const char *own = random_members(m, module->keys);
    return text("{'type': '%s', %s %s}", module->name, own, random_members(m, key->keys));
}

static char *random_item(maker m, const mote_key *key)
{
    static const char *const targets[] = {
        "position.x +=", "velocity.y =", "heat =", "life +=", "if (heat > 1) kill(); else heat +="};
    const char *target = PICK(targets);
    switch (key->type) {
    case MOTE_KEY_BOOL:
        return random_below(2) ? "true" : "false";
    case MOTE_KEY_PATH:
        return "'arrow.png'";
    case MOTE_KEY_CHOICE:
        return random_choice(key->choices);
    case MOTE_KEY_SCRIPT:
        return text(m.tame ? "'%s sin(%s)'" : "'%s %s'", target,
                    random_expression(m.names, 2, m.tame));
    case MOTE_KEY_POINTS:
        return "[[0, 0], [1, 1], [1, 1], [-2, 0, 1]]";
    case MOTE_KEY_OBJECT:
        return key->keys == mote_event_keys ? random_event(m)
                                            : text("{%s}", random_members(m, key->keys));
    case MOTE_KEY_MODULE:
        return random_module(m, key);
    default:
        return random_value(m, key, 1);
    }
}

static char *random_members(maker m, const mote_key *keys)
{
    char *members = "";
    MOTE_EACH_KEY (key, keys) {
        bool likely =
            key->list || key->type == MOTE_KEY_MODULE || is_among(key->name, " rate max speed ");
        if (is_among(key->name, " name enabled attributes sheet texture columns rows frames ") ||
            !(key->flags & MOTE_KEY_REQUIRED || random_below(10) < (likely ? 7 : 3)))
            continue;
        maker inner = m;
        if (keys == mote_emitter_keys)
            inner.names =
                is_among(
                    key->name,
                    " forces colliders events update size rotation spin tumble color alpha draw ")
                    ? living_names
                : is_among(
                      key->name,
                      " life position shape velocity direction spread speed inherit_velocity birth ")
                    ? birth_names
                    : own_names;
        char *value = random_item(inner, key);
        if (key->list)
            value = text("[%s, %s]", value, random_below(2) ? random_item(inner, key) : "");
        members = text("%s'%s': %s, ", members, key->name, value);
    }
    return members;
}

// Some keys do not go together, so it may take a few tries.
mote_effect *random_effect(bool tame)
{
    mote_error error;
    for (int attempt = 0; attempt < 200; attempt++) {
        char *emitters = "";
        for (int i = 0; i < EMITTERS; i++)
            emitters = text("%s\n{%s 'attributes': {'heat': 'random()'}},", emitters,
                            random_members((maker){tame}, mote_emitter_keys));
        const char *file = json(
            "{'mote': 1, 'restart': %s, 'params': {'amount': 1.5, 'spot': [1, -1, 0]}, 'emitters': [%s]}",
            random_below(4) ? "false" : "true", emitters);
        set_context("%s", file);
        mote_effect *effect = mote_effect_parse(file, strlen(file), ASSETS "/test", NULL, &error);
        if (effect)
            return kept(effect);
    }
    fail_msg("%s", error.message);
    return NULL;
}
