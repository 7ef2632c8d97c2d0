#include "support/host.h"
#include "targets.h"

#include <mote/import.h>

#define IMPORT_FILES MOTE_SOURCE_DIR "/tests/import/files"
#define IMAGE_MARK "\nIMAGE\n"

bool fuzz_import(const uint8_t *bytes, size_t size)
{
    size_t length = 0, mark = strlen(IMAGE_MARK);
    while (length < size && (size - length < mark || memcmp(bytes + length, IMAGE_MARK, mark) != 0))
        length++;
    meter *memory = new_meter();
    memory->most_bytes = 32 << 20;
    reader *disk = new_reader();
    if (length < size)
        *disk = (reader){disk->files, .name = "", .bytes = bytes + length + mark,
                         .size = size - length - mark};
    mote_error error = {0};
    mote_import_desc desc = {{IMPORT_FILES, disk->files, memory->allocator}};
    mote_conversion *conversion =
        mote_convert_bytes(bytes, length, IMPORT_FILES "/test", &desc, &error);
    mote_effect *effect = conversion ? kept(mote_conversion_load(conversion, &error)) : NULL;
    mote_conversion_free(conversion);
    assert_int_equal(disk->releases, disk->reads);
    if (effect) {
        work_out_effect(effect);
        return true;
    }
    assert_true(error.status != MOTE_OK && memory->bytes == 0);
    // What an importer writes is valid, unless it is too much.
    if (error.status == MOTE_ERROR_INVALID &&
        strstr(error.message, IMPORT_FILES "/test: once converted") == error.message &&
        !strstr(error.message, "must be at most"))
        fail_msg("%s", error.message);
    return false;
}
