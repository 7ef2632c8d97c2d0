// The block interpreter: each instruction runs over a whole page, which pays for its dispatch.
#include "sim/kernels.h"

#include "compile/op_kernels.h"

// Instructions take a few vectors at a time, so that finding the operands costs little.
#define BUNDLE (LANES * 4 < MOTE_BUNDLE ? LANES * 4 : MOTE_BUNDLE)
#define DEAREST_UNROLLED 6

#ifdef __GNUC__
#define UNROLLED _Pragma("GCC unroll 8")
#else
#define UNROLLED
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

#define APPLY_AT(lane, operands, result) \
    { \
        vf a = vf_load(from_a + (lane)), b = (operands) > 1 ? vf_load(from_b + (lane)) : a; \
        vf c = (operands) > 2 ? vf_load(from_c + (lane)) : a; \
        vf d = (operands) > 3 ? vf_load(from_d + (lane)) : a; \
        (void)b, (void)c, (void)d; \
        vf_store(in.to + at + (lane), result); \
    }

#define X(name, operands, cost, result) \
    SIMD_INLINE void run_##name(const op_operands in, const mote_op_data k) \
    { \
        (void)k; \
        for (size_t i = 0; i < in.count; i++) { \
            size_t at = in.starts[i]; \
            const mote_word *from_a = in.a.words + (at & in.a.varies), \
                            *from_b = in.b.words + (at & in.b.varies); \
            const mote_word *from_c = in.c.words + (at & in.c.varies), \
                            *from_d = in.d.words + (at & in.d.varies); \
            if ((cost) <= DEAREST_UNROLLED) { \
                UNROLLED for (size_t lane = 0; lane < BUNDLE; lane += LANES) \
                    APPLY_AT(lane, operands, result) \
            } else { \
                for (size_t lane = 0; lane < BUNDLE; lane += LANES) \
                    APPLY_AT(lane, operands, result) \
            } \
        } \
    }
MOTE_OPS(X)
#undef X

// A copy of a small table stays in registers, and its known size unrolls the search.
SIMD_INLINE bool run_with_small_table(mote_op op, const op_operands in, const float *table)
{
    float copy[2 * MOTE_MAX_LANES];
    const mote_op_data k = {0, MOTE_SMALL_TABLE, copy};
    memcpy(copy, table, sizeof copy / 2);
    if (op == MOTE_OP_RAMP) {
        memcpy(copy, table, sizeof copy);
        run_RAMP(in, k);
    } else if (op == MOTE_OP_SEGMENT) {
        run_SEGMENT(in, k);
    } else if (op == MOTE_OP_OFFSET) {
        run_OFFSET(in, k);
    } else if (op == MOTE_OP_WAVE) {
        run_WAVE(in, k);
    } else {
        return false;
    }
    return true;
}

