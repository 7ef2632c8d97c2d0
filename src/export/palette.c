// Splits the colours into boxes where they vary most, then settles the boxes' means by k-means.
#include "export/palette.h"

#include "export/job.h"

#include <math.h>

#define BIN_BITS 6
#define BIN_COUNT (1 << 3 * BIN_BITS)
#define SETTLING_ROUNDS 4

typedef struct color_bin {
    uint64_t pixels;
    int64_t lead; // of `color` in a running majority vote, which keeps flat colours exact
    uint8_t color[3];
    float weight;
} color_bin;

struct mote_histogram {
    color_bin bins[BIN_COUNT];
};

typedef struct cluster {
    double weight, sum[3], squares[3];
    uint64_t pixels;
    const color_bin *largest;
} cluster;

typedef struct color_box {
    color_bin *bins;
    size_t count;
    int axis;        // of the largest variance
    double variance; // over all axes, times the weight
    float mean[3];
} color_box;

static const float channel_weights[3] = MOTE_CHANNEL_WEIGHTS;

mote_histogram *mote_histogram_create(void)
{
    return mote_alloc_zeroed(MOTE_HEAP, 1, sizeof(mote_histogram));
}

void mote_histogram_destroy(mote_histogram *histogram)
{
    mote_free(MOTE_HEAP, histogram);
}

void mote_histogram_add(mote_histogram *histogram, const mote_image *image, int least_alpha)
{
    const uint8_t *pixel = image->pixels;
    for (size_t left = image_pixel_count(image); left; left--, pixel += 4) {
        if (pixel[3] < least_alpha)
            continue;
        size_t index = 0;
        for (int c = 0; c < 3; c++)
            index = index << BIN_BITS | pixel[c] >> (8 - BIN_BITS);
        color_bin *bin = &histogram->bins[index];
        if (bin->lead == 0)
            memcpy(bin->color, pixel, 3);
        int differs =
            (bin->color[0] ^ pixel[0]) | (bin->color[1] ^ pixel[1]) | (bin->color[2] ^ pixel[2]);
        bin->lead += differs ? -1 : 1;
        bin->pixels++;
    }
}

static void join(cluster *group, const color_bin *bin)
{
    group->weight += bin->weight;
    group->pixels += bin->pixels;
    for (int c = 0; c < 3; c++) {
        group->sum[c] += (double)bin->weight * bin->color[c];
        group->squares[c] += (double)bin->weight * bin->color[c] * bin->color[c];
    }
    if (!group->largest || bin->pixels > group->largest->pixels)
        group->largest = bin;
}

// A colour that makes up most of its cluster, as a background does, is kept as it is.
static void find_centre(const cluster *group, float centre[3])
{
    bool ruled = group->largest->pixels > group->pixels / 2;
    for (int c = 0; c < 3; c++)
        centre[c] = ruled ? group->largest->color[c] : (float)(group->sum[c] / group->weight);
}

static color_box measure_box(color_bin *bins, size_t count)
{
    cluster group = {0};
    for (size_t i = 0; i < count; i++)
        join(&group, &bins[i]);
    color_box box = {bins, count};
    double widest = 0;
    for (int c = 0; c < 3; c++) {
        box.mean[c] = (float)(group.sum[c] / group.weight);
        double variance = (group.squares[c] - group.sum[c] * group.sum[c] / group.weight) *
                          channel_weights[c] * channel_weights[c];
        box.variance += count > 1 ? variance : 0;
        if (variance > widest) {
            widest = variance;
            box.axis = c;
        }
    }
    return box;
}

// Cuts the box at its mean, and returns the upper part.
static color_box split_box(color_box *box)
{
    size_t below = 0;
    for (size_t i = 0; i < box->count; i++)
        if (box->bins[i].color[box->axis] < box->mean[box->axis]) {
            color_bin bin = box->bins[i];
            box->bins[i] = box->bins[below];
            box->bins[below++] = bin;
        }
    below = MOTE_MAX(1, MOTE_MIN(below, box->count - 1));
    color_box upper = measure_box(box->bins + below, box->count - below);
    *box = measure_box(box->bins, below);
    return upper;
}

static int split_boxes(color_box *boxes, int most)
{
    int count = 1;
    while (count < most) {
        color_box *widest = boxes;
        for (int i = 1; i < count; i++)
            if (boxes[i].variance > widest->variance)
                widest = &boxes[i];
        if (widest->variance <= 0)
            break;
        boxes[count++] = split_box(widest);
    }
    return count;
}

static int nearest_box(const color_box *boxes, int count, const color_bin *bin)
{
    int nearest = 0;
    float least = INFINITY;
    for (int i = 0; i < count; i++) {
        float distance = 0;
        for (int c = 0; c < 3; c++) {
            float difference = (boxes[i].mean[c] - bin->color[c]) * channel_weights[c];
            distance += difference * difference;
        }
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

static void settle(color_box *boxes, int box_count, const color_bin *bins, size_t bin_count)
{
    cluster groups[MOTE_MAX_COLORS] = {0};
    for (size_t i = 0; i < bin_count; i++)
        join(&groups[nearest_box(boxes, box_count, &bins[i])], &bins[i]);
    for (int i = 0; i < box_count; i++)
        if (groups[i].largest)
            find_centre(&groups[i], boxes[i].mean);
}

int mote_choose_colors(mote_histogram *histogram, int most, mote_rgba8 *colors)
{
    color_bin *bins = histogram->bins;
    size_t used = 0;
    for (size_t i = 0; i < BIN_COUNT; i++)
        if (bins[i].pixels) {
            // Sparks are few and bright: by plain counts, smoke and sky would take every colour.
            bins[i].weight = sqrtf((float)bins[i].pixels);
            bins[used++] = bins[i];
        }
    if (!used)
        bins[used++] = (color_bin){.pixels = 1, .weight = 1};
    color_box boxes[MOTE_MAX_COLORS] = {measure_box(bins, used)};
    int count = split_boxes(boxes, most);
    for (int round = 0; round < SETTLING_ROUNDS; round++)
        settle(boxes, count, bins, used);
    for (int i = 0; i < count; i++)
        colors[i] =
            (mote_rgba8){(uint8_t)lroundf(boxes[i].mean[0]), (uint8_t)lroundf(boxes[i].mean[1]),
                         (uint8_t)lroundf(boxes[i].mean[2]), UINT8_MAX};
    return count;
}
