#include "compile/compiler.h"

// The usual curve, of plain numbers, is one search that its components share, then a look-up each.
static mote_term sample_table(mote_compiler *compiler, const mote_curve *curve, mote_ref at,
                              int size)
{
    mote_graph *graph = &compiler->graph;
    mote_op_data key_data, value_data;
    mote_term result = {size};
    float *keys = mote_table(graph, curve->count, 1, &key_data);
    if (!keys)
        return result;
    // Nothing reaches a NaN, so a short table can be searched as if it were full.
    for (size_t i = 0; i < MOTE_TABLE_SIZE(curve->count); i++)
        keys[i] = i < curve->count ? curve->keys[i] : NAN;
    mote_ref segment = mote_node_with(graph, MOTE_OP_SEGMENT, (mote_ref[4]){at}, key_data);
    mote_ref offset = mote_node_with(graph, MOTE_OP_OFFSET, (mote_ref[4]){at, segment}, key_data);
    for (int part = 0; part < size; part++) {
        float *values = mote_table(graph, curve->count, 2, &value_data);
        if (!values)
            break;
        float *slopes = values + MOTE_TABLE_SIZE(curve->count);
        bool level = true;
        for (size_t i = 0; i < curve->count; i++) {
            mote_is_constant(graph, curve->values[i].part[part], &values[i]);
            level &= values[i] == values[0];
            if (i && keys[i] > keys[i - 1] && values[i] != values[i - 1])
                slopes[i - 1] = (values[i] - values[i - 1]) / (keys[i] - keys[i - 1]);
        }
        result.part[part] =
            level ? curve->values[0].part[part]
                  : mote_node_with(graph, MOTE_OP_RAMP, (mote_ref[4]){offset, segment}, value_data);
    }
    return result;
}

static mote_term sample_segments(mote_compiler *compiler, const mote_curve *curve, mote_ref at)
{
    mote_term result = curve->values[0];
    for (size_t i = 1; i < curve->count; i++) {
        size_t scope_size = compiler->scope.count;
        float width = curve->keys[i] - curve->keys[i - 1];
        mote_let(compiler, "past",
                 mote_combine(compiler, MOTE_OP_SUB, mote_scalar(at),
                              mote_constant(compiler, curve->keys[i - 1])));
        mote_let(compiler, "width", mote_constant(compiler, width));
        mote_let(compiler, "share",
                 mote_eval(compiler, width > 0 ? "saturate(past / width)" : "step(0, past)"));
        if (curve->ease)
            mote_set(compiler, "share", mote_eval(compiler, curve->ease));
        mote_let(compiler, "from", curve->values[i - 1]);
        mote_let(compiler, "to", curve->values[i]);
        mote_ref reached = i == 1 ? MOTE_TRUE : mote_eval(compiler, "past >= 0").part[0];
        result =
            mote_choose(compiler, reached, mote_eval(compiler, "mix(from, to, share)"), result);
        compiler->scope.count = scope_size;
    }
    return result;
}

mote_term mote_sample_curve(mote_compiler *compiler, const mote_curve *curve, mote_ref at)
{
    bool plain = !curve->ease && curve->count > 1;
    for (size_t i = 0; plain && i < curve->count; i++)
        plain = !mote_varies(compiler, curve->values[i]);
    return plain ? sample_table(compiler, curve, at, curve->values[0].size)
                 : sample_segments(compiler, curve, at);
}
