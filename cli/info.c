#include "csv.h"
#include "source.h"

#include <mote/gl.h>
#include <mote/inspect.h>

#include <math.h>
#include <stdio.h>

static void print_text(const char *text)
{
    for (; *text; text++) {
        char letter[] = {*text, '\0'};
        cli_make_printable(letter);
        putchar(letter[0]);
    }
}

static void print_number(float number)
{
    char text[CSV_LONGEST_NUMBER];
    printf("%.*s", (int)(csv_float(text, number) - text), text);
}

static void print_time(const char *label, double seconds, const char *unbounded)
{
    if (isfinite(seconds))
        printf("%-12s %g s at most\n", label, seconds);
    else
        printf("%-12s %s\n", label, unbounded);
}

static void print_param(const mote_param_info *param)
{
    static const char *const types[] = {"number", "vector", "colour"};
    printf("\nparam ");
    print_text(param->name);
    printf("\n  default    ");
    for (int i = 0; i < param->components; i++) {
        printf("%s", i ? "," : "");
        print_number(param->value[i]);
    }
    printf(" (a %s)\n", types[param->type]);
    if (isfinite(param->min) || isfinite(param->max))
        printf("  range      %g to %g\n", param->min, param->max);
    if (param->help && *param->help) {
        printf("  help       ");
        print_text(param->help);
        putchar('\n');
    }
}

static void print_material(const mote_material *material)
{
    static const char *const blends[] = {"alpha", "add", "premultiplied", "multiply", "screen"};
    static const char *const shapes[MOTE_SHAPE_TEXTURE] = {
        "circle", "square", "glow", "ring", "star", "spark", "snowflake", "smoke"};
    if (material->shape == MOTE_SHAPE_TEXTURE)
        printf("a %dx%d texture", material->texture->width, material->texture->height);
    else
        printf("%s", shapes[material->shape]);
    if (material->frame_count > 1)
        printf(" in %d frames", material->frame_count);
    printf(", blend %s\n", blends[material->blend]);
}

static void print_emitter(const mote_emitter_info *emitter)
{
    printf("\nemitter ");
    print_text(emitter->name);
    printf("\n  capacity   %zu (%s)\n", emitter->capacity, emitter->capped ? "max" : "estimated");
    printf("  stored     %s (%zu bytes a particle)\n", emitter->stored, emitter->bytes);
    printf("  drawn as   ");
    if (emitter->material)
        print_material(emitter->material);
    else
        puts("nothing");
}

static void print_effect(const mote_effect *effect)
{
    const mote_effect_info *info = mote_effect_describe(effect);
    const mote_scene *scene = mote_effect_scene(effect);
    if (info->description && *info->description) {
        print_text(info->description);
        printf("\n\n");
    }
    print_time("emits for", info->emission_time, "ever");
    print_time("life", info->longest_life, "no known limit");
    printf("scene        %dx%d, %s camera%s\n", scene->width, scene->height,
           scene->camera.type == MOTE_SCENE_CAMERA_PERSPECTIVE ? "perspective" : "orthographic",
           scene->camera.placed ? "" : ", framed automatically");
    mote_error lacking;
    printf("on the GPU   ");
    if (mote_gl_can_simulate(effect, &lacking)) {
        printf("yes");
    } else {
        printf("no: ");
        print_text(lacking.message);
    }
    putchar('\n');
    for (int i = 0; i < info->param_count; i++)
        print_param(&info->params[i]);
    for (int i = 0; i < info->emitter_count; i++)
        print_emitter(&info->emitters[i]);
}

static int run(cli_args *args)
{
    bool programs = false;
    const cli_option options[] = {
        {"program", NULL, "Also print the compiled programs", cli_read_flag, &programs},
        {0},
    };
    cli_parse(args, options);
    mote_error error;
    cli_source source;
    if (!cli_open(args, args->operands[0], &source, &error))
        return cli_report(&error);
    print_effect(source.effect);
    if (programs)
        putchar('\n');
    bool written = !programs || mote_write_programs(source.effect, cli_write, stdout);
    cli_close(&source);
    return written ? CLI_OK : cli_fail("out of memory");
}

const cli_command cli_info_command = {
    .name = "info",
    .usage = "EFFECT",
    .summary = "Show an effect's params, emitters and storage",
    .details = "Times and capacities hold for the params' defaults.\n\n"
               "Example:\n"
               "  mote info fire --program",
    .min_operands = 1,
    .max_operands = 1,
    .shared_options = CLI_PLAYS,
    .run = run,
};
