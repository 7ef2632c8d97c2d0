// The block interpreter: each call runs over a whole page, which pays for its dispatch.
#include "base/simd.h"
#include "sim/kernels.h"

#define BUNDLE MOTE_BUNDLE_OF(LANES)
#define CACHE_LINE 64
#define FETCHED_BYTES 1024 // between two calls

// Finds the bundles of `outer` in which the condition holds for some particle.
static void open_region(mote_region *region, const mote_region *outer, const mote_word *condition)
{
    size_t edges = 0;
    for (const uint16_t *edge = outer->edges; edge < outer->edges + outer->count; edge += 2)
        for (size_t at = edge[0]; at < edge[1]; at += BUNDLE) {
            vi any = vi_splat(0);
            for (size_t lane = 0; lane < BUNDLE; lane += LANES)
                any |= vi_load(condition + at + lane);
            if (!vi_mask_bits(any))
                continue;
            // Starting a stretch costs more than running a few vectors for nothing.
            if (!edges || at > (size_t)region->edges[edges - 1] + 4 * LANES) {
                region->edges[edges] = (uint16_t)at;
                edges += 2;
            }
            region->edges[edges - 1] = (uint16_t)(at + BUNDLE);
        }
    region->count = (uint16_t)edges;
}

// What is left to fetch. It is asked for bit by bit, so that it arrives during the arithmetic.
typedef struct fetcher {
    const char *at, *end;
    const mote_input *input, *last_input;
    const mote_word *columns;
} fetcher;

SIMD_INLINE void fetch_more(fetcher *left)
{
    for (; left->at >= left->end && left->input < left->last_input; left->input++)
        if (left->input->origin == MOTE_FROM_COLUMN) {
            left->at = (const char *)(left->columns + (size_t)left->input->index * MOTE_PAGE_SIZE);
            left->end = left->at + MOTE_PAGE_SIZE * sizeof(mote_word);
        }
    if (left->at >= left->end)
        return;
    size_t size = MOTE_MIN(FETCHED_BYTES, (size_t)(left->end - left->at));
#ifdef __GNUC__
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        __builtin_prefetch(left->at + offset, 0, 2);
#endif
    left->at += size;
}

void MOTE_AT_LEVEL(mote_interpret)(const mote_program *program, const mote_machine *machine,
                                   uint32_t count, mote_outlook outlook)
{
    const mote_slot *slots = machine->slots;
    mote_region *regions = machine->regions;
    regions->count = count ? 2 : 0;
    regions->edges[0] = 0;
    regions->edges[1] = (uint16_t)count;
    fetcher records = {outlook.records, outlook.records};
    fetcher columns = {.input = program->inputs, program->inputs, outlook.next_columns};
    if (outlook.records)
        records.end += (size_t)count * MOTE_DRAW_WORDS * sizeof(mote_word);
    if (outlook.next_columns)
        columns.last_input += program->input_count;
    const mote_op_call *end = machine->calls + machine->call_count;
    for (const mote_op_call *call = machine->calls; call < end; call++) {
        const mote_region *region = &regions[call->region];
        if (!call->loop) {
            open_region(&regions[call->to], region, slots[call->from[0]].words);
            continue;
        }
        fetch_more(&records);
        fetch_more(&columns);
        for (const uint16_t *edge = region->edges; edge < region->edges + region->count; edge += 2)
            call->loop(call, slots, edge[0], edge[1]);
    }
}
