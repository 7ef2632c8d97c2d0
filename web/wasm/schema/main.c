// Prints the JSON Schema at build time. Its help texts would weigh on every page's download.
#include <mote/inspect.h>

#include <stdio.h>

static void print(void *stream, const char *text, size_t size)
{
    (void)fwrite(text, 1, size, stream);
}

int main(void)
{
    return !mote_write_schema(print, stdout) || fflush(stdout) != 0;
}
