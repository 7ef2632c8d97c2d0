#include "cli.h"

#include <mote/inspect.h>

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define LONGEST_MESSAGE 2048

static void print_line(const char *prefix, const char *format, va_list arguments)
{
    char line[LONGEST_MESSAGE];
    (void)vsnprintf(line, sizeof line, format, arguments);
    cli_make_printable(line);
    cli_progress_clear();
    (void)fprintf(stderr, "%s%s\n", prefix, line);
}

void cli_make_printable(char *text)
{
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || *text == '\x7f')
            *text = ' ';
}

int cli_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("mote: ", format, arguments);
    va_end(arguments);
    return CLI_FAILED;
}

int cli_report(const mote_error *error)
{
    // A line that starts with file:line:column is a link in editors and build logs.
    if (error->line)
        cli_note("%s", error->message);
    else
        cli_fail("%s", error->message);
    return CLI_FAILED;
}

int cli_usage_error(const cli_args *args, const char *format, ...)
{
    char cause[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    cli_fail("%s (see \"mote %s%s--help\")", cause, args ? args->command->name : "",
             args ? " " : "");
    return CLI_BAD_USAGE;
}

void cli_warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("mote: warning: ", format, arguments);
    va_end(arguments);
}

void cli_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("", format, arguments);
    va_end(arguments);
}

void cli_warn_if_over_budget(mote_stats stats)
{
    if (stats.over_budget)
        cli_warn("particles are missing: the effect wants more than the %d that a world holds",
                 MOTE_DEFAULT_MAX_PARTICLES);
}

void cli_write(void *stream, const char *text, size_t size)
{
    (void)fwrite(text, 1, size, stream);
}

int cli_finish(int status)
{
    cli_progress_clear();
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == CLI_OK)
        return cli_fail("cannot write to standard output: %s", strerror(errno));
    return status;
}

bool cli_set_error(mote_error *error, mote_status status, const char *format, ...)
{
    mote_error fresh = {.status = status}; // the arguments may quote the old message
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *error = fresh;
    return false;
}

cli_hint cli_hint_at(const char *name)
{
    cli_hint hint = {""};
    if (name)
        (void)snprintf(hint.text, sizeof hint.text, "; did you mean '%s'?", name);
    return hint;
}

cli_hint cli_suggest(const char *typed, const char *const *names, size_t count)
{
    return cli_hint_at(mote_nearest_name(typed, names, count));
}
