// The files that an effect was loaded from, so that no output replaces one of them.
#ifndef MOTE_CLI_INPUTS_H
#define MOTE_CLI_INPUTS_H

#include <mote/mote.h>

typedef struct cli_inputs {
    struct cli_input *newest;
} cli_inputs;

void cli_add_input(void *inputs, const char *path);                       // for mote_files.was_read
bool cli_spare_inputs(void *inputs, const char *path, mote_error *error); // a mote_approval
void cli_forget_inputs(cli_inputs *inputs);

#endif
