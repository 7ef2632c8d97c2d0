// Plays the presets of effects/, and sums up what their particles do.
#ifndef MOTE_TESTS_SCENES_SUPPORT_H
#define MOTE_TESTS_SCENES_SUPPORT_H

#include "support/show.h"

#include <mote/stage.h>

#define EFFECTS MOTE_SOURCE_DIR "/effects"

// The names in a folder that have this ending, without it. NULL ends the list.
char **names_in(const char *path, const char *ending);
#define EACH_PRESET(name) \
    for (char **(name) = names_in(EFFECTS, ".mote.json"); \
         *(name) && (set_context("%s", *(name)), 1); (name)++)

mote_effect *preset(const char *name);
show *play(const char *name);
show *play_with(const char *name, const mote_play_desc *desc);
mote_stage *stage_of(const mote_effect *effect);

crowd named(const show *s, const char *emitter);
const mote_material *material_of(const show *s, const char *emitter);
const mote_particle *find_id(crowd among, uint32_t id); // NULL when it is not alive
mote_vec3 center_of(crowd particles);
mote_vec3 rgb_of(mote_color color);
double ramp(double x, double from, double to); // from 0 to 1, held at both ends

typedef struct tally {
    double low, high, sum;
    size_t count;
} tally;

void note(tally *values, double value);

// The values stay in the range, come near both its ends and centre on its middle. "Near" allows
// for their number, so that chance alone fails about once in 10,000 seeds.
#define assert_uniform(values, from, to) \
    check_uniform(values, from, to, #values, __FILE__, __LINE__)
void check_uniform(tally values, double from, double to, const char *name, const char *file,
                   int line);

// The scene's picture of a draw list, as rows of opaque RGBA from the top.
const mote_rgba8 *scene_pixels(const mote_effect *effect, const mote_draw_list *list);

#endif
