// Fields of comma-separated values. Each writes at `out` and returns the end, with no zero after.
#ifndef MOTE_CLI_CSV_H
#define MOTE_CLI_CSV_H

#include <stddef.h>
#include <stdint.h>

#define CSV_LONGEST_NUMBER 20

char *csv_integer(char *out, uint32_t integer);
char *csv_float(char *out, float number); // few digits that read back as the same float

// Needs room for 2 * strlen(text) + 3. What a spreadsheet would run as a formula gets an
// apostrophe.
char *csv_text(char *out, const char *text);

#endif