SIMD_INLINE void run_operation(mote_op op, const op_operands in, const mote_op_data k)
{
    if (k.table && k.count <= MOTE_SMALL_TABLE && run_with_small_table(op, in, k.table))
        return;
    switch (op) {
#define X(name, operands, cost, result) \
    case MOTE_OP_##name: \
        run_##name(in, k); \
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
    for (uint32_t i = 0; (condition.varies || condition.words[0].bits) && i < outer->count; i++) {
        vi any = vi_splat(0);
        for (size_t lane = 0; lane < BUNDLE; lane += LANES)
            any |= vf_bits(load_slot(condition, outer->starts[i] + lane));
        region->starts[count] = outer->starts[i];
        count += vi_mask_bits(any) != 0;
    }
    region->count = count;
}

SIMD_INLINE bool is_uniformly(mote_slot slot, uint32_t bits)
{
    return !slot.varies && slot.words[0].bits == bits;
}

// Most instances are neither scaled nor shifted, and most conditions on them are settled.
SIMD_INLINE mote_op simplest_op(mote_op op, op_operands *in)
{
    const uint32_t one = 0x3f800000u;
    if (op == MOTE_OP_SELECT && !in->a.varies) {
        in->a = in->a.words[0].bits ? in->b : in->c;
        return MOTE_OP_COPY;
    }
    bool neutral = (op == MOTE_OP_ADD && is_uniformly(in->b, 0)) ||
                   (op == MOTE_OP_MUL && is_uniformly(in->b, one)) ||
                   (op == MOTE_OP_MUL_ADD && is_uniformly(in->b, one) && is_uniformly(in->c, 0));
    return neutral ? MOTE_OP_COPY : op;
}

static void run_program(const mote_program *program, mote_slot *slots, mote_region *regions,
                        uint32_t count)
{
    static const uint16_t first_bundle = 0;
    static const uint8_t operand_counts[] = {
#define X(name, operands, cost, result) operands,
        MOTE_OPS(X)
#undef X
    };
    // The first bundle comes last: a result may overwrite the uniform operand that lies there.
    regions[0].count = (count + BUNDLE - 1) / BUNDLE;
    for (uint32_t i = 1; i <= regions[0].count; i++)
        regions[0].starts[i - 1] = (uint16_t)(i < regions[0].count ? i * BUNDLE : 0);
    const int first_register = program->constant_count + program->input_count;
    const mote_instruction *end = program->instructions + program->instruction_count;
    for (const mote_instruction *now = program->instructions; now < end; now++) {
        const mote_region *region = &regions[now->region];
        if (now->op == MOTE_OP_GUARD) {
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
        mote_op op = simplest_op(now->op, &in);
        if (op == MOTE_OP_COPY && in.a.words == in.to)
            continue;
        // This is where hoisted work is saved: what does not vary in the page is done only once.
        int operands = operand_counts[op];
        uint32_t varies = in.a.varies | (operands > 1 ? in.b.varies : 0) |
                          (operands > 2 ? in.c.varies : 0) | (operands > 3 ? in.d.varies : 0);
        if (now->result >= first_register) {
            slots[now->result].varies = varies;
            in.starts = varies ? in.starts : &first_bundle;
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

// Shuffles within each group of four lanes, which every instruction set does fastest.
#if LANES == 16
#define IN_FOURS(a, b, P) __builtin_shufflevector(a, b, P(0), P(4), P(8), P(12))
#elif LANES == 8
#define IN_FOURS(a, b, P) __builtin_shufflevector(a, b, P(0), P(4))
#else
#define IN_FOURS(a, b, P) __builtin_shufflevector(a, b, P(0))
#endif
#define LOW_ONES(i) (i), (i) + LANES, (i) + 1, (i) + 1 + LANES
#define HIGH_ONES(i) (i) + 2, (i) + 2 + LANES, (i) + 3, (i) + 3 + LANES
#define LOW_PAIRS(i) (i), (i) + 1, (i) + LANES, (i) + 1 + LANES
#define HIGH_PAIRS(i) (i) + 2, (i) + 3, (i) + 2 + LANES, (i) + 3 + LANES

#if LANES >= 8
typedef struct record_words {
    float words __attribute__((vector_size(32)));
} record_words;
#endif

// Writes the records of LANES particles.
SIMD_INLINE void store_records(char *to, const mote_slot *words, uint32_t start)
{
#if LANES == 1
    for (size_t i = 0; i < MOTE_DRAW_WORDS; i++)
        vf_store(to + i * sizeof(vf), load_slot(words[i], start));
#else
    // Each group of four lanes of halves[h][i] is half h of a record: i, i + 4, i + 8 or i + 12.
    vf halves[2][4];
    UNROLLED for (int h = 0; h < 2; h++, words += 4)
    {
        vf a = load_slot(words[0], start), b = load_slot(words[1], start);
        vf c = load_slot(words[2], start), d = load_slot(words[3], start);
        vf low_ab = IN_FOURS(a, b, LOW_ONES), high_ab = IN_FOURS(a, b, HIGH_ONES);
        vf low_cd = IN_FOURS(c, d, LOW_ONES), high_cd = IN_FOURS(c, d, HIGH_ONES);
        halves[h][0] = IN_FOURS(low_ab, low_cd, LOW_PAIRS);
        halves[h][1] = IN_FOURS(low_ab, low_cd, HIGH_PAIRS);
        halves[h][2] = IN_FOURS(high_ab, high_cd, LOW_PAIRS);
        halves[h][3] = IN_FOURS(high_ab, high_cd, HIGH_PAIRS);
    }
#define STORE_RECORD(i, group) \
    memcpy(to + ((size_t)(group) + (i)) * 32, \
           &(record_words){__builtin_shufflevector( \
               halves[0][i], halves[1][i], (group), (group) + 1, (group) + 2, (group) + 3, \
               (group) + LANES, (group) + LANES + 1, (group) + LANES + 2, (group) + LANES + 3)}, \
           32)
    UNROLLED for (size_t i = 0; i < 4; i++)
    {
#if LANES == 4
        vf_store(to + i * 32, halves[0][i]);
        vf_store(to + i * 32 + 16, halves[1][i]);
#else
        STORE_RECORD(i, 0);
#endif
    }
#if LANES >= 8
    UNROLLED for (size_t i = 0; i < 4; i++) STORE_RECORD(i, 4);
#endif
#if LANES == 16
    UNROLLED for (size_t i = 0; i < 4; i++)
    {
        STORE_RECORD(i, 8);
        STORE_RECORD(i, 12);
    }
#endif
#endif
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
