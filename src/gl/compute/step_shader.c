// An emitter's step: its birth and update programs, between code that feeds them and code that
// retires the dead and queues events. One shader does both, so that the update is compiled once.
#include "gl/compute/glsl.h"

// clang-format off
static const char feeding_glsl[] = MOTE_GLSL(
    const float PAIRS_PER_SECOND = float(MOTE_TICKS_PER_SECOND / 2u), WRAP = 4294967296.0;

    // Times are a whole and a part.
    uvec2 time_between(uvec2 earlier, uvec2 later)
    {
        return later - earlier - uvec2(later.y < earlier.y, 0u);
    }

    uvec2 clock_time()
    {
        return uvec2(PLAYER(slot, player_clock_whole), PLAYER(slot, player_clock_part));
    }

    uvec2 feed_from_run(uint brood, uint index)
    {
        uint run = brood + brood_words, carry;
        uvec2 time;
        umulExtended(index, scratch[run + run_gap_part], time.x, time.y);
        time.y = uaddCarry(time.y, scratch[run + run_time_part], carry);
        time.x += index * scratch[run + run_gap_whole] + scratch[run + run_time_whole] + carry;
        float age = F(scratch[brood + brood_last_age]) + float(scratch[brood + brood_count] - 1u - index) * F(scratch[brood + brood_spacing]);
        // Within a second, the ticks cannot have wrapped and give the age to the last bit.
        uvec2 past = time_between(time, clock_time());
        if (age < 1.0 && int(past.x) < 0) {
            time = clock_time();
            past = uvec2(0u);
        }
        age = age < 1.0 ? (float(past.x) + float(past.y) / WRAP) / PAIRS_PER_SECOND : age;
        uint id = scratch[run + run_id] + index, burst = scratch[run + run_burst];
        if (HAS_PARENT && scratch[run + run_epoch] == TALLY(slot, tally_epoch))
            id += TALLY(slot, tally_children);
        columns[MOTE_COLUMN_SEED] = op_mix(scratch[run + run_seed] + id);
        feeds[MOTE_FEED_AGE] = U(age);
        feeds[MOTE_FEED_ID] = id;
        feeds[MOTE_FEED_INDEX] = burst == 0u ? 0u : U(float(scratch[run + run_first_index] + index));
        feeds[MOTE_FEED_COUNT] = burst == 0u ? U(1.0) : burst;
        feeds[MOTE_FEED_PROGRESS] = U(op_unit(F(scratch[run + run_progress]) + float(index) * F(scratch[run + run_progress_step])));
        feeds[MOTE_FEED_CYCLE] = scratch[run + run_cycle];
        feeds[MOTE_FEED_STRAND] = scratch[run + run_strand];
        for (uint i = MOTE_FEED_HAS_PARENT; i < FEED_COUNT; i++)
            feeds[i] = 0u;
        return time;
    }

    uvec2 feed_from_event(uint brood, uint index, uint id)
    {
        uint event = brood + brood_words;
        float age = F(scratch[brood + brood_last_age]), pairs = age * PAIRS_PER_SECOND;
        columns[MOTE_COLUMN_SEED] = op_mix(scratch[event + MOTE_FIELD_SEED] + index);
        feeds[MOTE_FEED_AGE] = U(age);
        feeds[MOTE_FEED_ID] = id;
        feeds[MOTE_FEED_INDEX] = U(float(index));
        feeds[MOTE_FEED_COUNT] = U(float(scratch[brood + brood_count]));
        feeds[MOTE_FEED_PROGRESS] = U(op_unit(F(CELL(slot, cell_progress)) - age * F(CELL(slot, cell_progress_rate))));
        feeds[MOTE_FEED_CYCLE] = CELL(slot, cell_cycle);
        feeds[MOTE_FEED_STRAND] = scratch[event + MOTE_FIELD_STRAND];
        feeds[MOTE_FEED_HAS_PARENT] = NONE;
        for (uint i = 0u; i < MOTE_FEED_INHERITED - MOTE_FEED_PARENT_POSITION; i++)
            feeds[MOTE_FEED_PARENT_POSITION + i] = scratch[event + MOTE_FIELD_POSITION + i];
        for (uint i = 0u; MOTE_FEED_INHERITED + i < FEED_COUNT; i++)
            feeds[MOTE_FEED_INHERITED + i] = scratch[event + MOTE_FIELD_INHERITED + i];
        return time_between(uvec2(mod(floor(pairs), WRAP), fract(pairs) * WRAP), clock_time());
    }

    // False when no candidate takes this place of the round after all.
    bool feed(uint newborn)
    {
        uint place = find_start(offsets, 0u, place_count, newborn), first = SHARE(place, share_first);
        uint candidate = newborn - scratch[offsets + place] + SHARE(place, share_skipped);
        if (DROPS && candidate >= SHARE(place, share_vacant)) {
            uint freed = candidate - SHARE(place, share_vacant);
            candidate = freed + scratch[waits + SHARE(place, share_first_death) + freed + 1u] - first;
            if (candidate >= SHARE(place, share_total)) {
                atomicAdd(POOL(pool_dropped), 1u);
                return false;
            }
        }
        uint found = find_start(starts, SHARE(place, share_first_brood), SHARE(place, share_end_brood), first + candidate);
        uint brood = ITEM(items, found, item_value), index = first + candidate - scratch[starts + found];
        slot = scratch[brood + brood_slot];
        bool is_child = HAS_PARENT && (!OWN_BIRTHS || stage == GPU_BEARING_CHILDREN);
        uvec2 time = is_child ? feed_from_event(brood, index, SHARE(place, share_first_id) + candidate) : feed_from_run(brood, index);
        columns[MOTE_COLUMN_BORN] = time.x * 2u - INPUT(slot, MOTE_INSTANCE_MIRRORED);
        return !is_child || F(feeds[MOTE_FEED_AGE]) <= F(CELL(slot, cell_oldest));
    }
);

