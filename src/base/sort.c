#include "base/sort.h"

#include <stdbool.h>

#define FEW_ITEMS 24
#define WIDEST_DIGIT 12
#define COUNTERS_PER_ITEM 3 // that can be cleared and summed in the time it takes to move one item

static void sort_by_insertion(mote_keyed *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        mote_keyed item = items[i];
        size_t at = i;
        for (; at && items[at - 1].key > item.key; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

void mote_sum_counts(uint32_t *counts, size_t count)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t tally = counts[i];
        counts[i] = sum;
        sum += tally;
    }
}

static int cheapest_width(int bits, size_t count)
{
    int best = 0;
    uint64_t lowest_cost = UINT64_MAX;
    for (int passes = 1;; passes++) {
        int width = (bits + passes - 1) / passes;
        if (width > WIDEST_DIGIT)
            continue;
        uint64_t cost = (uint64_t)passes * ((uint64_t)count * COUNTERS_PER_ITEM + (1u << width));
        if (cost >= lowest_cost)
            return best;
        lowest_cost = cost;
        best = width;
    }
}

// By the bits from `shift` on of each key's excess over the least. Digits are counted two at a
// time.
static mote_keyed *sort_by_digits(mote_keyed *from, mote_keyed *to, size_t count,
                                  mote_key_range range, int shift)
{
    const int end = mote_range_bits(range), width = cheapest_width(end - shift, count);
    const uint32_t mask = (1u << width) - 1;
    uint32_t places[2][1 << WIDEST_DIGIT];
    for (int pass = 0; shift < end; pass++, shift += width) {
        if (pass % 2 == 0) {
            memset(places[0], 0, sizeof **places << width);
            memset(places[1], 0, sizeof **places << width);
            for (size_t i = 0; i < count; i++) {
                uint32_t digits = (from[i].key - range.least) >> shift;
                places[0][digits & mask]++;
                places[1][digits >> width & mask]++;
            }
        }
        mote_sum_counts(places[pass % 2], (size_t)1 << width);
        for (size_t i = 0; i < count; i++)
            to[places[pass % 2][(from[i].key - range.least) >> shift & mask]++] = from[i];
        mote_keyed *emptied = from;
        from = to;
        to = emptied;
    }
    return from;
}

// True if the items were few enough to sort in place, or in order already.
static bool sort_if_easy(mote_keyed *items, size_t count)
{
    if (count <= FEW_ITEMS) {
        sort_by_insertion(items, count);
        return true;
    }
    size_t in_order = 1;
    while (in_order < count && items[in_order - 1].key <= items[in_order].key)
        in_order++;
    return in_order == count;
}

int mote_range_bits(mote_key_range range)
{
    int bits = 0;
    for (uint32_t span = range.most - range.least; span; span >>= 1)
        bits++;
    return bits;
}

mote_keyed *mote_sort_keyed_within(mote_keyed *items, mote_keyed *spare, size_t count,
                                   mote_key_range range)
{
    return sort_if_easy(items, count) ? items : sort_by_digits(items, spare, count, range, 0);
}

mote_keyed *mote_sort_keyed(mote_keyed *items, mote_keyed *spare, size_t count)
{
    if (sort_if_easy(items, count))
        return items;
    uint32_t least = UINT32_MAX, most = 0, differing = 0;
    for (size_t i = 0; i < count; i++) {
        least = items[i].key < least ? items[i].key : least;
        most = items[i].key > most ? items[i].key : most;
        differing |= items[i].key ^ items[0].key;
    }
    int shift = 0;
    while (!(differing >> shift & 1))
        shift++;
    return sort_by_digits(items, spare, count, (mote_key_range){least, most}, shift);
}
