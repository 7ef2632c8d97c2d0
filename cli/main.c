#include "cli.h"

#include <stdio.h>
#include <string.h>

#define CLI_COMMAND(name) extern const cli_command cli_##name##_command;
#define CLI_LEFT_OUT(name, packages)
#include "command_table.inc"
#undef CLI_COMMAND
#undef CLI_LEFT_OUT

static const struct {
    const char *name;
    const cli_command *command;
    const char *missing_packages;
} commands[] = {
#define CLI_COMMAND(name) {#name, &cli_##name##_command, NULL},
#define CLI_LEFT_OUT(name, packages) {#name, NULL, packages},
#include "command_table.inc"
};

static void print_help(FILE *stream)
{
    (void)fputs("mote plays particle effects, and bakes them to pictures and video.\n\n"
                "Usage: mote COMMAND [ARGUMENTS]\n\nCommands:\n",
                stream);
    for (size_t i = 0; i < CLI_COUNT_OF(commands); i++)
        (void)fprintf(stream, "  %-10s %s\n", commands[i].name,
                      commands[i].command ? commands[i].command->summary : "(not in this build)");
    (void)fputs(
        "\nAn EFFECT is a file, or the name of a preset from \"mote list\". To start:\n"
        "  mote new fire\n"
        "  mote render fire.mote.json -o fire.gif\n\n"
        "\"mote COMMAND --help\" explains a command; \"mote --version\" gives the version.\n",
        stream);
}

static int run_command(int argc, char **argv)
{
    const char *names[CLI_COUNT_OF(commands) + 2] = {"--help", "--version"};
    for (size_t i = 0; i < CLI_COUNT_OF(commands); i++) {
        names[i + 2] = commands[i].name;
        if (strcmp(argv[0], commands[i].name) != 0)
            continue;
        if (!commands[i].command)
            return cli_fail("this build has no '%s'; install %s and build again", argv[0],
                            commands[i].missing_packages);
        cli_args args = {.command = commands[i].command, .argc = argc, .argv = argv};
        return args.command->run(&args);
    }
    cli_hint hint = cli_suggest(argv[0], names, CLI_COUNT_OF(names));
    return cli_usage_error(NULL, "unknown command '%s'%s", argv[0],
                           hint.text[0] ? hint.text
                                        : "; the command comes first, as in \"mote play fire\"");
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return CLI_BAD_USAGE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        (void)puts("mote " MOTE_VERSION);
        return CLI_OK;
    }
    if (strcmp(argv[1], "help") != 0 && strcmp(argv[1], "--help") != 0 &&
        strcmp(argv[1], "-h") != 0)
        return run_command(argc - 1, argv + 1);
    if (argc > 2 && argv[2][0] != '-')
        return run_command(2, (char *[]){argv[2], "--help", NULL});
    print_help(stdout);
    return CLI_OK;
}

int main(int argc, char **argv)
{
    return cli_finish(dispatch(argc, argv));
}
