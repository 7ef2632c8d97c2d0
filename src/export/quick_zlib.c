#include "export/quick_zlib.h"

#include <libdeflate.h>

#define SYMBOLS 286
#define END_OF_BLOCK 256
#define LONGEST_CODE 14 // four of them and a started byte fit in 64 bits
#define WORD 8
#define LONGEST_RUN 32 // words
#define SAMPLE_BYTES 512
#define SAMPLE_STRIDE 4104
#define HEADER_ROOM 256

typedef struct code {
    uint32_t bits, length;
} code;

typedef struct bit_writer {
    uint8_t *at;
    uint64_t bits;
    uint32_t count;
} bit_writer;

static inline void put(bit_writer *writer, code added)
{
    writer->bits |= (uint64_t)added.bits << writer->count;
    writer->count += added.length;
}

static inline void flush(bit_writer *writer)
{
    store_little(writer->at, writer->bits, sizeof writer->bits);
    writer->at += writer->count / 8;
    writer->bits >>= writer->count & ~7u;
    writer->count %= 8;
}

static void put_now(bit_writer *writer, uint32_t bits, uint32_t length)
{
    put(writer, (code){bits, length});
    flush(writer);
}

static uint32_t reversed(uint32_t bits, uint32_t length)
{
    uint32_t result = 0;
    for (uint32_t i = 0; i < length; i++)
        result = result << 1 | (bits >> i & 1);
    return result;
}

// The symbol of a match this many words long, and the extra bits that follow it.
static int run_symbol(size_t words, code *extra)
{
    uint32_t excess = (uint32_t)words * WORD - 3, shift = 0;
    while (excess >> shift >= 8)
        shift++;
    *extra = (code){excess & ((1u << shift) - 1), shift};
    return (int)(END_OF_BLOCK + 1 + 4 * shift + (excess >> shift));
}

// How many whole words from `at` on repeat a zero that stands before them.
static inline size_t zero_run(const uint8_t *data, size_t at, size_t end)
{
    size_t words = 0, most = MOTE_MIN((end - at) / WORD, LONGEST_RUN);
    while (words < most && memcmp(data + at + words * WORD, &(uint64_t){0}, WORD) == 0)
        words++;
    return words && at && data[at - 1] == 0 ? words : 0;
}

// Counts an eighth of the data. Every symbol counts once more, as the rest may hold any.
static void sample_symbols(const uint8_t *data, size_t size, uint32_t counts[SYMBOLS])
{
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        counts[symbol] = 1;
    for (size_t start = 0; start < size; start += SAMPLE_STRIDE) {
        size_t end = MOTE_MIN(start + SAMPLE_BYTES, size);
        for (size_t at = start, words; at + WORD <= end; at += MOTE_MAX(words, 1) * WORD) {
            words = zero_run(data, at, end);
            if (words)
                counts[run_symbol(words, &(code){0})]++;
            else
                for (int i = 0; i < WORD; i++)
                    counts[data[at + i]]++;
        }
    }
}

// Huffman's algorithm on the counts, less their lowest bits. Returns the longest length.
static uint32_t find_lengths(const uint32_t counts[SYMBOLS], int dropped_bits, code codes[SYMBOLS])
{
    enum { NODES = 2 * SYMBOLS - 1 };
    uint32_t weights[NODES], depths[NODES] = {0}, longest = 0;
    int parents[NODES], roots[SYMBOLS];
    for (int symbol = 0; symbol < SYMBOLS; symbol++) {
        weights[symbol] = MOTE_MAX(counts[symbol] >> dropped_bits, 1);
        roots[symbol] = symbol;
    }
    for (int node = SYMBOLS, root_count = SYMBOLS; node < NODES; node++) {
        weights[node] = 0;
        for (int child = 0; child < 2; child++) {
            int lightest = 0;
            for (int i = 1; i < root_count; i++)
                lightest = weights[roots[i]] < weights[roots[lightest]] ? i : lightest;
            parents[roots[lightest]] = node;
            weights[node] += weights[roots[lightest]];
            roots[lightest] = roots[--root_count];
        }
        roots[root_count++] = node;
    }
    for (int node = NODES - 2; node >= 0; node--)
        depths[node] = depths[parents[node]] + 1;
    for (int symbol = 0; symbol < SYMBOLS; symbol++) {
        codes[symbol].length = depths[symbol];
        longest = MOTE_MAX(longest, depths[symbol]);
    }
    return longest;
}

static void build_codes(const uint8_t *data, size_t size, code codes[SYMBOLS])
{
    uint32_t counts[SYMBOLS], next = 0;
    sample_symbols(data, size, counts);
    int dropped_bits = 0;
    while (counts[0] >> dropped_bits > 1u << LONGEST_CODE)
        dropped_bits++;
    while (find_lengths(counts, dropped_bits, codes) > LONGEST_CODE)
        dropped_bits++;
    for (uint32_t length = 1; length <= LONGEST_CODE; length++, next <<= 1)
        for (int symbol = 0; symbol < SYMBOLS; symbol++)
            if (codes[symbol].length == length)
                codes[symbol].bits = reversed(next++, length);
}

// One final block with a dynamic code (RFC 1951, 3.2.7), whose lengths take four bits each.
static void put_header(bit_writer *writer, const code codes[SYMBOLS])
{
    put_now(writer, 0x0178, 16);
    put_now(writer, 1 | 2 << 1, 3);
    put_now(writer, SYMBOLS - 257, 5);
    put_now(writer, 2 - 1, 5);  // distance codes
    put_now(writer, 19 - 4, 4); // codes for code lengths, of which the first three go unused
    for (int i = 0; i < 19; i++)
        put_now(writer, i < 3 ? 0 : 4, 3);
    for (int symbol = 0; symbol < SYMBOLS + 2; symbol++)
        put_now(writer, reversed(symbol < SYMBOLS ? codes[symbol].length : 1, 4), 4);
}

static inline code joined(code first, code second)
{
    return (code){first.bits | second.bits << first.length, first.length + second.length};
}

static bit_writer put_data(bit_writer writer, const code *codes, const uint8_t *data, size_t size)
{
    code runs[LONGEST_RUN + 1], extra;
    const code distance_one = {0, 1};
    for (size_t words = 1; words <= LONGEST_RUN; words++) {
        code length = codes[run_symbol(words, &extra)];
        runs[words] = joined(joined(length, extra), distance_one);
    }
    size_t at = 0;
    while (at + WORD <= size) {
        size_t words = zero_run(data, at, size);
        if (words) {
            put(&writer, runs[words]);
            flush(&writer);
            at += words * WORD;
            continue;
        }
        for (int half = 0; half < 2; half++, at += WORD / 2) {
            put(&writer, joined(codes[data[at]], codes[data[at + 1]]));
            put(&writer, joined(codes[data[at + 2]], codes[data[at + 3]]));
            flush(&writer);
        }
    }
    for (; at <= size; at++) {
        put(&writer, codes[at < size ? data[at] : END_OF_BLOCK]);
        flush(&writer);
    }
    return writer;
}

void mote_add_quick_zlib(mote_bytes *out, const uint8_t *data, size_t size)
{
    bit_writer writer = {bytes_extend(out, size / 8 * LONGEST_CODE + HEADER_ROOM)};
    if (!writer.at)
        return;
    code codes[SYMBOLS];
    build_codes(data, size, codes);
    put_header(&writer, codes);
    writer = put_data(writer, codes, data, size);
    out->count = (size_t)(writer.at - out->items) + (writer.count > 0);
    bytes_add_big(out, libdeflate_adler32(1, data, size), 4);
}
