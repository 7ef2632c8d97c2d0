#include "targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    TARGET(bytes, size);
    release_all();
    return 0;
}
