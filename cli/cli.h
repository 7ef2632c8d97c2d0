// What every command shares: its description, option parsing, messages and progress.
//
// A command is a file NAME.c that defines `const cli_command cli_NAME_command`, and a call of
// mote_add_command in CMakeLists.txt or NAME.cmake.
#ifndef MOTE_CLI_CLI_H
#define MOTE_CLI_CLI_H

#include <mote/mote.h>

#define CLI_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#define CLI_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { CLI_OK, CLI_FAILED, CLI_BAD_USAGE }; // exit statuses

// ---- Commands -----------------------------------------------------------------------------------

// The shared options that a command takes.
enum {
    CLI_ROOT = 1, // and --texture
    CLI_SEED = 2,
    CLI_SET = 4,
    CLI_THREADS = 8,
    CLI_BACKEND = 16,
    CLI_PLAYS = CLI_ROOT | CLI_SEED | CLI_SET | CLI_THREADS | CLI_BACKEND,
};

#define CLI_MAX_OPTIONS 48
#define CLI_MAX_SETS 256
#define CLI_MAX_THREADS 256

typedef struct cli_command cli_command;

// All but the first three fields are filled in by cli_parse.
typedef struct cli_args {
    const cli_command *command;
    int argc;
    char **argv;

    char **operands;
    int operand_count;
    const char *root, *texture;
    uint32_t seed;
    const char *sets[CLI_MAX_SETS]; // each "name=value"
    int set_count;
    mote_system system; // --threads (default: one for each core) and MOTE_SIMD
    bool gpu;
    mote_backend *backend; // for `gpu`, once the command has a context
} cli_args;

struct cli_command {
    const char *name;
    const char *usage;   // what follows the name: "EFFECT -o OUT"
    const char *summary; // one line without a full stop
    const char *details; // paragraphs and examples for --help; may be NULL
    int min_operands, max_operands;
    unsigned shared_options;
    bool one_thread;            // by default
    int (*run)(cli_args *args); // calls cli_parse first; returns the exit status
};

// ---- Options ------------------------------------------------------------------------------------

// Stores an option's text in `target`. Returns NULL, or what was expected: "a number above 0".
typedef const char *cli_reader(const char *text, void *target);

typedef struct cli_option {
    const char *name;  // without dashes; NULL ends a list
    const char *value; // its name in the help; NULL for a flag
    const char *help;
    cli_reader *read;
    void *target;
    char letter; // optional short form
} cli_option;

// Exits after --help or bad usage. `options` may be NULL.
void cli_parse(cli_args *args, const cli_option *options);
// Reads one of those options, or a shared one, from elsewhere. `value` is NULL or empty for a flag.
bool cli_set_option(cli_args *args, const cli_option *options, const char *name, const char *value,
                    mote_error *error);

cli_reader cli_read_flag;     // bool
cli_reader cli_read_text;     // const char *
cli_reader cli_read_count;    // int, from 1
cli_reader cli_read_time;     // double, from 0
cli_reader cli_read_positive; // double, above 0
cli_reader cli_read_size;     // cli_size, from "WxH"

typedef struct cli_size {
    int width, height;
} cli_size;

// For readers of your own. Each reads one decimal at `*text` and moves past it.
bool cli_scan_number(const char **text, double *number); // finite; "1/60" is a number too
bool cli_scan_integer(const char **text, long long min, long long max, long long *integer);

bool cli_read_whole(const char *text, int min, int max, int *whole); // all of the text

#define CLI_QUOTE_(number) #number
#define CLI_QUOTE(number) CLI_QUOTE_(number)

// The result of a reader of an int. It quotes the bounds, so they must expand to digits.
#define CLI_READ_WHOLE(text, min, max, target) \
    (cli_read_whole(text, min, max, target) \
         ? NULL \
         : "a whole number from " CLI_QUOTE(min) " to " CLI_QUOTE(max))

// ---- Messages -----------------------------------------------------------------------------------

// One line on standard error. The first three return the exit status: `return cli_fail(...)`.
CLI_PRINTF(1) int cli_fail(const char *format, ...);
int cli_report(const mote_error *error);
CLI_PRINTF(2) int cli_usage_error(const cli_args *args, const char *format, ...);
CLI_PRINTF(1) void cli_warn(const char *format, ...);
CLI_PRINTF(1) void cli_note(const char *format, ...);

// Warns if the world's budget has cost any particles, since the result is then not the effect's.
void cli_warn_if_over_budget(mote_stats stats);

// A mote_write for a FILE.
void cli_write(void *stream, const char *text, size_t size);

// Flushes standard output, and returns `status`, or CLI_FAILED if that could not be written.
int cli_finish(int status);

// Blanks control characters, so that text from a file cannot break a line or steer a terminal.
void cli_make_printable(char *text);

// Fills `error` and returns false.
CLI_PRINTF(3) bool cli_set_error(mote_error *error, mote_status status, const char *format, ...);

// "; did you mean 'NAME'?", or "" when no name is near.
typedef struct cli_hint {
    char text[320];
} cli_hint;
cli_hint cli_hint_at(const char *name);
cli_hint cli_suggest(const char *typed, const char *const *names, size_t count);

// ---- Progress -----------------------------------------------------------------------------------

// Shows a bar on standard error, if that is a terminal, until `done` reaches `total` or a message
// is printed. Cheap enough to call for every frame.
void cli_progress(const char *label, double done, double total);
void cli_progress_clear(void);

double cli_now(void); // seconds on a clock that never jumps

#endif
