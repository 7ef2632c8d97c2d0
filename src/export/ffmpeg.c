#include "export/ffmpeg.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define POLL_MILLISECONDS 50
#define OTHER_FORMATS "or choose png, apng, gif, webp or exr, which do without it"

extern char **environ;

// In a process group of its own, so that Ctrl-C reaches us alone and we clean up in order.
static int spawn(pid_t *process, const char *const *arguments, int socket)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int failure = 0;
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO && !failure; stream++)
        failure = posix_spawn_file_actions_adddup2(&actions, socket, stream);
    if (!failure)
        failure = posix_spawnp(process, arguments[0], &actions, &attributes,
                               (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

bool mote_ffmpeg_start(mote_ffmpeg *ffmpeg, const mote_export_job *job,
                       const char *const *arguments, mote_error *error)
{
    // Unlike a pipe, a socket can be written without raising SIGPIPE in the host.
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return mote_fail(error, MOTE_ERROR_IO, "cannot start ffmpeg: %s", strerror(errno));
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    pid_t process = 0;
    int failure = spawn(&process, arguments, ends[1]);
    close(ends[1]);
    if (failure) {
        close(ends[0]);
        return mote_fail(
            error, MOTE_ERROR_UNSUPPORTED,
            "%s needs ffmpeg, which %s%s; install it (on Debian: apt install ffmpeg), " OTHER_FORMATS,
            job->format->name, failure == ENOENT ? "is not on the PATH" : "cannot run: ",
            failure == ENOENT ? "" : strerror(failure));
    }
    *ffmpeg = (mote_ffmpeg){process, ends[0]};
    return true;
}

// Keeps the start of what ffmpeg says, where the cause is, as one line. False at the end.
static bool listen_to(mote_ffmpeg *ffmpeg)
{
    char text[4096];
    ssize_t size = read(ffmpeg->socket, text, sizeof text);
    for (ssize_t i = 0; i < size && ffmpeg->said_size < sizeof ffmpeg->said - 1; i++)
        ffmpeg->said[ffmpeg->said_size++] = (char)((uint8_t)text[i] < ' ' ? ' ' : text[i]);
    return size > 0 || (size < 0 && (errno == EAGAIN || errno == EINTR));
}

static int reap(mote_ffmpeg *ffmpeg)
{
    int status = 0;
    close(ffmpeg->socket);
    while (waitpid(ffmpeg->process, &status, 0) < 0 && errno == EINTR)
        continue;
    ffmpeg->process = 0;
    return status;
}

static bool fail_with_cause(mote_ffmpeg *ffmpeg, int status, mote_error *error)
{
    while (ffmpeg->said_size && ffmpeg->said[ffmpeg->said_size - 1] == ' ')
        ffmpeg->said[--ffmpeg->said_size] = '\0';
    const char *cause = ffmpeg->said_size     ? ffmpeg->said
                        : WIFSIGNALED(status) ? strsignal(WTERMSIG(status))
                                              : "it gave no reason";
    return mote_fail(error, MOTE_ERROR_IO,
                     "ffmpeg failed (%s); check the free space and that ffmpeg has libx264, libvpx "
                     "and prores_ks, " OTHER_FORMATS,
                     cause);
}

static bool wait_for_exit(mote_ffmpeg *ffmpeg, mote_export_job *job, int *status, mote_error *error)
{
    shutdown(ffmpeg->socket, SHUT_WR);
    while (listen_to(ffmpeg)) {
        if (!mote_job_goes_on(job, error))
            return false;
        poll(&(struct pollfd){ffmpeg->socket, POLLIN}, 1, POLL_MILLISECONDS);
    }
    *status = reap(ffmpeg);
    return true;
}

bool mote_ffmpeg_feed(mote_ffmpeg *ffmpeg, mote_export_job *job, const uint8_t *bytes, size_t size,
                      mote_error *error)
{
    while (size) {
        ssize_t sent = send(ffmpeg->socket, bytes, size, MSG_NOSIGNAL);
        int status;
        if (sent >= 0) {
            bytes += sent;
            size -= (size_t)sent;
        } else if ((errno != EAGAIN && errno != EINTR) || !listen_to(ffmpeg)) {
            return wait_for_exit(ffmpeg, job, &status, error) &&
                   fail_with_cause(ffmpeg, status, error);
        } else if (mote_job_goes_on(job, error)) {
            poll(&(struct pollfd){ffmpeg->socket, POLLIN | POLLOUT}, 1, POLL_MILLISECONDS);
        } else {
            return false;
        }
    }
    return true;
}

bool mote_ffmpeg_finish(mote_ffmpeg *ffmpeg, mote_export_job *job, mote_error *error)
{
    int status;
    if (!wait_for_exit(ffmpeg, job, &status, error))
        return false;
    bool wrote = !job->file.temporary || lseek(fileno(job->file.file), 0, SEEK_END) > 0;
    return (status == 0 && wrote) || fail_with_cause(ffmpeg, status, error);
}

void mote_ffmpeg_kill(mote_ffmpeg *ffmpeg)
{
    if (!ffmpeg->process)
        return;
    kill(-ffmpeg->process, SIGKILL);
    reap(ffmpeg);
}
