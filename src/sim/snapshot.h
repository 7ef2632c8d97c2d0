// Snapshots: a world's instances and particles as raw words, for one build of mote.
//
// A header comes first, then the handles, then each group that has players. A group is its head,
// its players in roster order, and each pool's pages. Slots are saved as places in the roster.
#ifndef MOTE_SIM_SNAPSHOT_H
#define MOTE_SIM_SNAPSHOT_H

#include "sim/world.h"

#define MOTE_SNAPSHOT_MAGIC 0x31706e7365746f6du // "motesnp1"

typedef struct mote_snapshot_header {
    uint64_t magic, build, size, checksum;
    uint64_t born, dropped, over_budget;
    uint32_t plays, players_made, free_handle, handle_count, group_count, unused;
} mote_snapshot_header;

typedef struct mote_saved_handle {
    uint32_t generation;
    uint32_t group; // among those saved; MOTE_NONE when free
    uint32_t place; // or the next free handle
} mote_saved_handle;

typedef struct mote_saved_group {
    uint64_t digest, layout;
    int32_t layer;
    uint32_t count;
} mote_saved_group;

uint64_t mote_build_identity(void);
// Of all after the header's checksum. It finds damage, and is no defence against forgery.
uint64_t mote_snapshot_checksum(const uint8_t *bytes, size_t size);

#endif
