#include "export/draft.h"

#include "base/error.h"
#include "base/hash.h"
#include "export/names.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool mote_fail_writing(mote_error *error, const char *path)
{
    return mote_fail(error, MOTE_ERROR_IO, "cannot write %.400s: %s", path, strerror(errno));
}

// The name is short whatever the destination's, and matches no pattern that finds frames.
static int create_temporary(mote_draft *draft)
{
    const char *name = mote_file_name(draft->path);
    unsigned hash = (unsigned)mote_hash_bytes(MOTE_HASH_START, name, strlen(name));
    for (int attempt = 0;; attempt++) {
        char *temporary = mote_format_name("%.*s.mote-%08x-%d.tmp", (int)(name - draft->path),
                                           draft->path, hash, attempt);
        if (!temporary)
            return -1;
        int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0) {
            draft->temporary = temporary;
            return descriptor;
        }
        free(temporary);
        if (errno != EEXIST)
            return -1;
    }
}

static int open_descriptor(mote_draft *draft, const char *path)
{
    struct stat older;
    bool exists = stat(path, &older) == 0;
    if (!exists && errno != ENOENT)
        return -1;
    draft->replaces = exists && S_ISREG(older.st_mode);
    draft->path = draft->replaces ? realpath(path, NULL) : strdup(path);
    if (!draft->path || (exists && access(path, W_OK) != 0))
        return -1;
    if (exists && !draft->replaces)
        return open(path, O_WRONLY | O_CLOEXEC);
    int descriptor = create_temporary(draft);
    // Some file systems have no permissions to keep.
    if (descriptor >= 0 && exists)
        (void)fchmod(descriptor, older.st_mode & 0777);
    return descriptor;
}

bool mote_draft_open(mote_draft *draft, const char *path, mote_error *error)
{
    int descriptor = open_descriptor(draft, path);
    if (descriptor < 0)
        return mote_fail_writing(error, path);
    draft->file = fdopen(descriptor, "wb");
    if (!draft->file)
        close(descriptor);
    return draft->file || mote_fail_memory(error);
}

bool mote_draft_write(mote_draft *draft, const void *bytes, size_t size, mote_error *error)
{
    return !size || fwrite(bytes, 1, size, draft->file) == size ||
           mote_fail_writing(error, draft->path);
}

bool mote_draft_close(mote_draft *draft, mote_error *error)
{
    // The new bytes must be on the disk before the old ones leave it.
    if (fflush(draft->file) != 0 || (draft->replaces && fsync(fileno(draft->file)) != 0))
        return mote_fail_writing(error, draft->path);
    bool closed = fclose(draft->file) == 0;
    draft->file = NULL;
    return closed || mote_fail_writing(error, draft->path);
}

bool mote_draft_commit(mote_draft *draft, mote_error *error)
{
    if (draft->temporary && rename(draft->temporary, draft->path) != 0)
        return mote_fail_writing(error, draft->path);
    free(draft->temporary);
    draft->temporary = NULL;
    return true;
}

void mote_draft_release(mote_draft *draft)
{
    if (draft->file)
        (void)fclose(draft->file);
    if (draft->temporary)
        unlink(draft->temporary);
    free(draft->temporary);
    free(draft->path);
    *draft = (mote_draft){0};
}

bool mote_save_file(const char *path, const void *bytes, size_t size, mote_error *error)
{
    mote_draft draft = {0};
    bool saved = mote_draft_open(&draft, path, error) &&
                 mote_draft_write(&draft, bytes, size, error) && mote_draft_close(&draft, error) &&
                 mote_draft_commit(&draft, error);
    mote_draft_release(&draft);
    return saved;
}
