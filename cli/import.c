#include "source.h"

#include <mote/export.h>

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

typedef struct neighbour {
    char path[PATH_MAX];
} neighbour;

static neighbour beside(const char *output, const char *name)
{
    const char *slash = strrchr(output, '/');
    neighbour file;
    (void)snprintf(file.path, sizeof file.path, "%.*s%s", slash ? (int)(slash + 1 - output) : 0,
                   output, name);
    return file;
}

// Saves the assets from `first` on and then the effect, or takes them back. An asset that is
// there already holds the same bytes, since the conversion chose its name so.
static bool save_from(const mote_conversion *conversion, size_t first, const char *output,
                      mote_error *error)
{
    if (first == conversion->asset_count)
        return mote_save_file(output, conversion->text, conversion->size, error);
    const mote_import_asset *asset = &conversion->assets[first];
    struct stat status;
    bool is_new = stat(beside(output, asset->name).path, &status) != 0;
    if (is_new &&
        !mote_save_file(beside(output, asset->name).path, asset->bytes, asset->size, error))
        return false;
    bool saved = save_from(conversion, first + 1, output, error);
    if (!saved && is_new)
        (void)remove(beside(output, asset->name).path);
    return saved;
}

static int run(cli_args *args)
{
    const char *output = NULL;
    cli_parse(args, (cli_option[]){
                        {"output", "OUT", "The effect file to write", cli_read_text, &output, 'o'},
                        {0},
                    });
    if (!output)
        return cli_usage_error(args, "give the output with -o, as in -o fire.mote.json");
    // Both suit "mote render". Here the text would go to a file named "-", or over a picture.
    const char *extension = strrchr(output, '.');
    if (strcmp(output, "-") == 0 || (extension && strcasecmp(extension, ".png") == 0))
        return cli_usage_error(args, "the output is an effect file, such as fire.mote.json");
    struct stat folder;
    if (stat(beside(output, ".").path, &folder) != 0)
        return cli_fail("cannot write %s: %s", output, strerror(errno));
    cli_inputs inputs = {0};
    mote_import_desc desc = cli_import_desc(args, &inputs);
    desc.destination = output;
    mote_error error;
    mote_conversion *conversion = mote_convert(args->operands[0], &desc, &error);
    bool saved = conversion && cli_spare_inputs(&inputs, output, &error) &&
                 save_from(conversion, 0, output, &error);
    if (saved)
        cli_note("Wrote %s%s", output, conversion->asset_count ? " and its textures" : "");
    mote_conversion_free(conversion);
    cli_forget_inputs(&inputs);
    return saved ? CLI_OK : cli_report(&error);
}

const cli_command cli_import_command = {
    .name = "import",
    .usage = "FILE -o OUT.mote.json",
    .summary = "Convert a Particle Designer, libGDX or PixiJS effect",
    .details =
        "Writes an effect file to go on editing, with its textures beside it. A texture never\n"
        "replaces another file. Warnings name whatever cannot be reproduced. The other commands\n"
        "take such files as they are.\n\n"
        "Examples:\n"
        "  mote import fire.plist -o fire.mote.json\n"
        "  mote import emitter.json --texture spark.png -o sparks.mote.json",
    .min_operands = 1,
    .max_operands = 1,
    .shared_options = CLI_ROOT,
    .run = run,
};
