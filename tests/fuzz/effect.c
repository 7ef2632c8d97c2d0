#include "support/host.h"
#include "targets.h"

bool fuzz_effect(const uint8_t *bytes, size_t size)
{
    const uint8_t *zero = size ? memchr(bytes, 0, size) : NULL;
    size_t length = zero ? (size_t)(zero - bytes) : size;
    meter *memory = new_meter();
    memory->most_bytes = 32 << 20;
    reader *disk = new_reader();
    if (zero) {
        disk->name = "";
        disk->bytes = zero + 1;
        disk->size = size - length - 1;
    }
    mote_error error = {0};
    mote_effect *effect =
        kept(mote_effect_parse((const char *)bytes, length, ASSETS "/test",
                               &(mote_load_desc){ASSETS, disk->files, memory->allocator}, &error));
    assert_int_equal(disk->releases, disk->reads);
    if (effect) {
        work_out_effect(effect);
    } else {
        assert_true(error.status == MOTE_ERROR_MEMORY || (error.status && error.line > 0));
        assert_int_equal(memory->bytes, 0);
    }
    return effect;
}
