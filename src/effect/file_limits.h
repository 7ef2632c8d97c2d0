// What an effect file may ask for. docs/limits.md lists the same.
#ifndef MOTE_EFFECT_LIMITS_H
#define MOTE_EFFECT_LIMITS_H

#define MOTE_MAX_FILE_BYTES (4 << 20)
#define MOTE_MAX_ASSET_BYTES (64 << 20)
#define MOTE_MAX_TEXELS (1 << 27) // in all of an effect's textures
#define MOTE_MAX_PATH 1024
#define MOTE_MAX_NESTING 48
#define MOTE_MAX_SCRIPT_BYTES 65536
#define MOTE_MAX_EMITTERS 128
#define MOTE_MAX_PARAMS 64
#define MOTE_MAX_ATTRIBUTES 64
#define MOTE_MAX_BURSTS 64
#define MOTE_MAX_MODULES 32 // forces, colliders or events of one emitter
#define MOTE_MAX_CURVE_KEYS 256
#define MOTE_MAX_FLIPBOOK_FRAMES 4096
#define MOTE_MAX_IMAGE_POINTS (1 << 22)
#define MOTE_MAX_PARTICLES 100000000 // a cap, a burst, or a rate
#define MOTE_MAX_FAN_OUT 100000
#define MOTE_MAX_PREWARM 600

#endif
