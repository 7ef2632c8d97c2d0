// Looks at what a world draws.
#ifndef MOTE_TESTS_PICTURES_H
#define MOTE_TESTS_PICTURES_H

#include "support/show.h"

#define PICTURE_SIDE 96

typedef struct picture {
    uint8_t pixels[PICTURE_SIDE][PICTURE_SIDE][4]; // premultiplied
} picture;

picture *picture_of(const show *s, const mote_camera *camera);
picture *mirrored(const picture *original); // left to right
int largest_difference(const picture *a, const picture *b);
double coverage(const picture *image); // the sum of its alpha, in pixels

const mote_batch *only_batch(const show *s, const mote_camera *camera);
mote_sprite only_sprite(const show *s, const mote_camera *camera);

typedef struct vertex_list {
    mote_vec3 *at;
    size_t count;
} vertex_list;

vertex_list vertices_of(const show *s, const mote_camera *camera); // of every batch, in order
void assert_bounds_hold_vertices(const show *s, const mote_camera *camera);
// A digest of the triangles of a draw list.
uint64_t drawing_hash(const show *s, const mote_camera *camera);

// A ribbon's vertices come in pairs, and its segments are six indices each.
mote_vec3 ribbon_point(const mote_mesh *ribbons, size_t point);
size_t strip_count(const mote_mesh *ribbons);
double longest_segment(const mote_mesh *ribbons);

#endif
