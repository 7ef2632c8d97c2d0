#include "cli.h"

#include <assert.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define LONGEST_LABEL 48
#define FIRST_CODE 256 // getopt's codes for long options lie above all letters

typedef struct option_list {
    cli_option items[CLI_MAX_OPTIONS];
    int count;
    bool help;
} option_list;

static const char *read_seed(const char *text, void *target)
{
    long long seed;
    if (!cli_scan_integer(&text, 0, UINT32_MAX, &seed) || *text)
        return "a whole number from 0 to 4294967295";
    *(uint32_t *)target = (uint32_t)seed;
    return NULL;
}

static const char *read_set(const char *text, void *target)
{
    cli_args *args = target;
    if (text[0] == '=' || !strchr(text, '='))
        return "NAME=VALUE";
    if (args->set_count == CLI_MAX_SETS)
        return "at most 256 params in all";
    args->sets[args->set_count++] = text;
    return NULL;
}

static const char *read_threads(const char *text, void *target)
{
    return CLI_READ_WHOLE(text, 1, CLI_MAX_THREADS, target);
}

static const char *read_backend(const char *text, void *target)
{
    bool *gpu = target;
    *gpu = strcmp(text, "gpu") == 0;
    return *gpu || strcmp(text, "cpu") == 0 ? NULL : "cpu or gpu";
}

static const char *read_folder(const char *text, void *target)
{
    struct stat status;
    *(const char **)target = text;
    return stat(text, &status) == 0 && S_ISDIR(status.st_mode) ? NULL : "a folder that exists";
}

static void add_option(option_list *list, cli_option option)
{
    assert(list->count < CLI_MAX_OPTIONS);
    list->items[list->count++] = option;
}

static void add_shared_options(option_list *list, cli_args *args)
{
    const char *threads_help =
        args->command->one_thread ? "Threads to use (1)" : "Threads to use (one for each core)";
    const struct {
        unsigned bit;
        cli_option option;
    } shared[] = {
        {CLI_SEED, {"seed", "N", "Seed of all randomness (1)", read_seed, &args->seed}},
        {CLI_SET,
         {"set", "NAME=VALUE", "Set a param, such as wind=2,0; repeatable", read_set, args}},
        {CLI_THREADS, {"threads", "N", threads_help, read_threads, &args->system.threads}},
        {CLI_BACKEND, {"backend", "cpu|gpu", "Where to simulate (cpu)", read_backend, &args->gpu}},
        {CLI_ROOT,
         {"root", "DIR", "Folder that textures must lie under", read_folder, &args->root}},
        {CLI_ROOT,
         {"texture", "IMAGE", "Image for another engine's effect", cli_read_text, &args->texture}},
    };
    for (size_t i = 0; i < CLI_COUNT_OF(shared); i++)
        if (args->command->shared_options & shared[i].bit)
            add_option(list, shared[i].option);
    add_option(list, (cli_option){"help", NULL, "Show this help", cli_read_flag, &list->help, 'h'});
}

static void list_options(option_list *list, cli_args *args, const cli_option *options)
{
    for (const cli_option *option = options; option && option->name; option++)
        add_option(list, *option);
    add_shared_options(list, args);
}

static bool read_value(const cli_option *option, const char *text, mote_error *error)
{
    const char *expected = option->read(text, option->target);
    return !expected || cli_set_error(error, MOTE_ERROR_INVALID, "--%s needs %s, not '%s'",
                                      option->name, expected, text);
}

bool cli_set_option(cli_args *args, const cli_option *options, const char *name, const char *value,
                    mote_error *error)
{
    option_list list = {0};
    list_options(&list, args, options);
    value = value ? value : "";
    for (const cli_option *option = list.items; option < list.items + list.count; option++) {
        if (strcmp(option->name, name) != 0)
            continue;
        return option->value || !*value
                   ? read_value(option, value, error)
                   : cli_set_error(error, MOTE_ERROR_INVALID, "--%s takes no value", name);
    }
    return cli_set_error(error, MOTE_ERROR_INVALID, "unknown option '--%s'", name);
}

static int format_label(const cli_option *option, char label[LONGEST_LABEL])
{
    char letter[] = {'-', option->letter, ',', '\0'};
    return snprintf(label, LONGEST_LABEL, "%3s --%s %s", option->letter ? letter : "", option->name,
                    option->value ? option->value : "");
}

