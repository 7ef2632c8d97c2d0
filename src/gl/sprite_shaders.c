// Sprites: each instance is a quad, made a little larger to hold its anti-aliased edge.
#include "gl/particle_shaders.h"

// clang-format off
const char mote_gl_sprite_varyings_glsl[] = MOTE_GLSL(
    const bool HARD_SHAPE = CIRCLE || SQUARE || RING || STAR || SNOWFLAKE;
    const bool MAY_SAMPLE = TWO_PICTURES || !(SQUARE || (GLOW && !PLANES));
    const float TEXTURED = 0.0, HARD = 1.0, DISC = 2.0, SPECK = 3.0, SMOOTH = 4.0;

    VARYING vec2 place;       // from -1 to 1, with y up
    flat VARYING vec4 tint;   // premultiplied
    flat VARYING vec4 extent; // half sizes in filter widths, the filter's width, the kind
    flat VARYING vec4 detail; // frame, share of bokeh, opacity of the outline, 1 if steep
    flat VARYING mat3x4 first_levels, second_levels;
    flat VARYING vec3 first_weights, second_weights;

    bool is_crisp(float bokeh)
    {
        return sampling.z > 0.0 && bokeh == 0.0;
    }

    // Two frames, or two levels of bokeh.
    void choose_pictures(float frame, float bokeh, vec2 size, out Taps first, out Taps second)
    {
        vec2 pictures = floor(frame) + vec2(0.0, 1.0);
        pictures.y = pictures.y < flipbook.x ? pictures.y : 0.0;
        float next = TWO_PICTURES ? fract(frame) * flipbook.y : 0.0;
        if (TWO_PICTURES && bokeh > 0.0) {
            const float count = float(RASTER_BOKEH_LEVELS);
            float at = max(bokeh * count - 1.0, 0.0), lower = min(floor(at), count - 2.0);
            pictures = flipbook.x + (next > 0.5 ? pictures.y : pictures.x) * count + lower + vec2(0.0, 1.0);
            next = bokeh > 0.5 ? clamp((at - lower) * 3.0 - 1.0, 0.0, 1.0) : at - lower;
        }
        size = is_crisp(bokeh) ? vec2(1e9) : size;
        first = second = choose_taps(pictures.x, size, 1.0 - next);
        if (TWO_PICTURES)
            second = choose_taps(pictures.y, size, next);
    }
);

