// mote: particle effects for any game. This header is all that a game needs.
//
// Units      Seconds, degrees and any length unit. x is right, y up, z towards the viewer.
// Options    A NULL options pointer, or a zeroed field, means the default.
// Errors     A call that can fail returns NULL or false and fills `error`, which may be NULL.
//            The library never prints, aborts or exits. A refused call changes nothing.
// Ownership  Free what you load or create. Pointers that a call returns belong to its object.
// Threads    An effect is immutable: share it between worlds and threads. Use a world from one
//            thread at a time. Callbacks run on the calling thread, task functions apart.
#ifndef MOTE_MOTE_H
#define MOTE_MOTE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MOTE_VERSION "0.1.0"
#define MOTE_FORMAT_VERSION 1

#ifndef MOTE_API
#if defined(_WIN32) && defined(MOTE_BUILDING_SHARED)
#define MOTE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define MOTE_API __attribute__((visibility("default")))
#else
#define MOTE_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Basics -------------------------------------------------------------------------------------

// clang-format off
typedef struct mote_vec3 { float x, y, z; } mote_vec3;
typedef struct mote_quat { float x, y, z, w; } mote_quat;     // all zero also means no rotation
typedef struct mote_color { float r, g, b, a; } mote_color;   // sRGB values, straight alpha
typedef struct mote_rgba8 { uint8_t r, g, b, a; } mote_rgba8; // likewise
typedef struct mote_box { mote_vec3 min, max; } mote_box;
// clang-format on

typedef enum mote_status {
    MOTE_OK,
    MOTE_ERROR_INVALID,     // bad input or a bad argument
    MOTE_ERROR_LIMIT,       // past a stated limit
    MOTE_ERROR_MEMORY,      // an allocation failed
    MOTE_ERROR_IO,          // a file could not be read or written
    MOTE_ERROR_UNSUPPORTED, // this build, device or format version cannot do it
} mote_status;

typedef struct mote_error {
    mote_status status;
    int line, column;  // from 1, or 0 when the fault has no place in a file
    char message[512]; // complete: "fire.mote.json:3:5: unknown key ..."
} mote_error;

// Set both functions or neither. Blocks need no more alignment than malloc gives.
typedef struct mote_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *block);
    void *user;
} mote_allocator;

// The host's task system. `run` calls task(context, i) once for each i below `count`, on any
// threads and in any order, and returns when all are done. `count` never exceeds `workers`.
typedef void mote_task(void *context, int index);
typedef struct mote_tasks {
    void (*run)(void *user, mote_task *task, void *context, int count);
    int workers;
    void *user;
} mote_tasks;

// The widest instruction set that mote may use. Every choice gives the same particles.
typedef enum mote_simd {
    MOTE_SIMD_BEST,
    MOTE_SIMD_SCALAR,
    MOTE_SIMD_128, // SSE2, NEON or WebAssembly SIMD
    MOTE_SIMD_AVX2,
    MOTE_SIMD_AVX512,
} mote_simd;

// How a world or a renderer uses the machine.
typedef struct mote_system {
    mote_allocator allocator;
    int threads;      // above 1, mote starts threads of its own; the caller counts as one
    mote_tasks tasks; // replaces those threads
    mote_simd simd;
} mote_system;

MOTE_API const char *mote_simd_name(mote_simd cap); // the set that this cap selects on this CPU
MOTE_API mote_quat mote_axis_angle(mote_vec3 axis, float degrees);

// ---- Effects ------------------------------------------------------------------------------------

typedef struct mote_effect mote_effect;

// The host's file reader. `read` returns a whole file, or NULL; mote hands it back to `release`.
// Paths are normalised, use '/', and never lead out of the asset root.
typedef struct mote_files {
    const void *(*read)(void *user, const char *path, size_t *size);
    void (*release)(void *user, const void *bytes); // optional
    void *user;
    // Optional, also without `read`: hears of each file that was read, such as those to watch.
    void (*was_read)(void *user, const char *path);
} mote_files;

typedef struct mote_load_desc {
    // Textures must lie under this folder. Default: the working directory when the effect lies
    // inside it, else the effect's own folder.
    const char *root;
    mote_files files;
    mote_allocator allocator;
} mote_load_desc;

MOTE_API mote_effect *mote_effect_load(const char *path, const mote_load_desc *desc,
                                       mote_error *error);
