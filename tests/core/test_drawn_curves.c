// Curves and gradients are fused for drawing. Sprites must still lie on the lines between the keys.
#include "support/pictures.h"

static double between_keys(const double (*keys)[2], size_t count, double x)
{
    for (size_t i = 1; i < count; i++)
        if (x < keys[i][0]) {
            double share = fmax(x - keys[i - 1][0], 0) / (keys[i][0] - keys[i - 1][0]);
            return keys[i - 1][1] + (keys[i][1] - keys[i - 1][1]) * share;
        }
    return keys[count - 1][1];
}

TEST(sprites_follow_short_and_long_curves)
{
    static const double widths[][2] = {{0.1, 2}, {0.3, 5}, {0.4, 1}, {0.6, 3}, {0.9, 0.5}};
    static const double reds[][2] = {{0.1, 255}, {0.3, 0}, {0.4, 51}, {0.6, 204}, {0.9, 0}};
    static const double alphas[][2] = {{0.1, 0}, {0.3, 255}, {0.4, 255}, {0.6, 17}, {0.9, 136}};
    for (size_t keys = 3; keys <= 5; keys += 2) {
        show *s =
            start(EMITTER("'rate': 1000, 'size': {'curve': [[0.1, 2], [0.3, 5], [0.4, 1]%s]}, "
                          "'color': {'curve': [[0.1, '#f800'], [0.3, '#080f'], [0.4, '#380f']%s]}"),
                  keys == 5 ? ", [0.6, 3], [0.9, 0.5]" : "",
                  keys == 5 ? ", [0.6, '#c801'], [0.9, '#0808']" : "");
        run_to(s, 0.9905);
        const mote_batch *batch = mote_world_draw(s->world, NULL)->batches;
        assert_int_equal(batch->sprite_count, 991);
        for (size_t i = 0; i < batch->sprite_count; i++) {
            const mote_sprite *sprite = &batch->sprites[i];
            double age = 0.9905 - (double)i / 1000;
            assert_near(sprite->width, between_keys(widths, keys, age), 1e-4);
            assert_near(sprite->color.r, between_keys(reds, keys, age), 0.501);
            assert_near(sprite->color.a, between_keys(alphas, keys, age), 0.501);
            assert_int_equal(sprite->color.g, 0x88);
            assert_int_equal(sprite->color.b, 0);
        }
    }
}
