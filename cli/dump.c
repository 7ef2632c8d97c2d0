#include "csv.h"
#include "gpu.h"
#include "source.h"

#include <mote/inspect.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HEADER "run,time,emitter,id,age,life,x,y,z,vx,vy,vz,width,height,rotation,r,g,b,a\n"
#define NUMBER_COLUMNS 18
#define MOST_STEPS 1e9
#define LONGEST_STEP (1 + 1e-9) // in units of --dt, so that rounding adds no sliver of a step

typedef struct time_list {
    double *items;
    size_t count;
} time_list;

typedef struct dump {
    time_list times;
    double dt;
    int runs;
    const mote_emitter_info *emitters;
    char *row;
    char *row_rest; // after the run and the time
} dump;

static int compare_times(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static const char *read_times(const char *text, void *target)
{
    time_list *times = target;
    double *items = realloc(times->items, (times->count + strlen(text) + 1) * sizeof *items);
    if (!items)
        exit(cli_fail("out of memory"));
    times->items = items;
    do {
        text += strspn(text, " ");
        double *time = &items[times->count++];
        if (!cli_scan_number(&text, time) || *time < 0 || (*text && *text != ','))
            return "seconds from 0 with commas between, such as 0.5,1,2";
    } while (*text++);
    return NULL;
}

static void sort_times(time_list *times)
{
    qsort(times->items, times->count, sizeof *times->items, compare_times);
    size_t kept = 1;
    for (size_t i = 1; i < times->count; i++)
        if (times->items[i] != times->items[kept - 1])
            times->items[kept++] = times->items[i];
    times->count = kept;
}

static size_t longest_row(const mote_effect_info *info)
{
    size_t name = 0;
    for (int i = 0; i < info->emitter_count; i++)
        name = strlen(info->emitters[i].name) > name ? strlen(info->emitters[i].name) : name;
    return 2 * name + (NUMBER_COLUMNS + 2) * (CSV_LONGEST_NUMBER + 1);
}

static void start_rows(dump *job, int run, double time)
{
    char *text = csv_integer(job->row, (uint32_t)run);
    *text++ = ',';
    int length = sprintf(text, "%.15g,", time + 0.0);
    job->row_rest = text + (strtod(text, NULL) == time ? length : sprintf(text, "%.17g,", time));
}

static void write_row(void *user, const mote_particle *p)
{
    const dump *job = user;
    char *out = csv_text(job->row_rest, job->emitters[p->emitter].name);
    *out++ = ',';
    out = csv_integer(out, p->id);
    const float numbers[] = {p->age,        p->life,       p->position.x, p->position.y,
                             p->position.z, p->velocity.x, p->velocity.y, p->velocity.z,
                             p->width,      p->height,     p->rotation,   p->color.r,
                             p->color.g,    p->color.b,    p->color.a};
    for (size_t i = 0; i < CLI_COUNT_OF(numbers); i++) {
        *out++ = ',';
        out = csv_float(out, numbers[i]);
    }
    *out++ = '\n';
    (void)fwrite(job->row, 1, (size_t)(out - job->row), stdout);
}

static bool write_rows_after(dump *job, mote_world *world, double dt)
{
    if (!mote_world_step(world, dt))
        return false;
    mote_each_particle(world, (mote_instance){0}, write_row, job);
    return true;
}

// The cut step is undone, so that asking for one time does not change the rows of a later one.
static bool peek_at_rows_after(dump *job, mote_world *world, double dt)
{
    size_t size = mote_world_save(world, NULL, 0);
    void *snapshot = malloc(size);
    bool done = snapshot && mote_world_save(world, snapshot, size) == size &&
                write_rows_after(job, world, dt) && mote_world_restore(world, snapshot, size, NULL);
    free(snapshot);
    return done;
}

static bool dump_run(dump *job, mote_world *world, mote_instance instance, int run)
{
    double now = 0;
    for (size_t i = 0; i < job->times.count && !ferror(stdout); i++) {
        double time = job->times.items[i];
        while (time - now > job->dt * LONGEST_STEP) {
            if (!mote_world_step(world, job->dt))
                return false;
            if (!mote_exists(world, instance))
                return true;
            now += job->dt;
        }
        start_rows(job, run, time);
        bool last = i + 1 == job->times.count;
        if (!(last ? write_rows_after : peek_at_rows_after)(job, world, time - now))
            return false;
    }
    return true;
}

static int dump_runs(dump *job, const cli_args *args, const cli_source *source)
{
    mote_error error;
    mote_world *world = mote_world_create(
        &(mote_world_desc){.system = args->system, .backend = args->backend}, &error);
    if (!world || (args->backend && !mote_world_reserve(world, source->effect, 0, 1, &error))) {
        mote_world_destroy(world);
        return cli_report(&error);
    }
    const mote_effect_info *info = mote_effect_describe(source->effect);
    job->emitters = info->emitters;
    job->row = malloc(longest_row(info));
    bool done = job->row != NULL;
    (void)fputs(HEADER, stdout);
    mote_play_desc play = cli_play_desc(args, source);
    for (int run = 0; done && run < job->runs && !ferror(stdout); run++, play.seed++) {
        mote_instance instance = mote_play(world, source->effect, &play);
        done = mote_exists(world, instance) && dump_run(job, world, instance, run);
        mote_kill(world, instance);
    }
    if (done)
        cli_warn_if_over_budget(mote_world_stats(world));
    free(job->row);
    mote_world_destroy(world);
    return done ? CLI_OK : cli_fail("out of memory");
}

static int dump_effect(dump *job, cli_args *args)
{
    if (!job->times.count)
        return cli_usage_error(args, "--at is missing: give the time to look at");
    sort_times(&job->times);
    double last = job->times.items[job->times.count - 1];
    if (last / job->dt > MOST_STEPS)
        return cli_usage_error(args, "reaching %g s takes over %g steps; give a longer --dt", last,
                               MOST_STEPS);
    mote_error error;
    cli_source source;
    if (!cli_open(args, args->operands[0], &source, &error))
        return cli_report(&error);
    cli_gpu gpu;
    int status = cli_open_gpu(args, source.effect, &gpu, &error) ? dump_runs(job, args, &source)
                                                                 : cli_report(&error);
    cli_close_gpu(&gpu);
    cli_close(&source);
    return status;
}

static int run(cli_args *args)
{
    dump job = {.dt = 1.0 / 60, .runs = 1};
    const cli_option options[] = {
        {"at", "T[,T...]", "Times to look at, in seconds", read_times, &job.times},
        {"dt", "S", "Length of a step (1/60)", cli_read_positive, &job.dt},
        {"runs", "N", "Repeat with the following seeds (1)", cli_read_count, &job.runs},
        {0},
    };
    cli_parse(args, options);
    int status = dump_effect(&job, args);
    free(job.times.items);
    return status;
}

const cli_command cli_dump_command = {
    .name = "dump",
    .usage = "EFFECT --at T[,T...]",
    .summary = "Print the live particles as CSV",
    .details =
        "The effect stands at the origin. Rows come by run (from 0), time, emitter and birth:\n"
        "  " HEADER "Positions are in world space, colours are straight, and numbers read "
        "back exactly.\n\n"
        "Example:\n"
        "  mote dump fireworks --at 0.5,2 --runs 100 > stars.csv",
    .min_operands = 1,
    .max_operands = 1,
    .shared_options = CLI_PLAYS,
    .run = run,
};