// From memory. `path` names the text in errors and anchors its texture paths; it may be NULL.
MOTE_API mote_effect *mote_effect_parse(const char *text, size_t size, const char *path,
                                        const mote_load_desc *desc, mote_error *error);
// Safe while the effect plays: worlds keep it alive for as long as they need it.
MOTE_API void mote_effect_free(mote_effect *effect);

// A param's handle, valid for every instance of the effect, or -1.
MOTE_API int mote_effect_find_param(const mote_effect *effect, const char *name);

// ---- Worlds -------------------------------------------------------------------------------------

typedef struct mote_world mote_world;
typedef struct mote_backend mote_backend;

// For colliders of type "host". Hits arrive zeroed; fill those whose segment meets a surface.
// clang-format off
typedef struct mote_ray { mote_vec3 from, to; } mote_ray;
typedef struct mote_ray_hit { bool hit; mote_vec3 point, normal; } mote_ray_hit;
// clang-format on
typedef void mote_raycast(void *user, const mote_ray *rays, mote_ray_hit *hits, size_t count);

#define MOTE_DEFAULT_MAX_PARTICLES 4000000
#define MOTE_DEFAULT_MAX_INSTANCES 65536
#define MOTE_MAX_SUBSTEPS 300

typedef struct mote_world_desc {
    mote_system system;
    size_t max_particles; // the budget; past it, instances of the lowest priority lose theirs first
    size_t max_instances;
    bool y_down; // your y axis points down the screen; effects look the same
    mote_raycast *raycast;
    void *raycast_user;
    mote_backend *backend; // from mote_gl_backend, to simulate on the GPU
} mote_world_desc;

MOTE_API mote_world *mote_world_create(const mote_world_desc *desc, mote_error *error);
MOTE_API void mote_world_destroy(mote_world *world);

// Makes room for `instances` of an effect at once in a layer, so that playing, stepping and
// drawing them allocates nothing. Without it, memory grows on demand and is then reused.
MOTE_API bool mote_world_reserve(mote_world *world, const mote_effect *effect, int layer,
                                 size_t instances, mote_error *error);

// Advances by any dt, in at most MOTE_MAX_SUBSTEPS sub-steps. They last up to 1/30 s, but the
// first part of a stall is crossed in leaps. Refuses a negative or non-finite dt. Also returns
// false when memory ran out, which drops births and nothing else.
MOTE_API bool mote_world_step(mote_world *world, double dt);

// Adds `offset` to every position, for games that recentre their world. Nothing else changes,
// except that an instance that has come very far takes up the new coordinates (docs/limits.md).
MOTE_API void mote_world_shift(mote_world *world, mote_vec3 offset);

// Instances of `old_effect` go on as `new_effect`, replayed to their time, with their params.
MOTE_API bool mote_world_reload(mote_world *world, const mote_effect *old_effect,
                                const mote_effect *new_effect, mote_error *error);

// Returns the snapshot's size, and writes it if it fits in `capacity`.
MOTE_API size_t mote_world_save(mote_world *world, void *buffer, size_t capacity);
// Takes a snapshot of this build, whose effects this world has played or reserved.
MOTE_API bool mote_world_restore(mote_world *world, const void *snapshot, size_t size,
                                 mote_error *error);

typedef struct mote_stats {
    size_t instances, particles;
    uint64_t born, dropped; // since creation; dropped: refused by an emitter's "max" or the budget
    uint64_t over_budget;   // births and particles lost to the budget alone
    int substeps;           // in the last step
    size_t bytes_in_use;    // pages that hold particles, and the last draw list
    size_t bytes_reserved;  // the same, with the room that is set aside
} mote_stats;

MOTE_API mote_stats mote_world_stats(mote_world *world);

// ---- Instances ----------------------------------------------------------------------------------

// A checked handle. Zero is no instance; calls with a stale one return false.
// clang-format off
typedef struct mote_instance { uint32_t index, generation; } mote_instance;
// clang-format on

typedef struct mote_param_value {
    const char *name;
    float value[4];
} mote_param_value;

typedef struct mote_play_desc {
    mote_vec3 position;
    mote_quat rotation;
    mote_vec3 scale; // all zero means 1
    uint32_t seed;   // used as it is when nonzero or `fixed_seed` is set; else 1, 2, 3, ... by play
    bool fixed_seed;
    const mote_param_value *params;
    size_t param_count;
    int layer;           // batches come in order of layer, so that you can draw between them
    int priority;        // against the budget
    bool keep;           // the handle outlives the "finished" event, until mote_kill
    double prewarm;      // seconds already played, beyond the effect's own "prewarm"
    bool prewarm_events; // report the events of that time too
    double period;       // makes births, randomness and noise repeat exactly after this long
} mote_play_desc;

