// A page's description, in TexturePacker's "JSON (Hash)" format.
#include "export/names.h"
#include "export/sheet.h"

#include <stdlib.h>

char *mote_page_path(const mote_export_job *job, size_t page, const char *extension)
{
    const char *path = job->output.path;
    int stem = (int)(mote_file_extension(path) - path);
    return page ? mote_format_name("%.*s-%zu%s", stem, path, page, extension)
                : mote_format_name("%.*s%s", stem, path, extension);
}

// Writes a path's file name as a string, and frees the path.
static void add_name(mote_text *json, char *path)
{
    if (path)
        mote_text_json_string(json, mote_file_name(path));
    json->failed |= !path;
    free(path);
}

// Engines keep one cache for the frames of all sheets, so each name starts with the sheet's.
static void add_cell_name(const mote_export_job *job, const mote_cell *cell, bool with_frame,
                          mote_text *json)
{
    char suffix[32] = "";
    int length = 0, digits = snprintf(NULL, 0, "%d", job->clip.frame_count - 1);
    if (job->clip.variant_count > 1)
        length = snprintf(suffix, sizeof suffix, "_v%d", cell->variant);
    if (with_frame)
        (void)snprintf(suffix + length, sizeof suffix - (size_t)length, "_%0*d",
                       MOTE_MIN(MOTE_MAX(digits, 4), 9), cell->frame);
    add_name(json, mote_page_path(job, 0, suffix));
}

static void add_frame(const mote_export_job *job, const mote_cell *cell, mote_text *json)
{
    const mote_clip *clip = &job->clip;
    const mote_rect *kept = &cell->kept;
    bool trimmed = kept->width < clip->width || kept->height < clip->height;
    add_cell_name(job, cell, true, json);
    mote_text_format(json,
                     ": {\"frame\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}, "
                     "\"rotated\": false, \"trimmed\": %s, "
                     "\"spriteSourceSize\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}, "
                     "\"sourceSize\": {\"w\": %d, \"h\": %d}, \"duration\": %d",
                     cell->x, cell->y, kept->width, kept->height, trimmed ? "true" : "false",
                     kept->x, kept->y, kept->width, kept->height, clip->width, clip->height,
                     mote_frame_ticks(job, cell->frame, 1000));
    // PixiJS reads "anchor"; the generic format calls it "pivot".
    for (int i = 0; i < 2; i++)
        mote_text_format(json, ", \"%s\": {\"x\": %s, \"y\": %s}", i ? "anchor" : "pivot",
                         mote_format_number(clip->pivot_x).chars,
                         mote_format_number(clip->pivot_y).chars);
    mote_text_format(json, "}");
}

static void add_animations(const mote_export_job *job, const mote_cell *cells, size_t count,
                           mote_text *json)
{
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || cells[i].variant != cells[i - 1].variant) {
            mote_text_format(json, "%s\n    ", i ? "]," : "");
            add_cell_name(job, &cells[i], false, json);
            mote_text_format(json, ": [");
        } else {
            mote_text_format(json, ", ");
        }
        add_cell_name(job, &cells[i], true, json);
    }
    mote_text_format(json, "]");
}

static void add_meta(const mote_export_job *job, const mote_page *pages, size_t page_count,
                     size_t page, mote_text *json)
{
    mote_text_format(json, "    \"app\": \"mote\",\n    \"version\": \"1.1\",\n    \"image\": ");
    add_name(json, mote_page_path(job, page, mote_file_extension(job->output.path)));
    mote_text_format(json,
                     ",\n    \"format\": \"RGBA8888\",\n    \"size\": {\"w\": %d, \"h\": %d},\n"
                     "    \"scale\": \"1\",\n    \"fps\": %s,\n    \"premultipliedAlpha\": %s",
                     pages[page].width, pages[page].height,
                     mote_format_number((float)job->clip.fps).chars,
                     job->output.premultiplied ? "true" : "false");
    mote_text_format(json, ",\n    \"variants\": %d", job->clip.variant_count);
    // Only the first page names the others, which keeps the files' size linear in their number.
    if (page > 0 || page_count == 1)
        return;
    for (size_t other = 1; other < page_count; other++) {
        mote_text_format(json, "%s", other == 1 ? ",\n    \"related_multi_packs\": [" : ", ");
        add_name(json, mote_page_path(job, other, ".json"));
    }
    mote_text_format(json, "]");
}

void mote_describe_page(const mote_export_job *job, const mote_cell *cells, const mote_page *pages,
                        size_t page_count, size_t page, mote_text *json)
{
    size_t count = pages[page].cell_count;
    cells += pages[page].first_cell;
    mote_text_format(json, "{\n  \"frames\": {");
    for (size_t i = 0; i < count; i++) {
        mote_text_format(json, "%s\n    ", i ? "," : "");
        add_frame(job, &cells[i], json);
    }
    mote_text_format(json, "\n  },\n  \"animations\": {");
    add_animations(job, cells, count, json);
    mote_text_format(json, "\n  },\n  \"meta\": {\n");
    add_meta(job, pages, page_count, page, json);
    mote_text_format(json, "\n  }\n}\n");
}
