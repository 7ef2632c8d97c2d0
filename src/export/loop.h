#ifndef MOTE_EXPORT_LOOP_H
#define MOTE_EXPORT_LOOP_H

#include "export/shoot.h"

// Fails, and says why, unless the frame after the last equals the first. A period cannot tame
// everything that an effect may do, so this films one period at a small size and compares.
bool mote_check_loop(mote_shoot *shoot, const mote_effect *effect, const mote_clip *clip,
                     const mote_system *system, mote_error *error);

// Whether `time` shapes what is drawn. A jump in a force or in births leaves no visible seam.
bool mote_loop_may_jump(const mote_effect *effect);

#endif
