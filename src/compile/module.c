// Hands a module's keys to its script.
#include "base/vec3.h"
#include "compile/compiler.h"

#include <stdio.h>

static mote_term sample_points(mote_compiler *compiler, const void *curve, mote_term share)
{
    return mote_sample_curve(compiler, curve, share.part[0]);
}

// Points become a curve over the share of their length, so that even steps are evenly spaced.
static void bind_points(mote_compiler *compiler, const mote_json *json, const mote_key *key)
{
    static const mote_key point_key = {"points", MOTE_KEY_VECTOR, .flags = MOTE_KEY_CONSTANT};
    mote_source *source = compiler->graph.source;
    mote_curve *curve = mote_arena_alloc(compiler->scratch, 1, sizeof *curve);
    if (!curve) {
        mote_source_out_of_memory(source);
        return;
    }
    if (json->count < 2 || json->count > MOTE_MAX_CURVE_KEYS) {
        mote_fail_at(source, MOTE_ERROR_INVALID, json->offset, "'points' takes 2 to %d points",
                     MOTE_MAX_CURVE_KEYS);
        return;
    }
    mote_vec3 previous = {0};
    float length = 0;
    MOTE_EACH_CHILD (item, json) {
        mote_term term = curve->values[curve->count] = mote_json_value(compiler, item, &point_key);
        mote_vec3 point;
        mote_is_constant(&compiler->graph, term.part[0], &point.x);
        mote_is_constant(&compiler->graph, term.part[1], &point.y);
        mote_is_constant(&compiler->graph, term.part[2], &point.z);
        length += curve->count ? vec3_length(vec3_sub(point, previous)) : 0;
        curve->keys[curve->count++] = length;
        previous = point;
    }
    for (size_t i = 0; length > 0 && i < curve->count; i++)
        curve->keys[i] /= length;
    mote_bind(compiler, (mote_binding){MOTE_NAME(key->name), MOTE_FOR_ENGINE, .call = sample_points,
                                       .data = curve});
}

static void bind_choices(mote_compiler *compiler, mote_object object, const mote_key *key)
{
    int chosen = mote_object_choice(object, key->name);
    const char *word = key->choices;
    size_t length = 0;
    for (int place = 0; mote_next_word(&word, &length); place++) {
        size_t size = strlen(key->name) + length + 2;
        char *name = mote_arena_alloc(compiler->scratch, size, 1);
        if (!name) {
            mote_source_out_of_memory(compiler->graph.source);
            return;
        }
        (void)snprintf(name, size, "%s.%.*s", key->name, (int)length, word);
        mote_let(compiler, name, mote_mask(place == chosen ? MOTE_TRUE : MOTE_FALSE));
    }
}

void mote_bind_keys(mote_compiler *compiler, mote_object object, const mote_key *keys)
{
    MOTE_EACH_KEY (key, keys) {
        if (key->type <= MOTE_KEY_LAST_VALUE && !(key->flags & MOTE_KEY_SWEPT))
            mote_let(compiler, key->name, mote_key_value(compiler, object, key->name));
        else if (key->type == MOTE_KEY_BOOL)
            mote_let(compiler, key->name,
                     mote_mask(mote_object_flag(object, key->name) ? MOTE_TRUE : MOTE_FALSE));
        else if (key->type == MOTE_KEY_CHOICE)
            bind_choices(compiler, object, key);
        else if (key->type == MOTE_KEY_POINTS)
            bind_points(compiler, mote_json_get(object.json, key->name), key);
    }
    mote_enter_site(compiler, object.json);
}
