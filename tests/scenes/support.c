#include "support.h"

#include <mote/render.h>

#include <dirent.h>

#define MOST_PRESETS 256

char **names_in(const char *path, const char *ending)
{
    char **names = scratch((MOST_PRESETS + 1) * sizeof *names);
    DIR *folder = opendir(path);
    assert_non_null(folder);
    size_t count = 0;
    for (struct dirent *entry; count < MOST_PRESETS && (entry = readdir(folder));) {
        const char *end = strstr(entry->d_name, ending);
        if (end)
            names[count++] = text("%.*s", (int)(end - entry->d_name), entry->d_name);
    }
    closedir(folder);
    assert_true(count > 0);
    return names;
}

mote_effect *preset(const char *name)
{
    return loaded(text(EFFECTS "/%s.mote.json", name));
}

show *play(const char *name)
{
    return play_with(name, NULL);
}

show *play_with(const char *name, const mote_play_desc *desc)
{
    return start_with(preset(name), NULL, desc);
}

static void destroy_stage(void *stage)
{
    mote_stage_destroy(stage);
}

mote_stage *stage_of(const mote_effect *effect)
{
    mote_stage *stage = mote_stage_create(effect, &(mote_stage_desc){.seed = 1}, NULL);
    assert_non_null(stage);
    return defer(destroy_stage, stage);
}

static int emitter_index(const show *s, const char *name)
{
    const mote_effect_info *info = mote_effect_describe(s->effect);
    for (int i = 0; i < info->emitter_count; i++)
        if (strcmp(info->emitters[i].name, name) == 0)
            return i;
    fail_msg("no emitter is called %s", name);
    return 0;
}

crowd named(const show *s, const char *emitter)
{
    return particles(s, emitter_index(s, emitter));
}

const mote_material *material_of(const show *s, const char *emitter)
{
    return mote_effect_describe(s->effect)->emitters[emitter_index(s, emitter)].material;
}

const mote_particle *find_id(crowd among, uint32_t id)
{
    EACH_PARTICLE (particle, among)
        if (particle->id == id)
            return particle;
    return NULL;
}

mote_vec3 center_of(crowd particles)
{
    assert_true(particles.count > 0);
    mote_vec3 sum = {0};
    EACH_PARTICLE (particle, particles)
        sum = vec3_add(sum, particle->position);
    return vec3_scale(sum, 1 / (float)particles.count);
}

mote_vec3 rgb_of(mote_color color)
{
    return V(color.r, color.g, color.b);
}

double ramp(double x, double from, double to)
{
    return fmin(fmax((x - from) / (to - from), 0), 1);
}

void note(tally *values, double value)
{
    values->low = values->count ? fmin(values->low, value) : value;
    values->high = values->count ? fmax(values->high, value) : value;
    values->sum += value;
    values->count++;
}

void check_uniform(tally values, double from, double to, const char *name, const char *file,
                   int line)
{
    assert_true(values.count >= 50);
    double width = to - from, count = (double)values.count, rounding = width * 1e-3;
    double gap = width * 10 / count;
    check_near(values.low, from + gap / 2, gap / 2 + rounding, text("least of %s", name), file,
               line);
    check_near(values.high, to - gap / 2, gap / 2 + rounding, text("most of %s", name), file, line);
    check_near(values.sum / count, (from + to) / 2, 4 * width / sqrt(12 * count),
               text("mean of %s", name), file, line);
}

const mote_rgba8 *scene_pixels(const mote_effect *effect, const mote_draw_list *list)
{
    const mote_scene *scene = mote_effect_scene(effect);
    mote_image image = {
        .pixels = scratch((size_t)scene->width * (size_t)scene->height * sizeof(mote_rgba8)),
        .width = scene->width,
        .height = scene->height};
    mote_renderer *renderer = mote_renderer_create(
        &(mote_renderer_desc){.width = scene->width, .height = scene->height}, NULL);
    assert_non_null(renderer);
    bool drawn =
        mote_render(renderer, list, &(mote_render_desc){.look = &scene->look}, &image, NULL);
    mote_renderer_destroy(renderer);
    assert_true(drawn);
    return image.pixels;
}