static void print_help(const cli_command *command, const option_list *list)
{
    printf("%s.\n\nUsage: mote %s%s%s%s\n\nOptions:\n", command->summary, command->name,
           command->usage[0] ? " " : "", command->usage, list->count > 1 ? " [OPTIONS]" : "");
    char label[LONGEST_LABEL];
    int width = 0;
    for (int i = 0; i < list->count; i++) {
        int length = format_label(&list->items[i], label);
        width = length > width ? length : width;
    }
    for (int i = 0; i < list->count; i++) {
        format_label(&list->items[i], label);
        printf("  %-*s  %s\n", width, label, list->items[i].help);
    }
    if (command->details)
        printf("\n%s%s", command->details,
               command->details[strlen(command->details) - 1] == '\n' ? "" : "\n");
}

static const cli_option *find_option(const option_list *list, int code)
{
    for (int i = 0; i < list->count; i++)
        if (code == FIRST_CODE + i || (code && code == list->items[i].letter))
            return &list->items[i];
    return NULL;
}

static int refuse_option(const cli_args *args, const option_list *list)
{
    const cli_option *known = find_option(list, optopt);
    if (known)
        return cli_usage_error(args, known->value ? "--%s needs a value" : "--%s takes no value",
                               known->name);
    if (optopt)
        return cli_usage_error(args, "unknown option '-%c'", optopt);
    char typed[LONGEST_LABEL], spellings[CLI_MAX_OPTIONS][LONGEST_LABEL];
    const char *word = args->argv[optind - 1], *names[CLI_MAX_OPTIONS];
    (void)snprintf(typed, sizeof typed, "%.*s", (int)strcspn(word, "="), word);
    for (int i = 0; i < list->count; i++) {
        (void)snprintf(spellings[i], LONGEST_LABEL, "--%s", list->items[i].name);
        names[i] = spellings[i];
    }
    return cli_usage_error(args, "unknown option '%s'%s", typed,
                           cli_suggest(typed, names, (size_t)list->count).text);
}

static int read_options(const cli_args *args, const option_list *list)
{
    struct option long_options[CLI_MAX_OPTIONS + 1] = {0};
    char letters[2 * CLI_MAX_OPTIONS + 2] = ":", *next_letter = letters + 1;
    for (int i = 0; i < list->count; i++) {
        const cli_option *option = &list->items[i];
        long_options[i] = (struct option){
            option->name, option->value ? required_argument : no_argument, NULL, FIRST_CODE + i};
        if (option->letter)
            *next_letter++ = option->letter;
        if (option->letter && option->value)
            *next_letter++ = ':';
    }
    while (!list->help) {
        int code = getopt_long(args->argc, args->argv, letters, long_options, NULL);
        if (code == -1)
            break;
        const cli_option *option = find_option(list, code);
        if (!option)
            return refuse_option(args, list);
        mote_error error;
        if (!read_value(option, optarg, &error))
            return cli_usage_error(args, "%s", error.message);
    }
    return CLI_OK;
}

static int read_operands(cli_args *args)
{
    const cli_command *command = args->command;
    args->operands = args->argv + optind;
    args->operand_count = args->argc - optind;
    if (args->operand_count < command->min_operands)
        return cli_usage_error(args, "an argument is missing: mote %s %s", command->name,
                               command->usage);
    if (args->operand_count > command->max_operands)
        return cli_usage_error(args, "unexpected argument '%s'",
                               args->operands[command->max_operands]);
    return CLI_OK;
}

static int read_simd_cap(cli_args *args)
{
    static const struct {
        const char *name;
        mote_simd cap;
    } caps[] = {{"", MOTE_SIMD_BEST},     {"scalar", MOTE_SIMD_SCALAR},
                {"sse2", MOTE_SIMD_128},  {"neon", MOTE_SIMD_128},
                {"avx2", MOTE_SIMD_AVX2}, {"avx512", MOTE_SIMD_AVX512}};
    const char *name = getenv("MOTE_SIMD");
    for (size_t i = 0; i < CLI_COUNT_OF(caps); i++)
        if (strcmp(name ? name : "", caps[i].name) == 0) {
            args->system.simd = caps[i].cap;
            return CLI_OK;
        }
    cli_fail("MOTE_SIMD must be scalar, sse2, avx2, avx512 or neon, not '%s'", name);
    return CLI_BAD_USAGE;
}

static int count_cores(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 1 ? 1 : cores > CLI_MAX_THREADS ? CLI_MAX_THREADS : (int)cores;
}

void cli_parse(cli_args *args, const cli_option *options)
{
    args->seed = 1;
    args->system.threads = args->command->one_thread ? 1 : count_cores();
    option_list list = {0};
    list_options(&list, args, options);

    if (read_options(args, &list) != CLI_OK)
        exit(CLI_BAD_USAGE);
    if (list.help) {
        print_help(args->command, &list);
        exit(cli_finish(CLI_OK));
    }
    if (read_operands(args) != CLI_OK || read_simd_cap(args) != CLI_OK)
        exit(CLI_BAD_USAGE);
}
