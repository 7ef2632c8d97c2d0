// Rollback netcode: when an input arrives late, restore an earlier frame and play it again.
// Usage: example_rollback examples/sparks.mote.json
#include <inttypes.h>
#include <mote/inspect.h>
#include <stdio.h>
#include <stdlib.h>

enum { TURN = 60, END = 68 };

// The other player runs right, and turns round at frame TURN, if we know that yet.
static void play_frames(mote_world *world, mote_instance player, int from, int to, bool turns)
{
    for (int frame = from; frame < to; frame++) {
        int steps = turns && frame > TURN ? 2 * TURN - frame : frame;
        mote_move(world, player, (mote_vec3){4.f * steps, 0, 0});
        mote_world_step(world, 1.0 / 60);
    }
}

static uint64_t report(mote_world *world, const char *label)
{
    uint64_t hash = mote_hash(world, (mote_instance){0});
    printf("%-12s %016" PRIx64 "\n", label, hash);
    return hash;
}

int main(int argc, char **argv)
{
    mote_error error = {.message = "usage: example_rollback EFFECT"};
    mote_effect *effect = argc == 2 ? mote_effect_load(argv[1], NULL, &error) : NULL;
    mote_world *theirs = effect ? mote_world_create(NULL, &error) : NULL;
    mote_world *ours = theirs ? mote_world_create(NULL, &error) : NULL;
    if (!ours) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    play_frames(theirs, mote_play(theirs, effect, NULL), 0, END, true);
    uint64_t truth = report(theirs, "their view");

    mote_instance player = mote_play(ours, effect, NULL);
    play_frames(ours, player, 0, TURN, false);
    size_t size = mote_world_save(ours, NULL, 0); // a game saves every frame, into a ring
    void *snapshot = malloc(size);
    mote_world_save(ours, snapshot, snapshot ? size : 0);
    play_frames(ours, player, TURN, END, false);
    report(ours, "our guess");

    bool restored = snapshot && mote_world_restore(ours, snapshot, size, &error);
    play_frames(ours, player, TURN, END, true); // handles are part of the snapshot
    bool in_step = restored && report(ours, "rolled back") == truth;

    free(snapshot);
    mote_world_destroy(ours);
    mote_world_destroy(theirs);
    mote_effect_free(effect);
    return in_step ? 0 : 1;
}