// These take the event from `fields`. `tie` orders those of the same moment.
static const char events_glsl[] = MOTE_GLSL(
    // Returns where the record goes, or NONE if the queue is full.
    uint enqueue(uint queue, uint turn, uint words, uvec3 key)
    {
        uint about = queues_at + queue * queue_words, room = inputs[about + queue_room];
        uint list = inputs[about + queue_at] + (turn & 1u) * inputs[about + queue_side_words];
        uint place = atomicAdd(scratch[queue * GPU_COUNTERS + turn], 1u);
        if (place >= room)
            return NONE;
        uint record = list + 2u * room * item_words + place * words;
        put_item(list, place, key, record);
        return record;
    }

    void report(uint rule, uint tie)
    {
        uint at = enqueue(emitter_count, 0u, report_words + MOTE_FIELD_INHERITED, uvec3(0u, 0u, tie));
        if (at == NONE)
            return;
        scratch[at + report_emitter] = emitter;
        scratch[at + report_slot] = slot;
        scratch[at + report_rule] = rule;
        for (uint i = 0u; i < MOTE_FIELD_INHERITED; i++)
            scratch[at + report_words + i] = fields[i];
    }

    uint brood_size()
    {
        float asked = op_clamp(F(fields[MOTE_FIELD_COUNT]), 0.0, 1e9);
        uint count = uint(asked) + uint(fract(asked) >= 0.9999);
        return count <= MOTE_MAX_FAN_OUT ? count : 0u;
    }

    // `back` counts a timer's firings before its last, to which the parent is traced back.
    void beget(uint child, uint turn, uint field_count, uint age_field, uint site, uint tie, float back)
    {
        EXACT float lag = back * F(fields[MOTE_FIELD_INTERVAL]), ago = F(fields[MOTE_FIELD_AGO]) + lag;
        uint count = brood_size();
        uvec3 key = uvec3(PLAYER(slot, player_place), ~float_key(ago), tie);
        uint at = enqueue(child, turn, brood_words + field_count, key), event = at + brood_words;
        if (at == NONE) {
            atomicAdd(state[pools_at + child * pool_words + pool_dropped], count);
            atomicAdd(state[pools_at + child * pool_words + pool_overflowed], count);
            return;
        }
        scratch[at + brood_slot] = slot;
        scratch[at + brood_last_age] = U(op_clamp(ago, 0.0, F(PLAYER(slot, player_step))));
        scratch[at + brood_spacing] = 0u;
        scratch[at + brood_count] = count;
        uint ordinal = back > 0.0 ? U(F(fields[MOTE_FIELD_ORDINAL]) - back) : fields[MOTE_FIELD_ORDINAL];
        scratch[event + MOTE_FIELD_SEED] = op_mix(op_mix(fields[MOTE_FIELD_SEED] + site) + ordinal);
        scratch[event + MOTE_FIELD_STRAND] = fields[MOTE_FIELD_STRAND];
        for (uint axis = 0u; axis < 3u; axis++) {
            EXACT float position = F(fields[MOTE_FIELD_POSITION + axis]), velocity = F(fields[MOTE_FIELD_VELOCITY + axis]);
            EXACT float change = F(fields[MOTE_FIELD_ACCELERATION + axis]) * lag;
            position = back > 0.0 ? position - (velocity - change * 0.5) * lag : position;
            velocity = back > 0.0 ? velocity - change : velocity;
            scratch[event + MOTE_FIELD_POSITION + axis] = U(position);
            scratch[event + MOTE_FIELD_VELOCITY + axis] = U(velocity);
        }
        for (uint i = MOTE_FIELD_VELOCITY + 3u; i < MOTE_FIELD_ACCELERATION; i++)
            scratch[event + i] = fields[i];
        for (uint i = MOTE_FIELD_INHERITED; i < field_count; i++)
            scratch[event + i] = i == age_field ? U(F(fields[i]) - lag) : fields[i];
    }

    float earlier_firings(uint child)
    {
        const float MOST_REPEATS = 16384.0;
        float useful = F(CELL_OF(slot, child, cell_oldest)) / F(fields[MOTE_FIELD_INTERVAL]);
        return floor(op_clamp(min(F(fields[MOTE_FIELD_REPEATS]) - 1.0, useful), 0.0, MOST_REPEATS));
    }
);

