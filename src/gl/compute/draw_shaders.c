// From particles to what the renderer draws. An output starts with its indirect command.
#include "gl/compute/glsl.h"

_Static_assert(offsetof(mote_sprite, rotation) == 12 && offsetof(mote_sprite, height) == 20 &&
                   offsetof(mote_sprite, color) == 28 && sizeof(mote_vertex) == 24,
               "the shaders write these word by word");

// clang-format off
static const char sprites_glsl[] = MOTE_GLSL(
    const uint STRAND = 3u, WIDTH = 4u, OWNER_SERIAL = 5u, FRAME = 6u, COLOR = 7u;

    // The lowest is drawn first.
    uint drawing_key(vec3 position, uint age)
    {
        if (order == MOTE_SORT_DEPTH)
            return ~float_key(dot(position - SHARED_VECTOR(MOTE_SHARED_EYE), SHARED_VECTOR(MOTE_SHARED_FORWARD)));
        return order == MOTE_SORT_OLDEST_FIRST ? ~float_key(F(age)) : float_key(F(age));
    }
);

// Unsorted sprites go straight to an output, with the dead as sprites of no size. All else is
// staged, with an item that names its record.
static const char records_glsl[] = MOTE_GLSL(
    bool is_finite(uint word)
    {
        return (word & 0x7f800000u) != 0x7f800000u;
    }

    // Returns the record's number, or NONE.
    uint add_item(uint i)
    {
        if (order == GPU_BY_STRAND && !(is_finite(outputs[0]) && is_finite(outputs[1]) && is_finite(outputs[2]) && is_finite(outputs[WIDTH])))
            return NONE;
        uvec3 key = uvec3(drawing_key(F(uvec3(outputs[0], outputs[1], outputs[2])), outputs[MOTE_DRAW_AGE]), first_tie + i, look);
        uint record = atomicAdd(scratch[count_at], 1u);
        put_item(items, record, order == GPU_BY_STRAND ? uvec3(outputs[OWNER_SERIAL], outputs[STRAND], key.y) : key, record);
        return record;
    }

    void main()
    {
        bool direct = order == MOTE_SORT_NONE;
        if (direct && gl_GlobalInvocationID.x == 0u)
            put_item(0u, 0u, uvec3(4u, POOL(pool_end), 0u), 0u);
        EACH(i, POOL(pool_end)) {
            slot = OWNER(i);
            for (uint word = 0u; word < 2u * MOTE_DRAW_WORDS; word++)
                outputs[word] = 0u;
            if (slot != NONE) {
                load_columns(i);
                run_draw();
            }
            uint record = direct ? i : slot == NONE ? NONE : add_item(i);
            if (record == NONE)
                continue;
            for (uint word = 0u; word < MOTE_DRAW_WORDS; word++)
                scratch[to + record * MOTE_DRAW_WORDS + word] = outputs[word];
            if (HAS_AXES && axes_to != NONE)
                for (uint word = 0u; word < MOTE_DRAW_WORDS; word++)
                    scratch[axes_to + record * MOTE_DRAW_WORDS + word] = outputs[MOTE_DRAW_WORDS + word];
        }
    }
);

// Copies one look's sprites in sorted order, with those of other looks as sprites of no size.
// The order is cut into slices of equal length, which lie evenly apart.
static const char gather_glsl[] = MOTE_GLSL(
    void main()
    {
        uint count = list_length(), parts = max(slices, 1u);
        uint filled = (count + parts - 1u) / parts, spacing = (most + parts - 1u) / parts;
        if (gl_GlobalInvocationID.x < 4u)
            drawn[gl_GlobalInvocationID.x] = uvec4(4u, filled, 0u, 0u)[gl_GlobalInvocationID.x];
        EACH(i, filled * slices) {
            uint place = (i / filled * spacing + i % filled) * MOTE_DRAW_WORDS;
            bool shown = i < count && ITEM(items, i, item_tie) == look;
            uint record = shown ? ITEM(items, i, item_value) * MOTE_DRAW_WORDS : 0u;
            for (uint word = 0u; word < MOTE_DRAW_WORDS; word++)
                drawn[to + place + word] = shown ? scratch[from + record + word] : 0u;
            for (uint word = 0u; axes_to != NONE && word < MOTE_DRAW_WORDS; word++)
                drawn[axes_to + place + word] = shown ? scratch[axes_from + record + word] : 0u;
        }
    }
);

// The points of ribbons are sorted by instance, strand and birth, so each strip's tips come last.
static const char points_glsl[] = MOTE_GLSL(
    uint point_word(uint i, uint word)
    {
        return scratch[from + ITEM(items, i, item_value) * MOTE_DRAW_WORDS + word];
    }

    vec3 point_position(uint i)
    {
        return F(uvec3(point_word(i, 0u), point_word(i, 1u), point_word(i, 2u)));
    }

    bool has_next(uint i)
    {
        return i + 1u < list_length() && key_of(items, i).xy == key_of(items, i + 1u).xy;
    }
);

