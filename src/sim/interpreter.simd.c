// The block interpreter: each call runs over a whole page, which pays for its dispatch.
#include "base/simd.h"
#include "sim/kernels.h"

#define MOST_STREAMS 32

// The most particles for which packing beats running the region on the whole page.
static size_t most_worth_packing(const mote_op_call *guard, size_t count)
{
    size_t looping = 2 * (size_t)guard->values[0].bits,
           moving = LANES * (size_t)guard->values[1].bits;
    return MOTE_MIN(count * looping / (looping + moving + 1), MOTE_MOST_PACKED);
}

static void open_region(const mote_machine *machine, const mote_op_call *guard)
{
    const mote_region *outer = &machine->regions[guard->region];
    mote_region *region = &machine->regions[guard->to];
    const mote_word *condition =
        (outer->packed ? machine->twins : machine->slots)[guard->from[0]].words;
    size_t count = 0, lanes = outer->count, page_count = machine->regions->count;
    size_t most = outer->packed ? lanes : most_worth_packing(guard, page_count);
    for (size_t first = 0; first < lanes && count <= most; first += LANES) {
        unsigned bits = vi_mask_bits(vi_load(condition + first));
        if (lanes - first < LANES)
            bits &= (1u << (lanes - first)) - 1;
#if LANES == 16
        __m512i found =
            _mm512_maskz_compress_epi32((__mmask16)bits, (__m512i)(vi_lane_index() + (int)first));
        _mm256_storeu_si256((__m256i *)(region->lanes + count), _mm512_cvtepi32_epi16(found));
        count += (size_t)__builtin_popcount(bits);
#else
        for (size_t lane = 0; bits && lane < LANES; count += bits >> lane++ & 1)
            region->lanes[count] = (uint16_t)(first + lane);
#endif
    }
    for (size_t i = 0; outer->packed && i < count; i++)
        region->lanes[i] = outer->lanes[region->lanes[i]];
    region->packed = count <= most;
    region->count = (uint16_t)(region->packed ? count : page_count);
}

static void transfer(const mote_machine *machine, const mote_op_call *call)
{
    const mote_region *region = &machine->regions[call->region];
    mote_word *spread = machine->slots[call->to].words, *packed = machine->twins[call->to].words;
    size_t count = region->count;
    if (call->kind == MOTE_CALL_PACK)
        for (size_t i = 0; i < count; i++)
            packed[i] = spread[region->lanes[i]];
    else
        for (size_t i = 0; i < count; i++)
            spread[region->lanes[i]] = packed[i];
}

// Splits the memory to prefetch into streams of a word for each particle. Returns their number.
static size_t list_streams(const mote_program *program, const mote_slot *slots,
                           mote_outlook outlook, size_t count, const mote_word **streams)
{
    size_t listed = 0;
    for (int i = 0; outlook.next_columns && i < program->input_count; i++) {
        if (program->inputs[i].origin != MOTE_FROM_COLUMN)
            continue;
        const mote_word *column =
            outlook.next_columns + (size_t)program->inputs[i].index * MOTE_PAGE_SIZE;
        if (!slots[program->constant_count + i].varies)
            MOTE_PREFETCH(column); // a level one is read only there
        else if (listed < MOST_STREAMS - MOTE_DRAW_WORDS)
            streams[listed++] = column;
    }
    for (size_t i = 0; outlook.records && i < MOTE_DRAW_WORDS; i++)
        streams[listed++] = (const mote_word *)outlook.records + i * count;
    return listed;
}

// A few lines of each set the CPU's own prefetcher going, which reaches further than the loops do.
static void start_streams(const mote_word *const *streams, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (size_t line = 0; line < 4; line++)
            MOTE_PREFETCH_FAR(streams[i] + line * MOTE_ALIGNMENT / sizeof(mote_word));
}

void MOTE_AT_LEVEL(mote_interpret)(const mote_program *program, const mote_machine *machine,
                                   uint32_t count, mote_outlook outlook)
{
    const mote_word *streams[MOST_STREAMS];
#ifdef __wasm__ // which has no prefetch
    outlook = (mote_outlook){0};
#endif
    size_t stream_count = list_streams(program, machine->slots, outlook, count, streams);
    if (outlook.uncached)
        start_streams(streams, stream_count);
    machine->regions->count = (uint16_t)count;
    machine->regions->packed = false;
    const mote_word *const *stream = streams;
    const mote_op_call *end = machine->calls + machine->call_count;
    size_t streams_due = 0; // in shares of one for each call, so that they are spread evenly
    for (const mote_op_call *call = machine->calls; call < end; call++) {
        const mote_region *region = &machine->regions[call->region];
        streams_due += stream_count;
        if (call->kind == MOTE_CALL_LOOP && region->count) {
            const mote_slot *slots = region->packed ? machine->twins : machine->slots;
            bool fetches = streams_due >= machine->call_count && !region->packed;
            streams_due -= fetches ? machine->call_count : 0;
            call->loop(call, slots, fetches ? *stream++ : slots[call->to].words, region->count);
        } else if (call->kind == MOTE_CALL_GUARD) {
            open_region(machine, call);
        } else if (region->packed && region->count) {
            transfer(machine, call);
        }
    }
}
