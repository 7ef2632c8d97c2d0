#include "sim/snapshot.h"
#include "targets.h"

typedef struct edit {
    uint16_t word;
    uint8_t kind, choice;
    uint32_t bits;
} edit;

static const mote_effect *busy_effect(void)
{
    static mote_effect *effect;
    const char *file = json(
        "{'mote': 1, 'restart': true, 'params': {'p': 20}, 'emitters': ["
        "{'rate': 'p', 'rate_per_distance': 2, 'bursts': [{'count': 2, 'every': 0.07}], 'duration': 0.2, 'loop': true,"
        " 'max': 6, 'life': 0.3, 'speed': 2, 'spread': 180, 'forces': [{'type': 'flock'}], 'colliders': [{'type': 'plane'}],"
        " 'events': [{'on': 'timer', 'every': 0.1, 'emit': 'c', 'report': 'tick'}]},"
        "{'name': 'c', 'life': 'random(99)', 'max': 3, 'when_full': 'recycle', 'draw': {'type': 'ribbon'}}]}");
    return effect = effect ? effect : mote_effect_parse(file, strlen(file), NULL, NULL, NULL);
}

// It has echoes, two layers, a period and a free handle.
static show *start_busy(void)
{
    show *s = start_small(busy_effect(), MOTE_SIMD_BEST);
    mote_instance gone = mote_play(s->world, s->effect, NULL);
    mote_play(s->world, s->effect, &(mote_play_desc){.layer = 1, .period = 0.3, .priority = 1});
    mote_trigger(s->world, s->instance, V(1));
    mote_trigger(s->world, s->instance, V(2));
    mote_kill(s->world, gone);
    assert_true(mote_world_step(s->world, 0.13));
    return s;
}

static void apply_edit(snapshot *saved, edit change)
{
    static const double doubles[] = {0,    -1,    1e-300, 0.001,    0.13,      1,  1e9,
                                     1e12, 1e300, -1e300, INFINITY, -INFINITY, NAN};
    size_t at = change.word % (saved->size / 4 - 2) * 4;
    double number = doubles[change.choice % MOTE_COUNT_OF(doubles)];
    uint32_t word = change.kind % 5 == 0 ? change.bits : change.choice % 8 - 1u;
    if (change.kind % 5 <= 1)
        memcpy(saved->bytes + at, &word, sizeof word);
    else if (change.kind % 5 == 2)
        memcpy(saved->bytes + at, &number, sizeof number);
    else if (change.kind % 5 == 3)
        saved->bytes[at + change.bits % 4] = change.choice;
    else if (at > sizeof(mote_snapshot_header)) // cuts words out
        memmove(saved->bytes + at, saved->bytes + at + 4, (saved->size -= 4) - at);
}

bool fuzz_snapshot(const uint8_t *bytes, size_t size)
{
    show *s = start_busy();
    uint64_t before = hash_of(s);
    snapshot saved = snapshot_of(s);
    for (edit change; size >= sizeof change; bytes += sizeof change, size -= sizeof change)
        apply_edit(&saved, *(edit *)memcpy(&change, bytes, sizeof change));
    mote_snapshot_header *header = memcpy(scratch(saved.size), saved.bytes, saved.size);
    header->size = saved.size;
    header->checksum = mote_snapshot_checksum((const uint8_t *)header, saved.size);
    if (!mote_world_restore(s->world, header, saved.size, NULL)) {
        assert_int_equal(hash_of(s), before);
        return false;
    }
    // A forged time scale asks for a stall, which is bounded but slow.
    for (uint32_t index = 0; index < 3; index++)
        mote_set_time_scale(s->world, (mote_instance){index, 1}, 1);
    work_out(s);
    mote_seek(s->world, s->instance, 0.05);
    mote_kill(s->world, (mote_instance){2, 1});
    work_out(s);
    return true;
}
