#include "render_request.h"

#include <math.h>

#define NOT_GIVEN (-1)
#define PIXEL_ART_COLORS 16
#define PACKED_PADDING 2
#define PACKED_BLEED 1

static const char *read_supersample(const char *text, void *target)
{
    return CLI_READ_WHOLE(text, 1, MOTE_MAX_SUPERSAMPLE, target);
}

static const char *read_quality(const char *text, void *target)
{
    return CLI_READ_WHOLE(text, 1, 100, target);
}

static const char *read_gap(const char *text, void *target)
{
    return CLI_READ_WHOLE(text, 0, MOTE_MAX_SHEET_GAP, target);
}

static const char *read_side(const char *text, void *target)
{
    return CLI_READ_WHOLE(text, 1, MOTE_MAX_IMAGE_SIDE, target);
}

static const char *read_variants(const char *text, void *target)
{
    return CLI_READ_WHOLE(text, 1, MOTE_MAX_VARIANTS, target);
}

render_options render_start_request(render_request *request)
{
    *request = (render_request){.bake.output.sheet = {.padding = NOT_GIVEN, .bleed = NOT_GIVEN},
                                .at = NOT_GIVEN,
                                .start = NOT_GIVEN,
                                .background.a = NOT_GIVEN,
                                .pivot = {NAN}};
    mote_bake_desc *bake = &request->bake;
    mote_output_desc *output = &bake->output;
    mote_sheet_desc *sheet = &output->sheet;
    return (render_options){{
        {"output", "OUT", "Where to write; see below", cli_read_text, &output->path, 'o'},
        {"size", "WxH", "Of a frame (the scene's)", cli_read_size, &request->size},
        {"at", "T", "One still, T seconds after the effect begins", cli_read_time, &request->at},
        {"duration", "S", "Seconds to show (the scene's, or all of a one-shot)", cli_read_positive,
         &bake->duration},
        {"start", "T", "Time of the first frame (0, or once warmed up)", cli_read_time,
         &request->start},
        {"fps", "N", "Frames a second (30)", cli_read_positive, &bake->fps},
        {"loop", NULL, "Make the effect repeat with no seam", cli_read_flag, &bake->loop},
        {"background", "COLOR", "A colour or \"transparent\" (the scene's)", render_read_color,
         &request->background},
        {"premultiplied", NULL, "Premultiplied alpha, which keeps added light exact", cli_read_flag,
         &output->premultiplied},
        {"supersample", "N", "N x N samples a pixel (1)", read_supersample, &bake->supersample},
        {"depth", "BITS", "8 or 16 a channel for PNG and -; 16 or 32 for EXR", cli_read_count,
         &output->depth},
        {"quality", "1-100", "Of WebP, MP4 and WebM (90); WebP is lossless at 100", read_quality,
         &output->quality},
        {"pixel-art", NULL, "16 colours, and solid or clear pixels", cli_read_flag,
         &request->pixel_art},
        {"palette", "COLORS", "Pixel art with N colours, a list, or a file of them", cli_read_text,
         &request->palette},
        {"dither", "ordered|none", "Of a palette (ordered for GIF, none for pixel art)",
         render_read_dither, &output->dither},
        {"frames", "A:B", "Only frames A to B-1, counted from 0", render_read_range, output},
        {"skip-existing", NULL, "Keep the finished frames of a sequence", cli_read_flag,
         &output->skip_existing},
        {"sheet", NULL, "A sprite sheet, with TexturePacker JSON beside it", cli_read_flag,
         &sheet->enabled},
        {"pack", NULL, "Sheet: trim the frames and pack them", cli_read_flag, &sheet->packed},
        {"columns", "N", "Sheet: of the grid (about square)", read_side, &sheet->columns},
        {"padding", "PIXELS", "Sheet: between frames (0; packed 2)", read_gap, &sheet->padding},
        {"bleed", "PIXELS", "Sheet: spread colour past edges (0; packed 1)", read_gap,
         &sheet->bleed},
        {"max-size", "PIXELS", "Sheet: a page's longest side (8192)", read_side, &sheet->max_side},
        {"pivot", "X,Y", "Sheet: 0,0 is the top left, 1,1 the bottom right (the origin)",
         render_read_pivot, request->pivot},
        {"variants", "N", "Sheet: takes with N seeds (1)", read_variants, &bake->variant_count},
    }};
}

// Any option of a sheet asks for one.
static void settle_sheet(render_request *request)
{
    mote_bake_desc *bake = &request->bake;
    mote_sheet_desc *sheet = &bake->output.sheet;
    bake->pivot = isnan(request->pivot[0]) ? NULL : request->pivot;
    sheet->enabled |= sheet->packed || sheet->columns || sheet->max_side || bake->pivot ||
                      bake->variant_count || sheet->padding != NOT_GIVEN ||
                      sheet->bleed != NOT_GIVEN;
    if (sheet->padding == NOT_GIVEN)
        sheet->padding = sheet->packed ? PACKED_PADDING : 0;
    if (sheet->bleed == NOT_GIVEN)
        sheet->bleed = sheet->packed ? PACKED_BLEED : 0;
}

bool render_settle(render_request *request, mote_error *error)
{
    mote_bake_desc *bake = &request->bake;
    if (!bake->output.path)
        return cli_set_error(error, MOTE_ERROR_INVALID, "name the output, as in -o out.gif");
    bake->still = request->at != NOT_GIVEN;
    if (bake->still && (request->start != NOT_GIVEN || bake->duration > 0 || bake->loop))
        return cli_set_error(error, MOTE_ERROR_INVALID,
                             "--at is one still; an animation begins at --start");
    bake->has_start = bake->still || request->start != NOT_GIVEN;
    bake->start = fmax(fmax(request->at, request->start), 0);
    bake->background = request->background.a == NOT_GIVEN ? NULL : &request->background;
    bake->output.palette.color_count = request->pixel_art ? PIXEL_ART_COLORS : 0;
    settle_sheet(request);
    return true;
}

bool render_bake(render_request *request, const cli_args *args, const cli_source *source,
                 mote_export_result *result, mote_error *error)
{
    mote_bake_desc *bake = &request->bake;
    if (request->palette &&
        !render_read_palette(request->palette, request->colors, &bake->output.palette, error))
        return false;
    bake->stage = cli_stage_desc(args, source);
    bake->stage.width = request->size.width;
    bake->stage.height = request->size.height;
    return mote_bake(source->effect, bake, result, error);
}
