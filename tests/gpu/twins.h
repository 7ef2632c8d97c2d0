// The same effect in two worlds, one on the CPU and one on the GPU.
#ifndef MOTE_TESTS_GPU_TWINS_H
#define MOTE_TESTS_GPU_TWINS_H

#include "gpu/driver.h"

#define MILLIMETRE 1e-3

typedef struct twins {
    show *cpu, *gpu;
} twins;

#define ON_BOTH(s, pair, statement) \
    for (int side_ = 0; side_ < 2; side_++) { \
        show *(s) = side_ ? (pair).gpu : (pair).cpu; \
        statement; \
    }

// On the shared renderer's back end, unless `world` names another.
twins start_twins(const mote_effect *effect, const mote_world_desc *world,
                  const mote_play_desc *play);
void run_twins_to(twins pair, double time);

// Each instance has the same particles in the same order, and the worlds' totals agree. Returns
// their number.
size_t assert_same_particles(mote_world *cpu, mote_world *gpu, double tolerance);
size_t assert_twins_agree(twins pair);

// Both are drawn by the shared renderer.
typedef struct picture_difference {
    size_t drawn; // pixels
    double mean;  // over those, in levels of 255
    int largest;
} picture_difference;

// With MOTE_TEST_PICTURES set to a folder, leaves the two there side by side, as NAME.pam.
picture_difference compare_drawings(const char *name, mote_world *cpu, mote_world *gpu,
                                    const mote_camera *camera);

#endif