const char mote_gl_sprite_vertex_glsl[] = MOTE_GLSL(
    layout(location = 0) in vec4 position_rotation;
    layout(location = 1) in vec3 size_frame;
    layout(location = 2) in vec4 color;
    layout(location = 3) in vec3 plane_right;
    layout(location = 4) in vec3 plane_up;

    // A parallelogram on the screen: the overlap of two slabs.
    struct Footprint {
        vec2 right, up; // the slabs' unit normals
        vec2 size;      // half their widths
        float fade;     // the true area, over the area drawn
        float edge;     // the filter's width
        float bokeh;    // the share of the radius that is blur
    };

    float cross2(vec2 a, vec2 b)
    {
        return a.x * b.y - a.y * b.x;
    }

    // From the centre to the middles of two sides.
    mat2x4 project_sides()
    {
        vec3 right = plane_right, up = plane_up;
        if (!PLANES) {
            float angle = radians(position_rotation.w - 360.0 * round(position_rotation.w / 360.0));
            vec2 turn = angle == 0.0 ? vec2(1.0, 0.0) : vec2(cos(angle), sin(angle));
            right = view_right.xyz * turn.x + view_up.xyz * turn.y;
            up = view_up.xyz * turn.x - view_right.xyz * turn.y;
        }
        return mat2x4(project_direction(right * (0.5 * size_frame.x)),
                      project_direction(up * (0.5 * size_frame.y)));
    }

    // How the screen position and device z change along a side, at a point.
    vec3 seen_from(vec4 point, vec4 side)
    {
        return (side.xyz - point.xyz * (side.w / point.w)) / point.w;
    }

    Footprint find_footprint(vec2 a, vec2 b, float edge)
    {
        bool a_longer = length(b) < length(a);
        vec2 major = a_longer ? a : b, minor = a_longer ? b : a;
        float reach = max(length(major), 1e-9);
        vec2 along = major / reach;
        float thickness = cross2(along, minor);
        vec2 drawn = max(vec2(reach, abs(thickness)), PLANES ? 0.5 * edge : 1e-9);
        vec2 normal = vec2(-along.y, along.x) * (thickness < 0.0 ? -1.0 : 1.0);
        vec2 slant = PLANES ? normalize(vec2(drawn.y, dot(along, minor))) : vec2(1.0, 0.0);
        vec2 end = along * slant.x - normal * slant.y, size = vec2(drawn.x * slant.x, drawn.y);
        return Footprint(a_longer ? end : normal, a_longer ? normal : end, a_longer ? size : size.yx,
                         reach * abs(thickness) / (drawn.x * drawn.y), edge, 0.0);
    }

    void spread_footprint(inout Footprint print, float blur, bool keystone)
    {
        vec2 sharp = print.size;
        float share = blur / (sqrt(sharp.x * sharp.y) + blur);
        if (TWO_PICTURES && !keystone && blur > 0.4 && share > 1.0 / float(RASTER_BOKEH_LEVELS)) {
            print.bokeh = share;
            print.edge = 1.0;
            print.size += blur;
        } else {
            print.edge = max(blur * FILTER_PER_BLUR, print.edge);
            if (GLOW) // widening it stands in for filtering it
                print.size = sqrt(sharp * sharp + 1.9 * 1.9 * print.edge * print.edge);
        }
        print.size = max(print.size, 0.5 * print.edge);
        print.fade *= sharp.x * sharp.y / (print.size.x * print.size.y);
    }

    // `span` is a keystone's half width plus half height on the screen, and else 0.
    float choose_kind(Footprint print, float span)
    {
        bool outlined = paint.z > 0.0, keystone = span > 0.0;
        float larger = max(print.size.x, print.size.y), smaller = min(print.size.x, print.size.y);
        bool is_round = CIRCLE && !PLANES && larger - smaller <= 1e-5 * larger;
        if (GLOW && !keystone && print.bokeh == 0.0)
            return SMOOTH;
        if (!keystone && (larger <= 0.5 * print.edge || (is_round && larger < print.edge)))
            return SPECK;
        if (!HARD_SHAPE || print.bokeh > 0.0)
            return TEXTURED;
        if (is_round && !outlined)
            return DISC;
        vec2 least = CIRCLE ? vec2(2, 1) : RING ? vec2(6, 3) : STAR ? vec2(8, 3)
                   : SNOWFLAKE ? vec2(16, 6) : vec2(0);
        float size = max(keystone ? (span + 2.0 * print.edge) / 16.0 : 0.0, smaller);
        return print.edge * (outlined ? least.y : least.x) <= size ? HARD : TEXTURED;
    }

    // An upright square of the sprite's own area and mean colour.
    void make_speck(inout Footprint print, float frame)
    {
        vec4 mean = table_entry(2.0 * floor(frame) + 1.0);
        float area = print.size.x * print.size.y, side = max(sqrt(area * mean.a), 0.5 * print.edge);
        tint *= mean * (area / (side * side));
        print.size = vec2(side);
        print.right = vec2(1, 0);
        print.up = vec2(0, 1);
    }

    void pass_on(inout Footprint print, float span)
    {
        float frame = clamp(size_frame.z, 0.0, flipbook.x * 0.9999999), kind = choose_kind(print, span);
        tint = paint_color(color) * (span > 0.0 ? 1.0 : print.fade);
        detail = vec4(frame, print.bokeh, tint.a, 0.0);
        if (HARD_SHAPE && kind != HARD && paint.z > 0.0) {
            vec2 inner = clamp(1.0 - paint.z / (print.size * (1.0 - print.bokeh)), 0.0, 1.0);
            tint = mix(outline_color * tint.a, tint, inner.x * inner.y);
        }
        if (!GLOW && kind == SPECK)
            make_speck(print, frame);
        extent = vec4(print.size / print.edge, print.edge, kind);
        if (PLANES || !MAY_SAMPLE)
            return;
        Taps first, second;
        choose_pictures(frame, print.bokeh, extent.xy, first, second);
        first_levels = first.levels;
        first_weights = first.weights;
        second_levels = second.levels;
        second_weights = second.weights;
    }

    // Whether depth varies so much over the box about a plane that one texture level will not do.
    bool is_steep(vec2 a, vec2 b, vec2 deeper, float edge)
    {
        vec2 slope = abs(a * deeper.y - b * deeper.x).yx;
        return dot(slope, abs(a) + abs(b) + edge) > 0.15 * abs(cross2(a, b));
    }

    // A true corner of a plane in perspective, pushed out by what the filter needs there.
    void emit_keystone(vec4 centre, mat2x4 sides, vec2 corner, float edge)
    {
        vec4 point = centre + sides * corner;
        point.w = max(point.w, viewport.w);
        vec2 a = seen_from(point, sides[0]).xy, b = seen_from(point, sides[1]).xy;
        vec2 per_sample = vec2(length(b), length(a)) / max(abs(cross2(a, b)), 1e-20);
        place = corner * (1.0 + min(per_sample * edge, 3.0));
        emit(centre + sides * place);
    }

    void emit_parallelogram(vec4 centre, Footprint print, vec2 corner, vec2 z_slopes)
    {
        vec2 middle = centre.xy / centre.w;
        if (sampling.z > 0.0) { // no edge of a whole size then passes through a sample's centre
            vec2 down = vec2(1.0, viewport.z);
            middle = (floor(middle * down * 64.0 + 0.5) + 0.5) * down / 64.0;
        }
        vec2 reach = corner * (print.size + 0.5 * max(print.edge, 1.0));
        vec2 offset = vec2(print.up.y * reach.x - print.right.y * reach.y,
                           print.right.x * reach.y - print.up.x * reach.x);
        place = reach / print.size;
        float z = centre.z + (PLANES ? dot(z_slopes, place) * centre.w : 0.0);
        emit(vec4((middle + offset / cross2(print.right, print.up)) * centre.w, z, centre.w));
    }

    void main()
    {
        vec4 centre = project_point(position_rotation.xyz);
        mat2x4 sides = project_sides();
        float blur = blur_at(position_rotation.xyz), depth = abs(sides[0].w) + abs(sides[1].w);
        vec4 seen = vec4(centre.xyz, max(centre.w, viewport.w));
        vec3 a = seen_from(seen, sides[0]), b = seen_from(seen, sides[1]);
        float span = dot(abs(a.xy) + abs(b.xy), vec2(1.0));
        bool keystone = PLANES && (centre.w - depth < viewport.w || (blur + 1.0) * 0.35 < span * depth / seen.w);

        Footprint print = find_footprint(a.xy, b.xy, sampling.z > 0.0 ? CRISP_FILTER : 1.0);
        spread_footprint(print, blur, keystone);
        pass_on(print, keystone ? span : 0.0);
        detail.w = float(keystone && (centre.w - depth < viewport.w ||
                                      is_steep(a.xy, b.xy, vec2(sides[0].w, sides[1].w) / seen.w, print.edge)));
        vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
        if (keystone)
            emit_keystone(centre, sides, corner, print.edge);
        else
            emit_parallelogram(centre, print, corner, vec2(a.z, b.z));
        bool visible = keystone || (centre.w >= viewport.w && print.fade > 0.0);
        if (!(visible && span + abs(seen.x) + abs(seen.y) < FARTHEST_SAMPLE * max(seen.w, 1.0)))
            gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    }
);

