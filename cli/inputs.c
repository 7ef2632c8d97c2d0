#include "inputs.h"

#include "cli.h"

#include <stdlib.h>
#include <sys/stat.h>

struct cli_input {
    struct cli_input *earlier;
    dev_t device;
    ino_t inode;
};

void cli_add_input(void *inputs, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return;
    cli_inputs *list = inputs;
    struct cli_input *input = malloc(sizeof *input);
    if (!input)
        exit(cli_fail("out of memory"));
    *input = (struct cli_input){list->newest, status.st_dev, status.st_ino};
    list->newest = input;
}

bool cli_spare_inputs(void *inputs, const char *path, mote_error *error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return true;
    const cli_inputs *list = inputs;
    for (const struct cli_input *input = list->newest; input; input = input->earlier)
        if (input->device == status.st_dev && input->inode == status.st_ino)
            return cli_set_error(error, MOTE_ERROR_IO,
                                 "%.400s is one of the effect's own files; choose another output",
                                 path);
    return true;
}

void cli_forget_inputs(cli_inputs *inputs)
{
    while (inputs->newest) {
        struct cli_input *earlier = inputs->newest->earlier;
        free(inputs->newest);
        inputs->newest = earlier;
    }
}
