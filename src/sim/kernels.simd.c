// The block interpreter: each instruction runs over a whole page, which pays for its dispatch.
#include "sim/kernels.h"

#include "compile/op_kernels.h"

#ifdef __GNUC__
#define UNROLL_TWICE _Pragma("GCC unroll 2")
#else
#define UNROLL_TWICE
#endif

typedef struct op_operands {
    mote_slot a, b, c, d;
    mote_word *to;
    const uint16_t *starts;
    size_t count;
} op_operands;

SIMD_INLINE uint32_t count_ones(uint32_t bits)
{
#if LANES >= 8
    return (uint32_t)__builtin_popcount(bits);
#else
    return (uint32_t)(0x4332322132212110u >> bits * 4 & 7);
#endif
}

SIMD_INLINE vf load_slot(mote_slot slot, size_t start)
{
    return vf_load(slot.words + (start & slot.varies));
}

SIMD_INLINE void run_operation(mote_op op, const op_operands in, const mote_op_data k)
{
    switch (op) {
#define X(name, operands, cost, result) \
    case MOTE_OP_##name: \
        UNROLL_TWICE \
        for (size_t i = 0; i < in.count; i++) { \
            size_t at = in.starts[i]; \
            vf a = load_slot(in.a, at), b = (operands) > 1 ? load_slot(in.b, at) : a; \
            vf c = (operands) > 2 ? load_slot(in.c, at) : a, \
               d = (operands) > 3 ? load_slot(in.d, at) : a; \
            (void)b, (void)c, (void)d; \
            vf_store(in.to + at, result); \
        } \
        break;
        MOTE_OPS(X)
#undef X
    default:
        break;
    }
}

static void open_region(mote_region *region, const mote_region *outer, mote_slot condition)
{
    uint32_t count = 0;
    if (condition.varies || condition.words[0].bits)
        for (uint32_t i = 0; i < outer->count; i++) {
            region->starts[count] = outer->starts[i];
            count += vi_mask_bits(vf_bits(load_slot(condition, outer->starts[i]))) != 0;
        }
    region->count = count;
}

static void run_program(const mote_program *program, mote_slot *slots, mote_region *regions,
                        uint32_t count)
{
    static const uint16_t first_vector = 0;
    static const uint8_t operand_counts[] = {
#define X(name, operands, cost, result) operands,
        MOTE_OPS(X)
#undef X
    };
    regions[0].count = (count + LANES - 1) / LANES;
    for (uint32_t i = 0; i < regions[0].count; i++)
        regions[0].starts[i] = (uint16_t)(i * LANES);
    const int first_register = program->constant_count + program->input_count;
    const mote_instruction *end = program->instructions + program->instruction_count;
    for (const mote_instruction *now = program->instructions; now < end; now++) {
        const mote_region *region = &regions[now->region];
        mote_op op = now->op;
        if (op == MOTE_OP_GUARD) {
            open_region(&regions[now->data.immediate], region, slots[now->operands[0]]);
            continue;
        }
        if (!region->count)
            continue;
        op_operands in = {slots[now->operands[0]],
                          slots[now->operands[1]],
                          slots[now->operands[2]],
                          slots[now->operands[3]],
                          slots[now->result].words,
                          region->starts,
                          region->count};
        int operands = operand_counts[op];
        if (op == MOTE_OP_SELECT && !in.a.varies) {
            in.a = in.a.words[0].bits ? in.b : in.c;
            op = MOTE_OP_COPY;
            operands = 1;
        }
        // This is where hoisted work is saved: what does not vary in the page is done for one
        // vector.
        uint32_t varies = in.a.varies | (operands > 1 ? in.b.varies : 0) |
                          (operands > 2 ? in.c.varies : 0) | (operands > 3 ? in.d.varies : 0);
        if (now->result >= first_register) {
            slots[now->result].varies = varies;
            in.starts = varies ? in.starts : &first_vector;
            in.count = varies ? in.count : 1;
        }
        run_operation(op, in, now->data);
    }
}

