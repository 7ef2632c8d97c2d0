#include "support/host.h"

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *metered_allocate(void *user, size_t size)
{
    meter *m = user;
    m->allocations++;
    bool fails = m->failing &&
                 (m->stay_failed ? m->allocations >= m->failing : m->allocations == m->failing);
    block_header *header = fails || (m->most_bytes && size > m->most_bytes - m->bytes)
                               ? NULL
                               : malloc(sizeof *header + size);
    m->refusals += !header;
    if (!header)
        return NULL;
    header->size = size;
    m->bytes += size;
    m->peak_bytes = MOTE_MAX(m->peak_bytes, m->bytes);
    return header + 1;
}

static void metered_release(void *user, void *block)
{
    block_header *header = (block_header *)block - 1;
    ((meter *)user)->bytes -= header->size;
    free(header);
}

meter *new_meter(void)
{
    meter *m = scratch(sizeof *m);
    m->allocator = (mote_allocator){metered_allocate, metered_release, m};
    return m;
}

static const void *read_for_mote(void *user, const char *path, size_t *size)
{
    reader *r = user;
    r->last_path = text("%s", path);
    size_t length = strlen(path);
    if (r->name && length >= strlen(r->name) &&
        strcmp(path + length - strlen(r->name), r->name) == 0) {
        r->reads++;
        *size = r->size;
        // A copy of the exact size, so that a sanitizer sees any reading past its end.
        return memcpy(scratch(r->size), r->bytes, r->size);
    }
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    (void)fclose(file);
    r->reads++;
    return read_file(path, size);
}

static void release_for_mote(void *user, const void *bytes)
{
    (void)bytes;
    ((reader *)user)->releases++;
}

reader *new_reader(void)
{
    reader *r = scratch(sizeof *r);
    r->files = (mote_files){read_for_mote, release_for_mote, r};
    return r;
}

void cast_at_floor(void *user, const mote_ray *rays, mote_ray_hit *hits, size_t count)
{
    if (user)
        ++*(int *)user;
    for (size_t i = 0; i < count; i++) {
        mote_vec3 from = rays[i].from, path = vec3_sub(rays[i].to, from);
        if (from.y >= 0 && rays[i].to.y < 0)
            hits[i] =
                (mote_ray_hit){true, vec3_add(from, vec3_scale(path, -from.y / path.y)), {0, 1, 0}};
    }
}