static const char step_glsl[] = MOTE_GLSL(
    void retire(uint i, bool newborn)
    {
        OWNER(i) = NONE;
        atomicAdd(POOL(pool_live), NONE);
        if (!newborn)
            atomicAdd(TALLY(slot, tally_live), NONE);
        float ago = F(outputs[MOTE_UPDATE_DEATH_AGO]);
        if (RESTARTS && times_deaths != 0u)
            atomicMax(TALLY(slot, tally_last_death), ~U(abs(ago)));
        if (DROPS && !newborn)
            put_item(deaths, atomicAdd(scratch[death_count_at], 1u), uvec3(PLAYER(slot, player_place), ~float_key(ago), i), U(ago));
    }

    void step_particle(uint index, bool newborn)
    {
        uint i = newborn ? POOL(pool_first_newborn) + index : index;
        if (!newborn) {
            slot = OWNER(i);
            if (slot == NONE || PLAYER(slot, player_stepping) == 0u)
                return;
            load_columns(i);
        } else if (feed(index)) {
            run_birth();
        } else {
            OWNER(i) = NONE;
            atomicAdd(POOL(pool_live), NONE);
            atomicAdd(POOL(pool_born), NONE);
            return;
        }
        run_update();
        fire_events(first_tie + i);
        if (outputs[MOTE_UPDATE_ALIVE] == 0u) {
            retire(i, newborn);
            return;
        }
        store_changed_columns(i);
        if (newborn) {
            store_other_columns(i);
            OWNER(i) = slot;
            atomicAdd(TALLY(slot, tally_live), 1u);
        }
    }

    void main()
    {
        EACH(index, POOL(stage == GPU_UPDATING ? pool_end : pool_newborns))
            step_particle(index, stage != GPU_UPDATING);
    }
);
// clang-format on