static void gather_words(mote_word *to, const mote_word *table, const uint32_t *indices,
                         uint32_t count)
{
    for (uint32_t i = 0; i < count; i += LANES)
        vi_store(to + i, vi_gather(table, vi_load(indices + i)));
}

static uint32_t read_mask(mote_slot mask, uint32_t count, mote_lanes *lanes)
{
    uint32_t total = 0;
    *lanes = (mote_lanes){{0}};
    for (uint32_t first = 0; first < count; first += 64) {
        uint64_t word = 0;
        for (uint32_t i = 0; i < 64 && first + i < count; i += LANES) {
            uint32_t bits = vi_mask_bits(vf_bits(load_slot(mask, first + i)));
            bits &= count - first - i < LANES ? (1u << (count - first - i)) - 1 : UINT32_MAX;
            word |= (uint64_t)bits << i;
            total += count_ones(bits);
        }
        lanes->bits[first / 64] = word;
    }
    return total;
}

static void compact_columns(mote_word *columns, int column_count, const mote_lanes *kept,
                            uint32_t count)
{
    const uint32_t all = (1u << LANES) - 1;
    mote_word *end = columns + (size_t)column_count * MOTE_PAGE_SIZE;
    for (uint32_t from = 0, to = 0; from < count; from += LANES) {
        uint32_t bits = (uint32_t)(kept->bits[from / 64] >> from % 64) & all;
        if (bits == all) {
            for (mote_word *column = columns; to != from && column < end; column += MOTE_PAGE_SIZE)
                vi_store(column + to, vi_load(column + from));
        } else if (bits) {
            int32_t order[LANES + 1] = {0};
#if LANES == 16
            vi_store(order,
                     (vi)_mm512_maskz_compress_epi32((__mmask16)bits, (__m512i)vi_lane_index()));
#else
            for (int lane = 0, found = 0; lane < LANES; found += (int)(bits >> lane++ & 1))
                order[found] = lane;
#endif
            for (mote_word *column = columns; column < end; column += MOTE_PAGE_SIZE)
                vi_store(column + to, vi_permute(vi_load(column + from), vi_load(order)));
        }
        to += count_ones(bits);
    }
}

// Three rounds of zipping turn eight rows into records of eight.
SIMD_INLINE void store_records(char *to, const mote_slot *words, uint32_t start)
{
    vi rows[MOTE_DRAW_WORDS], zipped[MOTE_DRAW_WORDS];
    for (int i = 0; i < MOTE_DRAW_WORDS; i++)
        rows[i] = vf_bits(load_slot(words[i], start));
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < MOTE_DRAW_WORDS; i += 2) {
            zipped[i] = vi_zip_low(rows[i / 2], rows[i / 2 + 4]);
            zipped[i + 1] = vi_zip_high(rows[i / 2], rows[i / 2 + 4]);
        }
        for (int i = 0; i < MOTE_DRAW_WORDS; i++)
            rows[i] = zipped[i];
    }
    for (int i = 0; i < MOTE_DRAW_WORDS; i++)
        vi_store(to + i * sizeof(vi), rows[i]);
}

static void interleave_words(void *records, const mote_slot *words, uint32_t count)
{
    const size_t record_size = MOTE_DRAW_WORDS * sizeof(mote_word);
    mote_slot from[MOTE_DRAW_WORDS];
    memcpy(from, words, sizeof from);
    uint32_t done = 0;
    for (; done + LANES <= count; done += LANES)
        store_records((char *)records + done * record_size, from, done);
    if (done < count) {
        vi last[MOTE_DRAW_WORDS];
        store_records((char *)last, from, done);
        memcpy((char *)records + done * record_size, last, (count - done) * record_size);
    }
}

const mote_sim_kernels MOTE_AT_LEVEL(mote_sim_kernels) = {run_program, gather_words, read_mask,
                                                          compact_columns, interleave_words};
