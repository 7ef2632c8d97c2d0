#include "draw/draw.h"

#define PAGES_PER_DRAWER 4

_Static_assert(sizeof(mote_sprite) == MOTE_DRAW_WORDS * sizeof(mote_word),
               "draw programs write whole sprites");
_Static_assert(sizeof(mote_axes) == MOTE_DRAW_WORDS * sizeof(mote_word), "and whole axes");

typedef struct record_job {
    mote_pass pass;
    const mote_pool *pool;
    const mote_program *program;
    mote_sprite *sprites;
    mote_axes *axes;
} record_job;

static void write_page_records(void *context, size_t index, int worker)
{
    const record_job *job = context;
    const mote_page *page = &job->pool->pages.items[index];
    mote_outlook outlook = mote_outlook_from(job->pool, page, job->sprites + page->first);
    const mote_slot *slots = mote_run_page_ahead(&job->pass, job->program, page, worker, outlook);
    mote_interleaver *interleave = job->pass.world->kernels->interleave;
    interleave(job->sprites + page->first, slots, job->program->outputs, page->count);
    if (job->axes)
        interleave(job->axes + page->first, slots, job->program->outputs + MOTE_DRAW_WORDS,
                   page->count);
}

void mote_write_records(const mote_painter *painter, mote_group *group, mote_pool *pool,
                        const mote_program *program, mote_sprite *sprites, mote_axes *axes)
{
    record_job job = {{painter->world, group}, pool, program, sprites, axes};
    mote_pool_number_pages(pool);
    mote_prepare_program(&job.pass, program, pool, 0);
    mote_workers_run(painter->world->workers, pool->pages.count, PAGES_PER_DRAWER,
                     write_page_records, &job);
}
