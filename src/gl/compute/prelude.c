#include "base/hash.h"
#include "effect/file_limits.h"
#include "gl/compute/glsl.h"

// clang-format off
#define SHARED_CONSTANTS(X) \
    X(GPU_DROPS) X(GPU_RECYCLES) X(GPU_UPDATING) X(GPU_BEARING_CHILDREN) X(GPU_BY_STRAND) \
    X(GPU_GROUP_SIZE) X(GPU_SCAN_BITS) X(GPU_COUNTERS) X(GPU_MOST_BIRTHS) X(GPU_COMMAND_WORDS) \
    X(MOTE_MIX_FIRST) X(MOTE_MIX_SECOND) X(MOTE_TICKS_PER_SECOND) \
    X(MOTE_COLUMN_BORN) X(MOTE_COLUMN_SEED) X(MOTE_INSTANCE_MIRRORED) X(MOTE_MAX_FAN_OUT) \
    X(MOTE_SHARED_PERSPECTIVE) X(MOTE_SHARED_EYE) X(MOTE_SHARED_RIGHT) X(MOTE_SHARED_UP) \
    X(MOTE_SHARED_FORWARD) \
    X(MOTE_FEED_AGE) X(MOTE_FEED_ID) X(MOTE_FEED_INDEX) X(MOTE_FEED_COUNT) X(MOTE_FEED_PROGRESS) \
    X(MOTE_FEED_CYCLE) X(MOTE_FEED_STRAND) X(MOTE_FEED_HAS_PARENT) X(MOTE_FEED_PARENT_POSITION) \
    X(MOTE_FEED_INHERITED) X(MOTE_UPDATE_ALIVE) X(MOTE_UPDATE_DEATH_AGO) \
    X(MOTE_FIELD_AGO) X(MOTE_FIELD_REPEATS) X(MOTE_FIELD_INTERVAL) X(MOTE_FIELD_ORDINAL) \
    X(MOTE_FIELD_COUNT) X(MOTE_FIELD_SEED) X(MOTE_FIELD_STRAND) X(MOTE_FIELD_POSITION) \
    X(MOTE_FIELD_VELOCITY) X(MOTE_FIELD_ACCELERATION) X(MOTE_FIELD_INHERITED) \
    X(MOTE_DRAW_WORDS) X(MOTE_DRAW_AGE) X(MOTE_SORT_NONE) X(MOTE_SORT_DEPTH) \
    X(MOTE_SORT_OLDEST_FIRST)

// Without `precise`, a driver may fuse and reorder arithmetic, and results then differ a little.
static const char es_heading[] =
    "#version 310 es\n"
    "#ifdef GL_EXT_gpu_shader5\n#extension GL_EXT_gpu_shader5 : enable\n#define EXACT precise\n"
    "#else\n#define EXACT\n#endif\n"
    "precision highp float;\nprecision highp int;\n";
static const char desktop_heading[] = "#version 430 core\n#define EXACT precise\n";

static const char shared_macros[] =
    "#define F uintBitsToFloat\n"
    "#define U floatBitsToUint\n"
    "#define NONE 0xffffffffu\n"
    "#define EACH(i, count) for (uint i = gl_GlobalInvocationID.x, each_end = (count); "
        "i < each_end; i += gl_NumWorkGroups.x * GPU_GROUP_SIZE)\n"
    "#define POOL(word) state[pools_at + emitter * pool_words + (word)]\n"
    "#define TALLY(slot, word) "
        "state[tallies_at + ((slot) * emitter_count + emitter) * tally_words + (word)]\n"
    "#define PLAYER(slot, word) inputs[players_at + (slot) * player_words + (word)]\n"
    "#define CELL_OF(slot, index, word) "
        "inputs[cells_at + ((slot) * emitter_count + (index)) * cell_words + (word)]\n"
    "#define CELL(slot, word) CELL_OF(slot, emitter, word)\n"
    "#define INPUT(slot, row) inputs[rows_at + (row) * slot_count + (slot)]\n"
    "#define SHARED_VECTOR(at) F(uvec3(inputs[at], inputs[at + 1u], inputs[at + 2u]))\n"
    "#define SHARE(place, word) scratch[shares + (place) * share_words + (word)]\n"
    "#define ITEM(list, i, word) scratch[(list) + (i) * item_words + (word)]\n"
    "#define OWNER(i) particles[column_count * capacity + (i)]\n";
// clang-format on

void mote_gpu_write(mote_text *text, const char *glsl)
{
    mote_text_append(text, glsl, strlen(glsl));
}

static void write_constants(mote_text *text)
{
    static const struct {
        const char *name;
        uint32_t value;
    } constants[] = {
#define CONSTANT(name) {#name, (uint32_t)(name)},
#define OFFSET(record, name) {#record "_" #name, offsetof(gpu_##record, name) / sizeof(uint32_t)},
#define RECORD(record, members) members(OFFSET, record){#record "_words", GPU_WORDS(record)},
        SHARED_CONSTANTS(CONSTANT) GPU_RECORDS(RECORD)};
    for (size_t i = 0; i < MOTE_COUNT_OF(constants); i++)
        mote_text_format(text, "#define %s %uu\n", constants[i].name, (unsigned)constants[i].value);
}

static void write_args(mote_text *text)
{
#define NAME(record, name) #name,
    static const char *const names[] = {GPU_ARGS(NAME, args)};
    mote_text_format(text, "layout(location = 0) uniform uvec4 args[%u];\n",
                     (unsigned)(GPU_WORDS(args) + 3) / 4);
    for (unsigned i = 0; i < GPU_WORDS(args); i++)
        mote_text_format(text, "#define %s args[%u].%c\n", names[i], i / 4, "xyzw"[i % 4]);
}

void mote_gpu_write_prelude(mote_text *text, bool es, const char *const buffers[GPU_BINDINGS])
{
    mote_gpu_write(text, es ? es_heading : desktop_heading);
    mote_text_format(text, "layout(local_size_x = %d) in;\n", GPU_GROUP_SIZE);
    for (int i = 0; i < GPU_BINDINGS; i++)
        if (buffers[i])
            mote_text_format(
                text, "layout(std430, binding = %d) restrict %s buffer Block%d { uint %s[]; };\n",
                i, strcmp(buffers[i], "inputs") == 0 ? "readonly" : "", i, buffers[i]);
    write_constants(text);
    write_args(text);
    mote_gpu_write(text, shared_macros);
}
