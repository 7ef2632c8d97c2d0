#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700 // NOLINT: realpath
#endif

#include "effect/assets.h"

#include "base/error.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __wasm__

static bool read_from_disk(const mote_allocator *allocator, const char *path, size_t limit,
                           mote_file *file, mote_error *error)
{
    (void)allocator, (void)limit, (void)file;
    return mote_fail(error, MOTE_ERROR_IO, "cannot read %s: there is no file reader", path);
}

static char *real_path(const char *path)
{
    (void)path;
    return NULL;
}

#else

#include <sys/stat.h>

static bool read_stream(const mote_allocator *allocator, FILE *stream, size_t limit,
                        mote_file *file)
{
    MOTE_ARRAY(char) bytes = {0};
    bool room = true;
    while (room && bytes.count == bytes.capacity && bytes.count <= limit) {
        room = MOTE_RESERVE(allocator, bytes, bytes.count + 16384);
        if (room)
            bytes.count +=
                fread(bytes.items + bytes.count, 1, bytes.capacity - bytes.count, stream);
    }
    *file = (mote_file){bytes.items, bytes.count};
    return room;
}

static bool read_from_disk(const mote_allocator *allocator, const char *path, size_t limit,
                           mote_file *file, mote_error *error)
{
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return mote_fail(error, MOTE_ERROR_IO, "cannot read %s: %s", path, strerror(errno));
    bool read = read_stream(allocator, stream, limit, file) || mote_fail_memory(error);
    if (read && ferror(stream))
        read = mote_fail(error, MOTE_ERROR_IO, "cannot read %s: %s", path, strerror(errno));
    (void)fclose(stream);
    return read;
}

// With links followed, in memory from malloc. NULL if there is no such file.
static char *real_path(const char *path)
{
#ifdef _WIN32
    char *real = _fullpath(NULL, path, 0);
    for (char *at = real; at && (at = strchr(at, '\\'));)
        *at = '/';
    return real;
#else
    return realpath(path, NULL);
#endif
}

#endif

bool mote_file_read(const mote_load_desc *desc, const char *path, size_t limit, mote_file *file,
                    mote_error *error)
{
    *file = (mote_file){0};
    bool read;
    if (desc->files.read) {
        file->bytes = desc->files.read(desc->files.user, path, &file->size);
        read = file->bytes || mote_fail(error, MOTE_ERROR_IO, "cannot read %s", path);
    } else {
        read = read_from_disk(&desc->allocator, path, limit, file, error);
    }
    if (read && file->size > limit)
        read = mote_fail(error, MOTE_ERROR_LIMIT, "%s is larger than %d MiB", path,
                         (int)(limit >> 20));
    if (!read)
        mote_file_release(desc, file);
    else if (desc->files.was_read)
        desc->files.was_read(desc->files.user, path);
    return read;
}

void mote_file_release(const mote_load_desc *desc, mote_file *file)
{
    if (!desc->files.read)
        mote_free(&desc->allocator, (void *)file->bytes);
    else if (desc->files.release && file->bytes)
        desc->files.release(desc->files.user, file->bytes);
    *file = (mote_file){0};
}

static bool is_absolute(const char *path)
{
    return path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
}

// Appends the parts of `more`, dropping "." and resolving "..". Either slash separates parts.
static bool append_parts(mote_path *path, const char *more, size_t more_length)
{
    char *chars = path->chars;
    if (!chars[0] && more_length && strchr("/\\", more[0]))
        chars[0] = '/';
    for (const char *part = more; part < more + more_length;) {
        size_t length = strcspn(part, "/\\"), used = strlen(chars);
        char *slash = strrchr(chars, '/'), *last = slash ? slash + 1 : chars;
        if (length == 2 && strncmp(part, "..", 2) == 0 && *last && strcmp(last, "..") != 0) {
            char *cut = slash && slash != chars ? slash : last;
            memset(cut, 0, strlen(cut));
        } else if (length > 1 || (length == 1 && part[0] != '.')) {
            if (used + length + 2 > sizeof path->chars)
                return false;
            if (*last)
                chars[used++] = '/';
            memcpy(chars + used, part, length);
        }
        part += length + 1;
    }
    return true;
}

static bool folder_of(const char *file, mote_path *folder)
{
    size_t length = strlen(file);
    while (length && !strchr("/\\", file[length - 1]))
        length--;
    *folder = (mote_path){0};
    return append_parts(folder, file, length);
}

// Both are normalised; the empty root is the working directory.
static bool lies_under(const char *path, const char *root)
{
    size_t length = strlen(root);
    if (strncmp(path, root, length) != 0 || is_absolute(path) != is_absolute(root))
        return false;
    const char *rest = path + length;
    if (length && root[length - 1] != '/' && *rest && *rest++ != '/')
        return false;
    return strcmp(rest, "..") != 0 && strncmp(rest, "../", 3) != 0;
}

// The host's reader has no links or working directory that we know of, so names decide.
static bool named_under_root(const char *root, const mote_path *home, const mote_path *path)
{
    mote_path normal = {0};
    if (root)
        return append_parts(&normal, root, strlen(root)) && lies_under(path->chars, normal.chars);
    return lies_under(path->chars, lies_under(home->chars, "") ? "" : home->chars);
}

static bool really_under_root(const char *root, const mote_path *home, const mote_path *path)
{
    char *real_root = real_path(root ? root : ".");
    char *real_home = real_path(home->chars[0] ? home->chars : ".");
    char *real = real_path(path->chars);
    const char *limit = root || (real_root && real_home && lies_under(real_home, real_root))
                            ? real_root
                            : real_home;
    bool under = limit && real && lies_under(real, limit);
    // A missing file inside the root is reported as missing; outside, it is not even probed for.
    if (limit && real_home && !real) {
        mote_path expected = {0};
        char *here = real_path(".");
        under = here && (is_absolute(path->chars) || append_parts(&expected, here, strlen(here))) &&
                append_parts(&expected, path->chars, strlen(path->chars)) &&
                (lies_under(expected.chars, limit) || lies_under(path->chars, home->chars));
        free(here);
    }
    free(real_root);
    free(real_home);
    free(real);
    return under;
}

static bool is_special_file(const char *path)
{
#if defined(__wasm__) || defined(_WIN32)
    (void)path;
    return false;
#else
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
#endif
}

bool mote_asset_path(const mote_load_desc *desc, const char *effect, const char *from,
                     const char *name, mote_path *path, mote_error *error)
{
    if (is_absolute(name))
        return mote_fail(error, MOTE_ERROR_INVALID,
                         "'%s' is absolute; give a path from the effect's folder", name);
    mote_path home;
    if (!folder_of(effect, &home) || !folder_of(from, path) ||
        !append_parts(path, name, strlen(name)))
        return mote_fail(error, MOTE_ERROR_LIMIT, "the path is longer than %d bytes",
                         MOTE_MAX_PATH - 2);
    if (!(desc->files.read ? named_under_root : really_under_root)(desc->root, &home, path))
        return mote_fail(error, MOTE_ERROR_INVALID,
                         "'%s' lies outside the asset root; move it, or set another root", name);
    // Opening a pipe would wait for ever.
    if (!desc->files.read && is_special_file(path->chars))
        return mote_fail(error, MOTE_ERROR_IO, "cannot read %s: it is not a plain file",
                         path->chars);
    return true;
}
