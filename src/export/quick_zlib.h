// A zlib stream for filtered pictures of particles, which are empty space and soft gradients: runs
// of zeros and one Huffman code. A search for matches costs most of the time and finds little more.
#ifndef MOTE_EXPORT_QUICK_ZLIB_H
#define MOTE_EXPORT_QUICK_ZLIB_H

#include "export/bytes.h"

void mote_add_quick_zlib(mote_bytes *out, const uint8_t *data, size_t size);

#endif
