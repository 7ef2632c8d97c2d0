// mote play: the loop that takes input, advances the stage and draws it.
#include "controls.h"
#include "overlay.h"
#include "window.h"

#include <stdio.h>
#include <string.h>

#define LONGEST_FRAME 0.25 // seconds; after a longer stall, play goes on from where it was
#define MOST_SHUTTER_SAMPLES 4
#define COST_INTERVAL 0.5
#define NOTICE_SECONDS 3
#define SMALL_WINDOW ((cli_size){800, 600})

static const char key_help[] = "click: trigger   drag: orbit   wheel: zoom   space: pause   "
                               ".: step   R: restart   N, P: presets   F: frame   S: screenshot   "
                               "H: hide";

// Seconds spent since `since`, and the means of the interval before that.
typedef struct frame_costs {
    double since, simulating, drawing;
    int frames;
    char text[96];
} frame_costs;

typedef struct application {
    play_player player;
    play_controls controls;
    play_window window;
    play_overlay overlay;
    frame_costs costs;
    mote_error notice; // the outcome of the last screenshot
    double notice_end;
    size_t particles;
} application;

static void count_frame(frame_costs *costs)
{
    double elapsed = cli_now() - costs->since, frames = ++costs->frames;
    if (elapsed < COST_INTERVAL)
        return;
    frame_costs next = {.since = cli_now()};
    (void)snprintf(next.text, sizeof next.text, "simulate %.2f ms   draw %.2f ms   %.0f fps",
                   costs->simulating * 1000 / frames, costs->drawing * 1000 / frames,
                   frames / elapsed);
    *costs = next;
}

static void take_input(application *app)
{
    int width, height;
    SDL_GetWindowSize(app->window.sdl, &width, &height);
    play_resize(&app->player, width, height);
    for (SDL_Event event; SDL_PollEvent(&event);)
        play_handle(&app->controls, &app->player, &event);
    play_watch(&app->player);
}

static double time_to_play(play_player *player, double elapsed)
{
    if (player->steps == 0)
        return player->paused ? 0 : elapsed;
    player->steps--;
    return PLAY_SINGLE_STEP;
}

// Advances by dt, and draws once for each sample of the shutter, which is open at the end of it.
static bool draw_scene(application *app, double dt, mote_error *error)
{
    play_player *player = &app->player;
    const mote_scene *scene = mote_effect_scene(player->source.effect);
    int samples = dt > 0 && scene->shutter > 0
                      ? SDL_clamp(scene->shutter_samples, 1, MOST_SHUTTER_SAMPLES)
                      : 1;
    double between = dt * scene->shutter / samples;
    bool already_painted = scene->look.persist && dt == 0 && !player->stale_canvas;
    if (player->stale_canvas)
        play_window_wipe(&app->window);
    player->stale_canvas = false;

    for (int sample = 0; sample < samples; sample++) {
        double start = cli_now(), step = sample == 0 ? dt - between * (samples - 1) : between;
        if (dt > 0)
            mote_stage_step(player->stage, step);
        mote_draw_list list = *mote_stage_draw(player->stage);
        list = already_painted ? (mote_draw_list){.view = list.view} : list;
        app->costs.simulating += cli_now() - start;

        start = cli_now();
        mote_render_desc picture = {.look = &scene->look,
                                    .dt = step,
                                    .pixel_scale = (float)app->window.height / (float)scene->height,
                                    .sample = sample,
                                    .sample_count = samples};
        if (!play_window_render(&app->window, &list, &picture, error))
            return false;
        app->costs.drawing += cli_now() - start;
    }
    return true;
}

static void take_screenshot(application *app)
{
    char path[256];
    if (play_window_save(&app->window, app->player.name, path, sizeof path, &app->notice)) {
        cli_set_error(&app->notice, MOTE_OK, "Saved %s", path);
        (void)puts(path);
        (void)fflush(stdout);
    } else {
        cli_report(&app->notice);
    }
    app->controls.screenshot = false;
    app->notice_end = cli_now() + NOTICE_SECONDS;
}

