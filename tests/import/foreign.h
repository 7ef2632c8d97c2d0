// Plays foreign effects that are written in the test itself. Their images lie in files/.
#ifndef MOTE_TESTS_FOREIGN_H
#define MOTE_TESTS_FOREIGN_H

#include "support/host.h"
#include "support/pictures.h"

#include <mote/import.h>

#define FILES MOTE_SOURCE_DIR "/tests/import/files"

// NULL on failure. `desc` may be NULL.
mote_conversion *convert_bytes(const void *bytes, size_t size, const mote_import_desc *desc,
                               mote_error *error);
show *play_foreign(const char *file);
mote_error refusal_of(const char *file);
const char *warnings(void); // of the last conversion, one a line

// Settings are "key=value", with spaces between. Those left out make lasting, still particles.
char *plist(const char *settings);
char *pex(const char *settings); // "gravity.x=1" sets an attribute other than the value
char *solar(const char *settings);

// Sections are "Name=line line ...", with ';' between. A line without a key gets a dummy one.
// Those left out make one still, white particle that lives for a second.
char *gdx(const char *sections);
#define LEVEL(value) " 0 0 " #value " " #value " false 1 1 1 0"
#define RAMP(from, to) " " #from " " #from " " #to " " #to " false 2 0 1 2 0 1"

mote_particle oldest(const show *s);
// The premultiplied pixel at (u, v), from the top left of a sprite's frame.
const uint8_t *texel_of(const mote_batch *batch, size_t sprite, double u, double v);
mote_vec3 color_over(const show *s, mote_vec3 background); // at the origin

#endif
