// Turns eight slots into records of eight words.
#include "base/simd_records.h"
#include "sim/kernels.h"

#define RECORD_BYTES (MOTE_DRAW_WORDS * sizeof(mote_word))

// A word for each particle, or one vector that stands for them all.
typedef struct record_column {
    const mote_word *words;
    size_t varies; // all ones or 0, to mask an index with
} record_column;

// Lines up a word of the records' first halves with the same word of their second halves, so that
// transposing four such vectors gives whole records. Each `part` is half of the work.
#if LANES == 16
#define EVERY_OTHER(i) (i), (i) + 2, (i) + 4, (i) + 6
#define LINE_UP(first, second, part) \
    __builtin_shufflevector(first, second, EVERY_OTHER((part)*8), EVERY_OTHER((part)*8 + 16), \
                            EVERY_OTHER((part)*8 + 1), EVERY_OTHER((part)*8 + 17))
#elif LANES == 8
#define LINE_UP(first, second, part) \
    __builtin_shufflevector(first, second, FOUR_FROM((part)*4), FOUR_FROM((part)*4 + 8))
#else
#define LINE_UP(first, second, part) ((part) ? (second) : (first))
#endif

#if LANES > 1
SIMD_INLINE void store_transposed(char *to, size_t stride, vf a, vf b, vf c, vf d)
{
    vf4_store_apart(to, stride, vf4_transpose((vf4){a, b, c, d}));
}
#endif

// Writes the records of LANES particles.
SIMD_INLINE void store_records(char *to, const record_column *columns, size_t start)
{
    vf words[MOTE_DRAW_WORDS];
    UNROLLED for (size_t i = 0; i < MOTE_DRAW_WORDS; i++) words[i] =
        vf_load(columns[i].words + (start & columns[i].varies));
#if LANES == 1
    memcpy(to, words, sizeof words);
#else
    const size_t stride = MOTE_MAX(sizeof(vf), RECORD_BYTES);
#define STORE_PART(at, part) \
    store_transposed(at, stride, LINE_UP(words[0], words[4], part), \
                     LINE_UP(words[1], words[5], part), LINE_UP(words[2], words[6], part), \
                     LINE_UP(words[3], words[7], part))
    STORE_PART(to, 0);
    STORE_PART(to + (LANES == 4 ? sizeof(vf) : 4 * sizeof(vf)), 1);
#endif
}

void MOTE_AT_LEVEL(mote_interleave)(void *records, const mote_slot *slots, const uint16_t *outputs,
                                    uint32_t count)
{
    vi uniform[MOTE_DRAW_WORDS];
    record_column columns[MOTE_DRAW_WORDS];
    for (size_t i = 0; i < MOTE_DRAW_WORDS; i++) {
        const mote_slot *output = &slots[outputs[i]];
        uniform[i] = vi_splat((int32_t)output->value.bits);
        columns[i] = output->varies ? (record_column){output->words, SIZE_MAX}
                                    : (record_column){(const mote_word *)&uniform[i]};
    }
    size_t done = 0;
    for (; done + LANES <= count; done += LANES)
        store_records((char *)records + done * RECORD_BYTES, columns, done);
    if (done < count) {
        vi last[MOTE_DRAW_WORDS];
        store_records((char *)last, columns, done);
        memcpy((char *)records + done * RECORD_BYTES, last, (count - done) * RECORD_BYTES);
    }
}