const char mote_gl_sprite_fragment_glsl[] = MOTE_GLSL(
    // The share of the filter that two slabs cover, `at` from their middles.
    float cover_slabs(vec2 at, vec2 size)
    {
        vec2 cover = clamp(min(size + 0.5 - abs(at), 2.0 * size), 0.0, 1.0);
        return cover.x * cover.y;
    }

    // Filter widths to the shape's edge: its own distance, over how fast that changes on the screen.
    float edge_distance(vec2 size, float skew)
    {
        float here = shape_distance(place);
        vec2 nudge = mix(vec2(1.0), vec2(-1.0), lessThan(place, vec2(0.0))) / 1024.0;
        vec2 slope = vec2(shape_distance(place + vec2(nudge.x, 0.0)), shape_distance(place + vec2(0.0, nudge.y)));
        slope = (slope - here) / nudge;
        slope = dot(slope, slope) > 1e-12 ? normalize(slope) / size : vec2(1.0 / size.x, 0.0);
        return here * inversesqrt(max(dot(slope, slope) + 2.0 * slope.x * slope.y * skew, 1e-36));
    }

    vec4 shade_hard(vec2 size, float skew, float quad)
    {
        float outline = paint.z / extent.z;
        vec2 cover; // with the outline, and without
        if (SQUARE)
            cover = vec2(quad, min(quad, cover_slabs(place * size, size - outline)));
        else
            cover = clamp(vec2(0.5, 0.5 - outline) - edge_distance(size, skew), 0.0, min(2.0 * quad, 1.0));
        return tint * cover.y + outline_color * ((cover.x - cover.y) * detail.z);
    }

    // As on the CPU, a steep plane takes texture levels from the middle of each 4x4 samples.
    vec2 size_in_stamp()
    {
        float q = gl_FragCoord.w;
        vec3 here = vec3(place, 1.0) * q, across = dFdx(here), down = dFdy(here);
        vec2 offset = 2.0 - mod(gl_FragCoord.xy, 4.0);
        vec3 middle = here + across * offset.x + down * offset.y;
        vec2 x = across.xy - middle.xy * (across.z / middle.z), y = down.xy - middle.xy * (down.z / middle.z);
        return abs(middle.z) * inversesqrt(max(x * x + y * y, 1e-36)) / extent.z;
    }

    vec4 shade_textured(vec2 size, float quad)
    {
        Taps first = Taps(first_levels, first_weights), second = Taps(second_levels, second_weights);
        if (PLANES)
            choose_pictures(detail.x, detail.y, size, first, second);
        vec2 uv = place * vec2(0.5, -0.5) + 0.5;
        vec4 texel = sample_taps(first, uv, is_crisp(detail.y));
        if (TWO_PICTURES)
            texel += sample_taps(second, uv, is_crisp(detail.y));
        return decode_texel(texel) * tint * quad;
    }

    void main()
    {
        vec2 size = extent.xy, level_size = size;
        float skew = 0.0, kind = extent.w;
        if (PLANES) { // in perspective, these vary over the plane
            mat2 slopes = slopes_of(place);
            vec2 across = slopes[0], down = slopes[1];
            vec2 run = inversesqrt(max(across * across + down * down, 1e-20));
            size = run / extent.z;
            level_size = mix(level_size, size_in_stamp(), bvec2(detail.w > 0.0));
            skew = (across.x * across.y + down.x * down.y) * run.x * run.y;
        }
        float quad = cover_slabs(place * size, size);
        vec4 color = tint * quad;
        if (CIRCLE && kind == DISC) // a ramp in the squared distance gives the exact area
            color = tint * clamp((1.0 - dot(place, place)) * 0.5 * size.x + 0.5, 0.0, 1.0);
        else if (HARD_SHAPE && kind == HARD)
            color = shade_hard(size, skew, quad);
        else if (GLOW && kind == SMOOTH)
            color = tint * glow_alpha(dot(place, place));
        else if (MAY_SAMPLE && kind == TEXTURED)
            color = shade_textured(level_size, quad);
        finish(color);
    }
);
// clang-format on
