// The images of a PixiJS emitter, which also give its particles their size.
#include "import/pixi.h"

#include <math.h>
#include <string.h>

#define DEFAULT_FRAME_RATE 60

// One animation's frames within the flipbook.
typedef struct pixi_clip {
    size_t first, length;
    double rate; // negative: once over the particle's life
    bool loops;
} pixi_clip;

static void add_texture(const mote_pixi *pixi, mote_flipbook *book, const mote_json *entry)
{
    const mote_json *name =
        entry && entry->type == MOTE_JSON_OBJECT ? mote_json_get(entry, "texture") : entry;
    mote_image_request request = {name ? name->string : NULL, .follow_folders = true};
    const char *data =
        request.name && strncmp(request.name, "data:", 5) == 0 ? strchr(request.name, ',') : NULL;
    if (data)
        request =
            (mote_image_request){mote_print(pixi->importer, "image%zu", book->count), data + 1};
    const mote_found_image *image = mote_find_image(pixi->importer, request);
    double repeats = mote_pixi_number(pixi, entry, "count", 1);
    for (int i = 0; mote_add_frame(pixi->importer, book, image) && i + 1 < repeats;)
        i++;
}

static void add_textures(const mote_pixi *pixi, mote_flipbook *book, const mote_json *owner)
{
    const mote_json *list = mote_json_get(owner, "textures");
    MOTE_EACH_CHILD (entry, list)
        if (!pixi->importer->source.failed)
            add_texture(pixi, book, entry);
    if (!list || !list->count)
        add_texture(pixi, book, mote_json_get(owner, "texture"));
}

static pixi_clip add_clip(const mote_pixi *pixi, mote_flipbook *book, const mote_json *animation)
{
    const mote_json *rate = mote_json_get(animation, "framerate");
    pixi_clip clip = {book->count,
                      .rate = rate && rate->string && strcmp(rate->string, "matchLife") == 0
                                  ? -1
                                  : mote_read_setting(pixi->importer, rate, 0)};
    clip.rate = clip.rate == 0 ? DEFAULT_FRAME_RATE : clip.rate;
    clip.loops = clip.rate > 0 && mote_pixi_number(pixi, animation, "loop", 0) != 0;
    add_textures(pixi, book, animation);
    clip.length = book->count - clip.first;
    return clip;
}

// An expression for the frame, counted from the clip's first.
static const char *clip_frame(mote_importer *importer, pixi_clip clip)
{
    if (clip.rate < 0)
        return mote_print(importer, "floor(t * %zu)", clip.length);
    return mote_print(importer, clip.loops ? "floor(age * %s) %% %zu" : "min(floor(age * %s), %zu)",
                      MOTE_TIDY(clip.rate), clip.length - !clip.loops);
}

static const char *animate_at_random(const mote_pixi *pixi, mote_emitter_draft *draft,
                                     mote_flipbook *book, const mote_json *animations)
{
    mote_importer *importer = pixi->importer;
    const char *firsts[MOTE_MAX_MODULES] = {0}, *frames[MOTE_MAX_MODULES] = {0};
    if (animations->count > MOTE_MAX_MODULES) {
        mote_fail_at(&importer->source, MOTE_ERROR_LIMIT, animations->offset,
                     "there may be at most %d animations", MOTE_MAX_MODULES);
        return "";
    }
    size_t count = 0;
    bool alike = true;
    MOTE_EACH_CHILD (animation, animations) {
        pixi_clip clip = add_clip(pixi, book, animation);
        firsts[count] = mote_print(importer, "%zu", clip.first);
        frames[count] = clip_frame(importer, clip);
        alike &= strcmp(frames[0], frames[count++]) == 0;
    }
    mote_add_attribute(importer, draft, "first_frame",
                       MOTE_OBJECT(importer, "choice", mote_list_value(importer, firsts, count)));
    const char *frame = "";
    for (size_t i = 0; !alike && i + 1 < count; i++)
        frame = mote_print(importer, "%sfirst_frame == %s ? %s : ", frame, firsts[i], frames[i]);
    return mote_print(importer, alike ? "first_frame + %s%s" : "first_frame + (%s%s)", frame,
                      frames[count - 1]);
}

// Sets the draft's frame, and returns an expression for it.
static const char *choose_frames(const mote_pixi *pixi, mote_emitter_draft *draft,
                                 mote_flipbook *book)
{
    mote_importer *importer = pixi->importer;
    const char *behavior = pixi->texture_behavior ? pixi->texture_behavior : "", *frame = "picture";
    const mote_json *animations = mote_json_get(pixi->textures, "anims");
    if (strcmp(behavior, "animatedRandom") == 0 && animations && animations->count > 1) {
        frame = animate_at_random(pixi, draft, book, animations);
    } else if (strncmp(behavior, "animated", strlen("animated")) == 0) {
        pixi_clip clip = add_clip(
            pixi, book, animations ? animations->first : mote_json_get(pixi->textures, "anim"));
        frame = clip_frame(importer, clip);
        draft->fps = clip.loops ? mote_number_value(importer, clip.rate) : NULL;
        if (clip.loops || clip.rate < 0)
            return frame;
    } else {
        add_textures(pixi, book, pixi->textures);
        if (strcmp(behavior, "textureOrdered") == 0)
            frame = mote_print(importer, "id %% %zu", book->count);
        else if (book->count > 1)
            mote_add_attribute(importer, draft, frame,
                               mote_print(importer, "\"floor(random(%zu))\"", book->count));
    }
    draft->frame = mote_string_value(importer, frame);
    return frame;
}

void mote_translate_pixi_textures(const mote_pixi *pixi, mote_emitter_draft *draft)
{
    mote_importer *importer = pixi->importer;
    mote_flipbook book = {0};
    const char *frame = choose_frames(pixi, draft, &book);
    if (importer->source.failed || !book.frames)
        return;
    draft->size = mote_product_value(
        importer, mote_pixi_list_value(pixi, &pixi->scale, book.frames[0]->width),
        mote_frame_size_value(importer, &book, MOTE_FIT_FIRST_WIDTH, frame));
    mote_draw_with(importer, draft, &book);
}
