#include "base/text.h"
#include "targets.h"

static const char *const keys[] = {"update", "birth",    "life", "rate",
                                   "color",  "velocity", "size", "duration"};

bool fuzz_script(const uint8_t *bytes, size_t size)
{
    if (!size)
        return false;
    mote_text quoted = {0};
    mote_text_json_string(&quoted, text("%.*s", (int)size - 1, (const char *)bytes + 1));
    const char *file = text(
        json("{'mote': 1, 'params': {'p': 2, 'q': [1, 2, 3]}, 'emitters': ["
             "{" BURST(2) "'speed': 1, 'events': [{'on': 'timer', 'every': 0.05, 'emit': 'c'}]},"
                          "{'name': 'c', " BURST(
                              9) "'loop': true, 'attributes': {'a': 'random()', 'v': [0, 1]},"
                                 " 'forces': [{'type': 'gravity'}], '%%s': %%s}]}"),
        keys[bytes[0] % MOTE_COUNT_OF(keys)], quoted.chars.items);
    mote_text_release(&quoted);
    return fuzz_effect((const uint8_t *)file, strlen(file));
}
