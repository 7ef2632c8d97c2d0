#include "player.h"

#include <string.h>
#include <sys/stat.h>

static play_stamp stamp_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (play_stamp){0};
    play_stamp stamp = {status.st_mtime, 0, status.st_size, (long long)status.st_ino};
#if defined(__APPLE__)
    stamp.nanoseconds = status.st_mtimespec.tv_nsec;
#elif !defined(_WIN32)
    stamp.nanoseconds = status.st_mtim.tv_nsec;
#endif
    return stamp;
}

// --set belongs to EFFECT alone: other presets have other params.
static bool open_source(const cli_args *args, int preset, cli_source *source, mote_error *error)
{
    const cli_file *file = preset < 0 ? NULL : &cli_preset_files[preset];
    if (!file)
        return cli_open(args, args->operands[0], source, error);
    *source = (cli_source){.effect = cli_load_preset(file, NULL, error), .preset = file};
    return source->effect;
}

static mote_stage *create_stage(const play_player *player, const cli_source *source,
                                mote_error *error)
{
    mote_stage_desc desc = cli_stage_desc(player->args, source);
    desc.width = player->width;
    desc.height = player->height;
    desc.repeat = true;
    return mote_stage_create(source->effect, &desc, error);
}

static bool start(play_player *player, int preset, mote_error *error)
{
    // Taken before reading, so that a save in between is not missed.
    play_stamp stamp = stamp_of(player->args->operands[0]);
    cli_source source;
    if (!open_source(player->args, preset, &source, error))
        return false;
    mote_stage *stage = create_stage(player, &source, error);
    if (!stage) {
        cli_close(&source);
        return false;
    }
    play_close(player);
    player->source = source;
    player->stage = stage;
    player->stamp = stamp;
    player->name = source.preset ? source.preset->preset : player->args->operands[0];
    player->preset = source.preset ? (int)(source.preset - cli_preset_files) : -1;
    player->problem.status = MOTE_OK;
    player->stale_canvas = true;
    return true;
}

bool play_open(play_player *player, const cli_args *args, mote_error *error)
{
    *player = (play_player){.args = args};
    if (!start(player, -1, error))
        return false;
    player->has_file = player->preset < 0;
    return true;
}

bool play_take_backend(play_player *player, mote_error *error)
{
    mote_stage_destroy(player->stage);
    player->stage = create_stage(player, &player->source, error);
    return player->stage;
}

void play_close(play_player *player)
{
    mote_stage_destroy(player->stage);
    cli_close(&player->source);
}

static void reload(play_player *player)
{
    cli_args args = *player->args;
    args.set_count = 0; // the stage keeps those params that the new version still has
    cli_source source;
    mote_error error;
    if (cli_open(&args, player->name, &source, &error) &&
        mote_stage_reload(player->stage, source.effect, &error)) {
        cli_close(&player->source);
        player->source = source;
        player->problem.status = MOTE_OK;
        player->stale_canvas = true;
        return;
    }
    cli_close(&source);
    player->problem = error;
    cli_report(&error);
}

void play_watch(play_player *player)
{
    if (player->preset >= 0)
        return;
    play_stamp stamp = stamp_of(player->name);
    if (memcmp(&stamp, &player->stamp, sizeof stamp) == 0)
        return;
    player->stamp = stamp;
    reload(player);
}

void play_restart(play_player *player)
{
    mote_stage_restart(player->stage);
    player->stale_canvas = true;
    if (player->preset < 0)
        reload(player);
}

void play_turn(play_player *player, int direction)
{
    int first = player->has_file ? -1 : 0, end = 0;
    while (cli_preset_files[end].preset)
        end++;
    int count = end - first, next = player->preset;
    for (int tried = 0; tried < count; tried++) { // the file may have been broken meanwhile
        next = first + (next - first + direction + count) % count;
        mote_error error;
        if (start(player, next, &error))
            return;
        cli_report(&error);
    }
}

void play_resize(play_player *player, int width, int height)
{
    if (width == player->width && height == player->height)
        return;
    player->width = width;
    player->height = height;
    mote_stage_resize(player->stage, width, height);
}
