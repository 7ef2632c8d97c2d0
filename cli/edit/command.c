#include "edit/browser.h"
#include "edit/session.h"
#include "source.h"

#include <errno.h>
#include <libgen.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

// Browsers keep drafts by port, so the same one is tried first. It spells "mote" on a phone.
#define USUAL_PORT 6683
#define ANY_PORT 0
#define WAKE_MILLISECONDS 100

static edit_session session = {.exporting = PTHREAD_MUTEX_INITIALIZER,
                               .files = PTHREAD_MUTEX_INITIALIZER};

// The file need not exist if it is named as an effect, but its folder must.
static int locate_file(const char *name, char real[PATH_MAX])
{
    struct stat status;
    if (realpath(name, real))
        return stat(real, &status) == 0 && S_ISREG(status.st_mode)
                   ? CLI_OK
                   : cli_fail("%s is not a plain file", name);
    char copy[PATH_MAX], folder[PATH_MAX];
    (void)snprintf(copy, sizeof copy, "%s", name);
    if (errno != ENOENT || edit_kind_by_name(name) != EDIT_EFFECT ||
        !realpath(dirname(copy), folder))
        return cli_fail("cannot read %s: %s", name, strerror(errno));
    const char *slash = strrchr(name, '/');
    int length = snprintf(real, PATH_MAX, "%s/%s", strcmp(folder, "/") ? folder : "",
                          slash ? slash + 1 : name);
    return length < PATH_MAX ? CLI_OK : cli_fail("the path is too long");
}

// Finds the asset root, and moves there.
static int enter_root(const cli_args *args, const char *file)
{
    const char *root = args->root ? args->root : ".";
    if (!realpath(root, session.root))
        return cli_fail("cannot use %s as the asset root: %s", root, strerror(errno));
    if (file && !edit_below(file, session.root)) {
        if (args->root)
            return cli_fail("%s lies outside the asset root %s", file, session.root);
        char copy[PATH_MAX];
        (void)snprintf(copy, sizeof copy, "%s", file);
        (void)snprintf(session.root, sizeof session.root, "%s", dirname(copy));
    }
    if (chdir(session.root) != 0)
        return cli_fail("cannot use %s as the asset root: %s", session.root, strerror(errno));
    if (file) {
        (void)snprintf(session.path, sizeof session.path, "%s", edit_below(file, session.root));
        session.foreign = edit_is_foreign(session.path);
    }
    return CLI_OK;
}

// An effect with faults opens, so that they can be mended; a file of another kind does not.
static int check_named_file(const char *name)
{
    if (session.foreign || edit_kind_by_name(session.path) == EDIT_EFFECT)
        return CLI_OK;
    edit_bytes content;
    bool effect = edit_read_file(session.path, &content) && strstr(content.bytes, "\"mote\"");
    free(content.bytes);
    return effect ? CLI_OK : cli_fail("%s is not an effect", name);
}

static int open_effect(const cli_args *args)
{
    const char *name = args->operand_count ? args->operands[0] : NULL;
    if (args->texture && !realpath(args->texture, session.texture))
        return cli_fail("cannot read %s: %s", args->texture, strerror(errno));
    if (name && cli_names_a_file(name)) {
        char file[PATH_MAX];
        return locate_file(name, file) || enter_root(args, file) || check_named_file(name);
    }
    mote_error error;
    if (name && !(session.preset = cli_require_preset(name, &error)))
        return cli_report(&error);
    return enter_root(args, NULL);
}

static int make_token(void)
{
    uint8_t bytes[EDIT_TOKEN_BYTES];
    if (getentropy(bytes, sizeof bytes) != 0)
        return cli_fail("cannot get random bytes: %s", strerror(errno));
    for (size_t i = 0; i < sizeof bytes; i++)
        (void)snprintf(session.token + 2 * i, 3, "%02x", bytes[i]);
    return CLI_OK;
}

static struct mg_context *listen_on(int port)
{
    char address[32];
    (void)snprintf(address, sizeof address, "127.0.0.1:%d", port);
    const char *options[] = {"listening_ports", address, "num_threads", "16",
                             "tcp_nodelay",     "1",     NULL};
    return mg_start(&(struct mg_callbacks){.begin_request = edit_serve}, &session, options);
}

static void stop(int number)
{
    (void)number;
    session.stopping = true;
}

static const char *read_port(const char *text, void *target)
{
    long long port;
    if (!cli_scan_integer(&text, ANY_PORT, UINT16_MAX, &port) || *text)
        return "a port from 1 to 65535, or 0 for any";
    *(int *)target = (int)port;
    return NULL;
}

static int serve(int port, bool no_open)
{
    struct mg_context *server = listen_on(port < 0 ? USUAL_PORT : port);
    if (!server && port < 0)
        server = listen_on(ANY_PORT);
    if (!server)
        return cli_fail("cannot listen on 127.0.0.1:%d; choose another --port",
                        port < 0 ? USUAL_PORT : port);
    struct mg_server_port bound;
    mg_get_server_ports(server, 1, &bound);
    char address[128], page[PATH_MAX] = "";
    (void)snprintf(address, sizeof address, "http://127.0.0.1:%d/%s/", bound.port, session.token);
    (void)puts(address);
    int status = cli_finish(CLI_OK);
    if (status == CLI_OK) {
        cli_note("Editing under %s; Ctrl-C stops.", session.root);
        if (!no_open)
            edit_open_browser(address, page);
        while (!session.stopping)
            poll(NULL, 0, WAKE_MILLISECONDS);
    }
    if (page[0])
        unlink(page);
    mg_stop(server); // waits for saves, and for a cancelled export to clear up
    return status;
}

static int run(cli_args *args)
{
    bool no_open = false;
    int port = -1;
    const cli_option options[] = {
        {"no-open", NULL, "Only print the address", cli_read_flag, &no_open},
        {"port", "N", "Of 127.0.0.1 (6683, or any if that is taken)", read_port, &port},
        {0},
    };
    cli_parse(args, options);
    if (open_effect(args) != CLI_OK || make_token() != CLI_OK)
        return CLI_FAILED;
    session.args = args;
    session.exported = cJSON_CreateArray();
    if (!session.exported)
        return cli_fail("out of memory");
    const struct sigaction stopper = {.sa_handler = stop, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &stopper, NULL);
    sigaction(SIGTERM, &stopper, NULL);
    mg_init_library(0);
    int status = serve(port, no_open);
    mg_exit_library();
    cJSON_Delete(session.exported);
    return status;
}

const cli_command cli_edit_command = {
    .name = "edit",
    .usage = "[EFFECT]",
    .summary = "Shape an effect in the browser",
    .details = "Serves the editor on this machine alone, and prints its address. Saving replaces\n"
               "the file at once, so a game that watches it follows.\n\n"
               "Examples:\n"
               "  mote edit                   start from the gallery\n"
               "  mote edit fire              start from a preset\n"
               "  mote edit fx/torch.mote.json\n",
    .max_operands = 1,
    .shared_options = CLI_ROOT | CLI_THREADS,
    .run = run,
};
