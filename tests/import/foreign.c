#include "foreign.h"

#include <mote/render.h>

static char heard[8192];

static void hear(void *user, const char *message)
{
    (void)user;
    (void)snprintf(heard + strlen(heard), sizeof heard - strlen(heard), "%s\n", message);
}

const char *warnings(void)
{
    return heard;
}

static void free_conversion(void *conversion)
{
    mote_conversion_free(conversion);
}

mote_conversion *convert_bytes(const void *bytes, size_t size, const mote_import_desc *desc,
                               mote_error *error)
{
    mote_import_desc listening = desc ? *desc : (mote_import_desc){.load.root = FILES};
    listening.warn = hear;
    heard[0] = '\0';
    return defer(free_conversion,
                 mote_convert_bytes(bytes, size, FILES "/test", &listening, error));
}

show *play_foreign(const char *file)
{
    mote_error error;
    mote_conversion *conversion = convert_bytes(file, strlen(file), NULL, &error);
    if (!conversion)
        fail_msg("%s", error.message);
    return start_with(kept(mote_conversion_load(conversion, NULL)), NULL, NULL);
}

mote_error refusal_of(const char *file)
{
    mote_error error = {0};
    assert_null(convert_bytes(file, strlen(file), NULL, &error));
    return error;
}

// Spells each setting with `format`, from its key and value; `attribute_format` takes three.
static char *spell(const char *settings, const char *format, const char *attribute_format)
{
    static const char defaults[] =
        "maxParticles=1000 particleLifespan=10 duration=-1 "
        "startParticleSize=8 finishParticleSize=8 textureFileName=tint.png";
    char *result = "", *all = text("%s %s", settings, defaults), *seen = " ", *rest;
    for (char *key = strtok_r(all, " ", &rest); key; key = strtok_r(NULL, " ", &rest)) {
        char *value = strchr(key, '='), *attribute;
        *value++ = '\0';
        if (strstr(seen, text(" %s ", key)))
            continue;
        seen = text("%s%s ", seen, key);
        if ((attribute = strchr(key, '.')))
            *attribute++ = '\0';
        result = text("%s%s\n", result,
                      attribute ? text(attribute_format, key, attribute, value)
                                : text(format, key, value));
    }
    return result;
}

char *plist(const char *settings)
{
    return text("<plist><dict>\n%s</dict></plist>",
                spell(settings, "<key>%s</key><string>%s</string>", NULL));
}

char *pex(const char *settings)
{
    return text("<particleEmitterConfig>\n%s</particleEmitterConfig>",
                spell(settings, "<%s value='%s'/>", "<%s %s='%s'/>"));
}

char *solar(const char *settings)
{
    return text("{%s\"yCoordFlipped\": -1}", spell(settings, "\"%s\": \"%s\",", NULL));
}

char *gdx(const char *sections)
{
    static const char defaults[] =
        "Delay=false;Duration=1000 1000;Count=0 10000;Emission=" LEVEL(0) ";Life=" LEVEL(
            1000) ";Life Offset=false;X Offset=false;Y Offset=false;Spawn Shape=point;"
                  "Spawn Width=" LEVEL(0) ";Spawn Height=" LEVEL(0) ";X Scale=" LEVEL(
                      8) ";Y Scale=false;Velocity=false;Angle=false;Rotation=false;Wind=false;Gravity=false;"
                         "Tint=3 1 1 1 1 0;Transparency=" LEVEL(
                             1) ";Options=false false false false false;Image Paths=red.png";
    char *result = "test\n", *rest, *given = text(";%s;", sections);
    for (char *name = strtok_r(text("%s", defaults), ";", &rest); name;
         name = strtok_r(NULL, ";", &rest)) {
        char *lines = strchr(name, '='), *more;
        *lines++ = '\0';
        const char *own = strstr(given, text(";%s=", name));
        if (own)
            lines = text("%.*s", (int)strcspn(strchr(own, '=') + 1, ";"), strchr(own, '=') + 1);
        result = text("%s- %s - \n", result, name);
        for (char *line = strtok_r(lines, " ", &more); line; line = strtok_r(NULL, " ", &more))
            result = text("%s%s%s\n", result, strchr(line, ':') || !*rest ? "" : "key: ", line);
    }
    // '~' stands for a space within a line.
    for (char *at = result; (at = strchr(at, '~'));)
        *at = ' ';
    return result;
}

mote_particle oldest(const show *s)
{
    crowd all = particles(s, ALL_EMITTERS);
    assert_true(all.count > 0);
    return all.at[0];
}

const uint8_t *texel_of(const mote_batch *batch, size_t sprite, double u, double v)
{
    const mote_texture *texture = batch->material->texture;
    mote_frame frame = batch->material->frames[(int)batch->sprites[sprite].frame];
    int x = (int)((frame.u0 + (frame.u1 - frame.u0) * u) * texture->width);
    int y = (int)((frame.v0 + (frame.v1 - frame.v0) * v) * texture->height);
    return texture->pixels + (size_t)(y * texture->width + x) * 4;
}

mote_vec3 color_over(const show *s, mote_vec3 background)
{
    uint8_t pixels[4][4][4];
    mote_look look = {.background.top = {background.x, background.y, background.z, 1}};
    mote_renderer *renderer =
        mote_renderer_create(&(mote_renderer_desc){.width = 4, .height = 4}, NULL);
    bool done = mote_render(renderer, mote_world_draw(s->world, &(mote_camera){.height = 2}),
                            &(mote_render_desc){&look}, &(mote_image){pixels, 4, 4}, NULL);
    mote_renderer_destroy(renderer);
    assert_true(done);
    return vec3_scale(V(pixels[2][2][0], pixels[2][2][1], pixels[2][2][2]), 1 / 255.0f);
}