bool mote_gpu_leads_back(const mote_effect *effect, int emitter, const mote_event_rule *rule)
{
    for (const int *next = effect->order; rule->child >= 0; next++)
        if (*next == rule->child || *next == emitter)
            return *next == rule->child;
    return false;
}

static void write_rule(mote_text *text, const mote_effect *effect, int emitter, int index)
{
    const mote_event_rule *rule = &effect->emitters[emitter].rules[index];
    mote_text_format(text, "if (outputs[%d] != 0u) {\n", rule->first_output + MOTE_FIELD_FIRED);
    for (int i = 0; i < rule->field_count; i++)
        mote_text_format(text, "fields[%d] = outputs[%d];\n", i, rule->first_output + i);
    if (rule->report)
        mote_text_format(text, "report(%du, tie);\n", index);
    if (rule->child >= 0) {
        bool repeats = rule->kind == MOTE_EVENT_TIMER;
        mote_gpu_write(text, "if (brood_size() > 0u)\n");
        if (repeats)
            mote_text_format(text, "for (float back = earlier_firings(%du); back >= 0.0; back--)\n",
                             rule->child);
        mote_text_format(
            text, "beget(%du, generation%s, %du, %du, 0x%xu, tie, %s);\n", rule->child,
            mote_gpu_leads_back(effect, emitter, rule) ? " + uint(stage != GPU_UPDATING)" : "",
            rule->field_count, rule->age_field, (unsigned)rule->site, repeats ? "back" : "0.0");
    }
    mote_gpu_write(text, "}\ntie += capacity;\n");
}

static bool stores_column(const mote_program *program, int column)
{
    for (int i = 0; i < program->instruction_count; i++) {
        int input = program->instructions[i].result - program->constant_count;
        if (program->instructions[i].op != MOTE_OP_GUARD && input < program->input_count &&
            program->inputs[input].index == column)
            return true;
    }
    return false;
}

static void write_stores(mote_text *text, const mote_emitter *emitter, bool changed)
{
    mote_text_format(text, "void store_%s_columns(uint i) {\n", changed ? "changed" : "other");
    for (int i = 0; i < emitter->column_count; i++)
        if (stores_column(&emitter->update, i) == changed)
            mote_text_format(text, "particles[%du * capacity + i] = columns[%d];\n", i, i);
    mote_gpu_write(text, "}\n");
}

static void write_flag(mote_text *text, const char *name, bool value)
{
    mote_text_format(text, "const bool %s = %s;\n", name, value ? "true" : "false");
}

void mote_gpu_write_step(mote_text *text, gpu_tables *tables, const mote_effect *effect, int index)
{
    const mote_emitter *emitter = &effect->emitters[index];
    write_flag(text, "HAS_PARENT", emitter->has_parent);
    write_flag(text, "OWN_BIRTHS", emitter->own_births);
    write_flag(text, "DROPS", emitter->capped && !emitter->recycles);
    write_flag(text, "RESTARTS", effect->restarts);
    mote_text_format(text, "const uint FEED_COUNT = %du;\nuint feeds[FEED_COUNT], fields[%d];\n",
                     MOTE_FEED_INHERITED + emitter->inherited_count,
                     MOTE_MAX(emitter->widest_rule, MOTE_FIELD_INHERITED + 1));
    mote_gpu_write_surroundings(text, emitter, &emitter->update, emitter->update.output_count);
    mote_gpu_write(text, mote_gpu_broods_glsl);
    mote_gpu_write(text, feeding_glsl);
    mote_gpu_write(text, events_glsl);
    mote_gpu_translate(text, tables, &emitter->birth, "run_birth");
    mote_gpu_translate(text, tables, &emitter->update, "run_update");
    write_stores(text, emitter, true);
    write_stores(text, emitter, false);
    mote_gpu_write(text, "void fire_events(uint tie) {\n");
    for (int i = 0; i < emitter->rule_count; i++)
        write_rule(text, effect, index, i);
    mote_gpu_write(text, "}\n");
    mote_gpu_write(text, step_glsl);
}