// Past a right angle a strip folds over. The number of folds so far says which side is which.
static const char joints_glsl[] = MOTE_GLSL(
    // The unit vector across the segment from point i, or across the nearest with a length on screen.
    vec3 side_of(uint i, uint first)
    {
        const uint REACH = 16u;
        bool mirrored = dot(cross(SHARED_VECTOR(MOTE_SHARED_RIGHT), SHARED_VECTOR(MOTE_SHARED_UP)), SHARED_VECTOR(MOTE_SHARED_FORWARD)) > 0.0;
        uvec2 strip = key_of(items, first).xy;
        for (uint tried = 0u; tried < 2u * REACH; tried++) {
            uint at = tried < REACH ? i - min(tried, i - first) : i + tried - (REACH - 1u);
            if (at + 1u >= list_length() || key_of(items, at + 1u).xy != strip)
                continue;
            vec3 start = point_position(at);
            vec3 sight = inputs[MOTE_SHARED_PERSPECTIVE] != 0u ? start - SHARED_VECTOR(MOTE_SHARED_EYE) : SHARED_VECTOR(MOTE_SHARED_FORWARD);
            vec3 side = cross(point_position(at + 1u) - start, sight);
            if (dot(side, side) > 1e-30)
                return normalize(mirrored ? -side : side);
        }
        return SHARED_VECTOR(MOTE_SHARED_RIGHT);
    }

    void main()
    {
        EACH(i, list_length()) {
            uint first = find_item(items, 0u, i, uvec3(key_of(items, i).xy, 0u));
            vec3 before = side_of(max(i, first + 1u) - 1u, first), after = side_of(i, first);
            float agreement = dot(before, after);
            vec3 reach = ((agreement < 0.0 ? -before : before) + after) / (2.0 + 2.0 * abs(agreement));
            put_item(joints, i, U(reach), first);
            scratch[folds + i] = uint(agreement < 0.0);
        }
    }
);

// Each joint then becomes an item for the segment that starts there, keyed by its strip.
static const char vertices_glsl[] = MOTE_GLSL(
    const uint VERTEX_WORDS = 6u;

    bool is_tip(uint i)
    {
        return ITEM(items, i, item_tie) >= first_head;
    }

    void main()
    {
        EACH(i, list_length()) {
            uint first = ITEM(joints, i, item_value), lender = i;
            while (lender > first && is_tip(lender))
                lender--;
            bool folded = (scratch[folds + i + 1u] - scratch[folds + first] & 1u) != 0u;
            vec3 reach = F(key_of(joints, i)) * abs(F(point_word(lender, WIDTH))) * (folded ? -1.0 : 1.0);
            for (uint side = 0u; side < 2u; side++) {
                uint at = GPU_COMMAND_WORDS + (2u * i + side) * VERTEX_WORDS;
                uvec3 position = U(point_position(i) + (side == 0u ? -reach : reach));
                drawn[at] = position.x;
                drawn[at + 1u] = position.y;
                drawn[at + 2u] = position.z;
                drawn[at + 3u] = point_word(lender, FRAME);
                drawn[at + 4u] = U(float(side));
                drawn[at + 5u] = point_word(lender, COLOR);
            }
            uint age = axes_from == NONE ? 0u : point_word(first, axes_from - from + MOTE_DRAW_AGE - MOTE_DRAW_WORDS);
            put_item(joints, i, uvec3(drawing_key(point_position(first), age), 0u, i), uint(has_next(i) && !is_tip(first)));
        }
    }
);

// A strip's last point gives two triangles of no area.
static const char indices_glsl[] = MOTE_GLSL(
    void main()
    {
        uint lane = gl_GlobalInvocationID.x;
        if (lane < 5u)
            drawn[lane] = lane == 0u ? 6u * list_length() : lane == 1u ? 1u : lane == 2u ? to : 0u;
        EACH(i, list_length()) {
            uint vertex = 2u * ITEM(items, i, item_tie), joined = ITEM(items, i, item_value);
            for (uint corner = 0u; corner < 6u; corner++)
                drawn[to + 6u * i + corner] = vertex + joined * (0x312210u >> 4u * corner & 15u);
        }
    }
);

const gpu_source mote_gpu_gather_source = {{"drawn", NULL, NULL, "scratch"}, {mote_gpu_lists_glsl, gather_glsl}};
const gpu_source mote_gpu_joints_source = {{NULL, NULL, "inputs", "scratch"}, {mote_gpu_lists_glsl, points_glsl, joints_glsl}};
const gpu_source mote_gpu_vertices_source = {{"drawn", NULL, "inputs", "scratch"}, {mote_gpu_lists_glsl, sprites_glsl, points_glsl, vertices_glsl}};
const gpu_source mote_gpu_indices_source = {{"drawn", NULL, NULL, "scratch"}, {mote_gpu_lists_glsl, indices_glsl}};
// clang-format on

void mote_gpu_write_records(mote_text *text, gpu_tables *tables, const mote_emitter *emitter,
                            const mote_program *program)
{
    mote_text_format(text, "const bool HAS_AXES = %s;\n",
                     program->output_count > MOTE_DRAW_WORDS ? "true" : "false");
    mote_gpu_write_surroundings(text, emitter, program, 2 * MOTE_DRAW_WORDS);
    mote_gpu_translate(text, tables, program, "run_draw");
    mote_gpu_write(text, sprites_glsl);
    mote_gpu_write(text, records_glsl);
}
