#include "base/sort.h"

#define FEW_ITEMS 48
#define WIDEST_DIGIT 11
#define MANY_ITEMS 2048 // below this, clearing and summing wide digits' counts takes too long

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

static void sort_by_digit(const mote_keyed *from, mote_keyed *to, size_t count, int shift,
                          int width)
{
    uint32_t places[1 << WIDEST_DIGIT], mask = (1u << width) - 1, sum = 0;
    memset(places, 0, sizeof places[0] << width);
    for (size_t i = 0; i < count; i++)
        places[from[i].key >> shift & mask]++;
    for (uint32_t digit = 0; digit <= mask; digit++) {
        uint32_t tally = places[digit];
        places[digit] = sum;
        sum += tally;
    }
    for (size_t i = 0; i < count; i++)
        to[places[from[i].key >> shift & mask]++] = from[i];
}

mote_keyed *mote_sort_keyed(mote_keyed *items, mote_keyed *spare, size_t count)
{
    if (count <= FEW_ITEMS) {
        sort_by_insertion(items, count);
        return items;
    }
    uint32_t differing = 0, unsorted = 0;
    for (size_t i = 1; i < count; i++) {
        differing |= items[i].key ^ items[0].key;
        unsorted |= items[i].key < items[i - 1].key;
    }
    int width = count < MANY_ITEMS ? 8 : WIDEST_DIGIT;
    for (int shift = 0; unsorted && shift < 32 && differing >> shift; shift += width) {
        while (!(differing >> shift & 1))
            shift++;
        sort_by_digit(items, spare, count, shift, width);
        mote_keyed *sorted = spare;
        spare = items;
        items = sorted;
    }
    return items;
}