// Returns the zero handle if the world is full, memory is short or `desc` is invalid.
MOTE_API mote_instance mote_play(mote_world *world, const mote_effect *effect,
                                 const mote_play_desc *desc);
MOTE_API bool mote_exists(const mote_world *world, mote_instance instance);

// Fires one more cycle at `position`. Earlier ones play on, all under the same handle.
MOTE_API bool mote_trigger(mote_world *world, mote_instance instance, mote_vec3 position);
MOTE_API bool mote_stop(mote_world *world, mote_instance instance);  // no births; the rest live on
MOTE_API bool mote_start(mote_world *world, mote_instance instance); // emits anew; the rest live on
MOTE_API bool mote_kill(mote_world *world, mote_instance instance);  // gone at once, no event
MOTE_API bool mote_pause(mote_world *world, mote_instance instance, bool paused);
MOTE_API bool mote_set_time_scale(mote_world *world, mote_instance instance, double scale);
// Clears the instance and replays it in place, in steps of 1/60 s, without events. 0 restarts it.
// Beyond 600 s, all but the last minute is crossed as a stall. Time counts from after the prewarm.
MOTE_API bool mote_seek(mote_world *world, mote_instance instance, double time);
MOTE_API double mote_time(const mote_world *world, mote_instance instance); // 0 if stale

// A move or rotation is spread over the next step, so births lie evenly along the way.
MOTE_API bool mote_move(mote_world *world, mote_instance instance, mote_vec3 position);
MOTE_API bool mote_rotate(mote_world *world, mote_instance instance, mote_quat rotation);
// A jump: no births on the way, no inherited speed, and ribbons break.
MOTE_API bool mote_teleport(mote_world *world, mote_instance instance, mote_vec3 position);
// The largest factor resizes the whole effect; the rest squashes or mirrors the emitters.
MOTE_API bool mote_set_scale(mote_world *world, mote_instance instance, mote_vec3 scale);

// `count` is the param's number of components; a vector may leave out z, a colour its alpha.
MOTE_API bool mote_set_param(mote_world *world, mote_instance instance, const char *name,
                             const float *values, int count);
MOTE_API bool mote_set_param_at(mote_world *world, mote_instance instance, int param,
                                const float *values, int count);

// A box that holds all that is drawn, for any camera. False when nothing is. For this and the
// next call, the zero handle means the whole world.
MOTE_API bool mote_bounds(mote_world *world, mote_instance instance, mote_box *bounds);
MOTE_API size_t mote_particle_count(mote_world *world, mote_instance instance);

// ---- Events -------------------------------------------------------------------------------------

typedef enum mote_event_kind {
    MOTE_EVENT_BIRTH,
    MOTE_EVENT_DEATH,
    MOTE_EVENT_COLLISION,
    MOTE_EVENT_TIMER,
    MOTE_EVENT_CONDITION,
    MOTE_EVENT_FINISHED, // once, when nothing is alive or pending; the handle lasts to the next
                         // step
} mote_event_kind;

typedef struct mote_event {
    mote_event_kind kind;
    mote_instance instance;
    const char *name; // the event's "report" name, or "finished"; valid until the next step
    double time;      // on the instance's clock
    uint32_t particle;
    mote_vec3 position, velocity, normal; // a collision gives the velocity of arrival
} mote_event;

// Takes the oldest event. Of those that earlier steps left unread, the newest 1,024 are kept.
MOTE_API bool mote_world_poll(mote_world *world, mote_event *event);

// ---- Drawing ------------------------------------------------------------------------------------

typedef struct mote_camera {
    mote_vec3 position;  // the eye, or the centre of an orthographic view
    mote_vec3 direction; // default: along -z
    mote_vec3 up;        // default: up the screen
    float fov;           // vertical; 0 makes the camera orthographic
    float height;        // of an orthographic view; default 2
    float near_distance; // of a perspective view; default 0.01
    float cull_aspect;   // width / height; when set, sprites outside the view are left out
    bool sort_by_depth;  // sort every emitter by depth, whatever it asks for
    bool relative;       // give positions relative to `position`, which keeps far places precise
} mote_camera;

