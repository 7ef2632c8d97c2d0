// The room that a draw list takes up, which is less than mote_bounds allows for every camera.
#ifndef MOTE_STAGE_OUTLINE_H
#define MOTE_STAGE_OUTLINE_H

#include <mote/mote.h>

// Widens `box` to hold all that is visible in a list that was drawn along -z, with y up.
void mote_widen_to_outline(mote_box *box, const mote_draw_list *list);
// The same for what lies within `reach` of `centre`, if that is finite.
void mote_widen_box(mote_box *box, mote_vec3 centre, mote_vec3 reach);

#endif
