#include "gl/compute/device.h"

#define FIRST_WAYS 16 // runs of one item need no search
#define LATER_WAYS 4

void mote_gpu_choose_list(gpu_device *device, uint32_t count_at, size_t most)
{
    device->args.count_at = count_at;
    device->args.most = (uint32_t)most;
}

size_t mote_gpu_scan_words(size_t count)
{
    return count + (count >> GPU_SCAN_BITS) + (count >> 2 * GPU_SCAN_BITS) + 4;
}

// Each level lies after the one below, and has a word for each of that one's blocks.
static uint32_t choose_scan_level(gpu_args *args, uint32_t at, uint32_t level)
{
    args->to = at;
    for (uint32_t below = 0; below <= level; below++) {
        args->from = args->to;
        args->to += (args->most >> below * GPU_SCAN_BITS) + 1;
    }
    args->level = level;
    return args->to - args->from;
}

void mote_gpu_scan(gpu_device *device, uint32_t at, bool takes_max)
{
    device->args.takes_max = takes_max;
    uint32_t level = 0;
    for (;; level++) {
        uint32_t blocks = ((choose_scan_level(&device->args, at, level) - 1) >> GPU_SCAN_BITS) + 1;
        mote_gpu_run_groups(device, device->kernels.scan, blocks);
        if (blocks == 1)
            break;
    }
    while (level-- > 0)
        mote_gpu_run(device, device->kernels.spread, choose_scan_level(&device->args, at, level));
}

size_t mote_gpu_list_words(size_t room)
{
    return 2 * room * GPU_WORDS(item);
}

uint32_t mote_gpu_sort(gpu_device *device, uint32_t at, size_t room)
{
    gpu_args *args = &device->args;
    uint32_t spare = at + (uint32_t)room * GPU_WORDS(item);
    for (args->run_length = 1; args->run_length < args->most; args->run_length *= args->ways) {
        args->ways = args->run_length == 1 ? FIRST_WAYS : LATER_WAYS;
        args->from = at;
        args->to = spare;
        mote_gpu_run(device, device->kernels.merge, args->most);
        at = spare;
        spare = args->from;
    }
    return at;
}