static bool draw_text(application *app, mote_error *error)
{
    const mote_rgba8 dark = {0, 0, 0, 170}, red = {170, 20, 20, 235};
    const play_player *player = &app->player;
    play_overlay *overlay = &app->overlay;
    int density = SDL_max(app->window.width / SDL_max(player->width, 1), 1);
    play_overlay_begin(overlay, app->window.width, app->window.height,
                       density * (player->width >= SMALL_WINDOW.width ? 2 : 1));
    if (!app->controls.hide_text) {
        char status[256];
        if (!player->args->gpu || player->paused || !app->costs.frames) // counting waits for a GPU
            app->particles = mote_world_stats(mote_stage_world(player->stage)).particles;
        (void)snprintf(status, sizeof status, "%.2f s%s   %zu particles   %s",
                       mote_stage_time(player->stage), player->paused ? " (paused)" : "",
                       app->particles, app->costs.text);
        play_overlay_add(overlay, PLAY_TOP, dark, status);
        play_overlay_add(overlay, PLAY_BOTTOM, dark, key_help);
    }
    if (player->problem.status != MOTE_OK)
        play_overlay_add(overlay, PLAY_TOP, red, player->problem.message);
    if (cli_now() < app->notice_end)
        play_overlay_add(overlay, PLAY_BOTTOM, app->notice.status == MOTE_OK ? dark : red,
                         app->notice.message);
    return mote_gl_draw(app->window.gl, &overlay->list, NULL, error);
}

static void update_title(const application *app)
{
    char title[512], state[64] = "";
    if (app->player.paused)
        (void)snprintf(state, sizeof state, " (paused at %.3f s)",
                       mote_stage_time(app->player.stage));
    (void)snprintf(title, sizeof title, "%s%s - mote", app->player.name, state);
    if (strcmp(title, SDL_GetWindowTitle(app->window.sdl)) != 0)
        SDL_SetWindowTitle(app->window.sdl, title);
}

static bool run_loop(application *app, mote_error *error)
{
    app->costs.since = cli_now();
    for (double before = cli_now(); !app->controls.quit;) {
        double now = cli_now(), elapsed = SDL_min(now - before, LONGEST_FRAME);
        before = now;
        take_input(app);
        app->player.stale_canvas |= mote_stage_ease(app->player.stage, elapsed);
        play_window_begin(&app->window);
        if (!draw_scene(app, time_to_play(&app->player, elapsed), error))
            return false;
        if (app->controls.screenshot)
            take_screenshot(app);
        if (!draw_text(app, error))
            return false;
        update_title(app);
        play_window_show(&app->window, now);
        count_frame(&app->costs);
    }
    return true;
}

// A whole factor keeps the pixels of a small scene square.
static cli_size enlarged_size(const mote_scene *scene)
{
    int factor = SDL_min(SMALL_WINDOW.width / scene->width, SMALL_WINDOW.height / scene->height);
    factor = SDL_max(factor, 1);
    return (cli_size){scene->width * factor, scene->height * factor};
}

static int run(cli_args *args)
{
    static application app; // too large for a stack
    cli_size size = {0};
    bool paused = false;
    cli_parse(args, (cli_option[]){
                        {"size", "WxH", "Of the window (the scene's, enlarged if small)",
                         cli_read_size, &size},
                        {"paused", NULL, "Start paused", cli_read_flag, &paused},
                        {0},
                    });
    mote_error error;
    if (!play_open(&app.player, args, &error))
        return cli_report(&error);
    app.player.paused = paused;
    if (size.width == 0)
        size = enlarged_size(mote_effect_scene(app.player.source.effect));
    bool played = play_window_open(&app.window, size, args, &error);
    if (played && args->gpu)
        played = (args->backend = mote_gl_backend(app.window.gl, &error)) &&
                 play_take_backend(&app.player, &error);
    played = played && run_loop(&app, &error);
    play_close(&app.player);
    play_window_close(&app.window);
    return played ? CLI_OK : cli_report(&error);
}

const cli_command cli_play_command = {
    .name = "play",
    .usage = "EFFECT",
    .summary = "Play an effect in a window, and reload it on every save",
    .details = "A save that has an error shows it, while the last good version plays on.\n\n"
               "  mouse, or a finger     the emitter follows\n"
               "  click, or tap          trigger the effect there\n"
               "  drag, or two fingers   orbit\n"
               "  wheel, or pinch        zoom\n"
               "  F                      frame the effect again\n"
               "  space                  pause\n"
               "  .                      step by 1/60 s\n"
               "  R                      restart, and read the textures again\n"
               "  N, P, or the arrows    next and previous preset\n"
               "  S                      save a screenshot in the working directory\n"
               "  H                      hide the text\n"
               "  Q, or Escape           quit",
    .min_operands = 1,
    .max_operands = 1,
    .shared_options = CLI_PLAYS,
    .run = run,
};