// A camera with its defaults filled in, in the draw list's coordinates.
typedef struct mote_view {
    mote_vec3 eye, right, up, forward; // the axes are unit vectors
    bool perspective;
    float half_height;   // of the view; in perspective, at distance 1
    float near_distance; // an orthographic view has no near or far limit
} mote_view;

// Rows run from the top. Free of dark fringes: colour is premultiplied by alpha.
typedef struct mote_texture {
    uint64_t id; // equal for equal pixels: a key for your texture cache
    int width, height;
    const uint8_t *pixels; // RGBA
} mote_texture;

// With s the premultiplied source and d the destination:
typedef enum mote_blend {
    MOTE_BLEND_ALPHA,         // s + d (1 - s.a)
    MOTE_BLEND_ADD,           // s + d; alpha stays
    MOTE_BLEND_PREMULTIPLIED, // as alpha, but a particle's colour is not multiplied by its alpha
    MOTE_BLEND_MULTIPLY,      // d (s + 1 - s.a); alpha stays
    MOTE_BLEND_SCREEN,        // s + d (1 - s); alpha stays
} mote_blend;

typedef enum mote_shape {
    MOTE_SHAPE_CIRCLE,
    MOTE_SHAPE_SQUARE,
    MOTE_SHAPE_GLOW,
    MOTE_SHAPE_RING,
    MOTE_SHAPE_STAR,
    MOTE_SHAPE_SPARK,
    MOTE_SHAPE_SNOWFLAKE,
    MOTE_SHAPE_SMOKE,
    MOTE_SHAPE_TEXTURE,
} mote_shape;

// clang-format off
typedef struct mote_frame { float u0, v0, u1, v1; } mote_frame; // v0 is the top
// clang-format on

typedef struct mote_material {
    const mote_texture *texture; // never NULL: a built-in shape comes as a picture too
    mote_shape shape;
    mote_blend blend;
    bool nearest;             // crisp pixels: no filtering, no anti-aliasing
    const mote_frame *frames; // at least one
    int frame_count;
    bool blend_frames;   // a fractional frame fades into the next; the last into the first
    float intensity;     // multiplies red, green and blue, which may then exceed 1
    float outline_width; // in pixels, inside the edge of a hard-edged built-in shape
    mote_color outline_color;
    float softness; // fades over this distance in front of the host's depth texture
} mote_material;

// A quad about its centre that faces the camera. Negative sizes mirror it.
typedef struct mote_sprite {
    mote_vec3 position;
    float rotation; // counter-clockwise on the screen
    float width, height;
    float frame; // from 0 to below frame_count
    mote_rgba8 color;
} mote_sprite;

// Unit vectors along a plane's width and height. They include its rotation.
typedef struct mote_axes {
    mote_vec3 right;
    float unused0;
    mote_vec3 up;
    float unused1;
} mote_axes;

typedef struct mote_vertex {
    mote_vec3 position;
    float u, v;
    mote_rgba8 color;
} mote_vertex;

typedef struct mote_mesh {
    const mote_vertex *vertices;
    const uint32_t *indices; // triangles of either winding
    size_t vertex_count, index_count;
} mote_mesh;

typedef struct mote_batch {
    const mote_material *material;
    int layer;
    const mote_sprite *sprites;
    const mote_axes *axes; // one for each sprite when they are planes in 3D, else NULL
    size_t sprite_count;
    mote_mesh ribbons; // when there are no sprites
} mote_batch;

typedef struct mote_draw_list {
    const mote_batch *batches; // in drawing order
    size_t batch_count;
    mote_view view;
    mote_world *on_gpu; // set, with no batches, by a world with a back end
} mote_draw_list;

// Valid until the next call that takes this world, mote_world_mesh apart. Never NULL: the list
// is empty if the camera is not finite or memory ran out.
MOTE_API const mote_draw_list *mote_world_draw(mote_world *world, const mote_camera *camera);

// The same list with its batches in memory, for which one that is `on_gpu` is read back.
MOTE_API const mote_draw_list *mote_draw_list_fetch(const mote_draw_list *list);

// Any batch of the last list as triangles, for hosts without shaders; valid until the next call.
// Colours are premultiplied, to go with the texture. Empty if memory ran out.
MOTE_API mote_mesh mote_world_mesh(mote_world *world, const mote_batch *batch);

#ifdef __cplusplus
}
#endif
#endif
