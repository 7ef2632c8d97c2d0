// Events become reports to the game, and broods that wait for their emitter's turn to give birth.
#include "base/hash.h"
#include "base/vec3.h"
#include "effect/file_limits.h"
#include "sim/world.h"

#define MOST_REPEATS 65536 // of one timer in one sub-step

size_t mote_brood_words(const mote_emitter *child)
{
    return MOTE_BROOD_FIELDS + MOTE_FIELD_INHERITED + (size_t)child->inherited_count;
}

static void report_event(const mote_pass *pass, uint32_t slot, const mote_event_rule *rule,
                         const mote_word *fields)
{
    const mote_player *player = &pass->group->players[slot];
    mote_vec3 normal = {fields[MOTE_FIELD_NORMAL].number, fields[MOTE_FIELD_NORMAL + 1].number,
                        fields[MOTE_FIELD_NORMAL + 2].number};
    normal.y = pass->world->desc.y_down ? -normal.y : normal.y;
    mote_queue_event(
        pass->world, pass->group, slot,
        (mote_event){
            rule->kind, .name = rule->report, .time = player->clock - fields[MOTE_FIELD_AGO].number,
            .particle = fields[MOTE_FIELD_ID].bits,
            .position = mote_to_host(pass->world, player, fields + MOTE_FIELD_POSITION, true),
            .velocity = mote_to_host(pass->world, player, fields + MOTE_FIELD_VELOCITY, false),
            .normal = normal});
}

static double brood_size(const mote_word *fields)
{
    return floor(fields[MOTE_FIELD_COUNT].number + 1e-4);
}

static bool has_room_for_broods(const mote_world *world)
{
    return world->broods_waiting < world->desc.max_particles;
}

static void queue_brood(const mote_pass *pass, uint32_t slot, const mote_event_rule *rule,
                        const mote_word *fields)
{
    mote_world *world = pass->world;
    mote_pool *pool = &pass->group->pools[rule->child];
    size_t words = mote_brood_words(pool->emitter);
    if (!(brood_size(fields) >= 1 && brood_size(fields) <= MOTE_MAX_FAN_OUT))
        return;
    if (!has_room_for_broods(world)) {
        world->stats.dropped += (uint64_t)brood_size(fields);
        world->stats.over_budget += (uint64_t)brood_size(fields);
        return;
    }
    if (!mote_had_memory(world,
                         MOTE_RESERVE(world->allocator, pool->broods, pool->broods.count + words)))
        return;
    mote_word *brood = pool->broods.items + pool->broods.count;
    pool->broods.count += words;
    world->broods_waiting++;
    brood[MOTE_BROOD_SLOT].bits = slot;
    brood[MOTE_BROOD_RULE].bits = rule->site;
    mote_word *copy =
        memcpy(brood + MOTE_BROOD_FIELDS, fields, (words - MOTE_BROOD_FIELDS) * sizeof *fields);
    // Children take their randomness from their parent, so it is the same at any frame rate.
    copy[MOTE_FIELD_SEED].bits =
        mote_mix_pair(fields[MOTE_FIELD_SEED].bits + rule->site, fields[MOTE_FIELD_ORDINAL].bits);
}

static void fire_event(const mote_pass *pass, uint32_t slot, const mote_event_rule *rule,
                       const mote_word *fields)
{
    if (rule->report && !pass->group->players[slot].silent)
        report_event(pass, slot, rule, fields);
    if (rule->child >= 0)
        queue_brood(pass, slot, rule, fields);
}

// A timer's earlier firings in the sub-step, traced back from its last.
static void fire_earlier(const mote_pass *pass, uint32_t slot, const mote_event_rule *rule,
                         const mote_word *last)
{
    const mote_player *player = &pass->group->players[slot];
    double interval = last[MOTE_FIELD_INTERVAL].number,
           earlier = MOTE_MIN(last[MOTE_FIELD_REPEATS].number - 1.0, MOST_REPEATS);
    if (player->clock - player->step_start > 2 * MOTE_LONGEST_SUBSTEP) {
        double skipped =
            rule->child < 0 || !has_room_for_broods(pass->world)
                ? INFINITY
                : mote_skipped_until(player, &pass->group->effect->emitters[rule->child]);
        earlier = MOTE_MIN(earlier, (player->clock - skipped) / interval);
    }
    mote_word fields[MOTE_FIELD_INHERITED + MOTE_MAX_INHERITED];
    memcpy(fields, last, (size_t)rule->field_count * sizeof *last);
    for (int back = earlier >= 1 ? (int)earlier : 0; back > 0; back--) {
        float lag = (float)(back * interval);
        fields[MOTE_FIELD_AGO].number = last[MOTE_FIELD_AGO].number + lag;
        fields[MOTE_FIELD_ORDINAL].number = last[MOTE_FIELD_ORDINAL].number - (float)back;
        if (rule->age_field)
            fields[rule->age_field].number = last[rule->age_field].number - lag;
        for (int axis = 0; axis < 3; axis++) {
            float velocity = last[MOTE_FIELD_VELOCITY + axis].number,
                  change = last[MOTE_FIELD_ACCELERATION + axis].number * lag;
            fields[MOTE_FIELD_VELOCITY + axis].number = velocity - change;
            fields[MOTE_FIELD_POSITION + axis].number =
                last[MOTE_FIELD_POSITION + axis].number - (velocity - change / 2) * lag;
        }
        fire_event(pass, slot, rule, fields);
    }
}

void mote_dispatch_event(const mote_pass *pass, const mote_pool *pool, const mote_word *record)
{
    const mote_event_rule *rule = &pool->emitter->rules[record[MOTE_BROOD_RULE].bits];
    const mote_word *fields = record + MOTE_BROOD_FIELDS;
    if (fields[MOTE_FIELD_REPEATS].number > 1)
        fire_earlier(pass, record[MOTE_BROOD_SLOT].bits, rule, fields);
    fire_event(pass, record[MOTE_BROOD_SLOT].bits, rule, fields);
}

void mote_drop_broods(mote_world *world, mote_pool *pool)
{
    size_t words = mote_brood_words(pool->emitter);
    for (size_t at = 0; at < pool->broods.count; at += words, world->broods_waiting--)
        world->stats.dropped += (uint64_t)brood_size(pool->broods.items + at + MOTE_BROOD_FIELDS);
    pool->broods.count = 0;
}

void mote_bear_broods(mote_nursery *nursery)
{
    mote_world *world = nursery->pass->world;
    mote_pool *pool = nursery->pool;
    size_t words = mote_brood_words(pool->emitter), count = pool->broods.count / words;
    pool->broods.count = 0;
    world->broods_waiting -= count;
    if (!count ||
        !mote_had_memory(world, MOTE_RESERVE(world->allocator, world->broods, count * words) &&
                                    mote_reserve_order(world, count)))
        return;
    // A copy, since in a cycle these very births queue more.
    const mote_word *broods =
        memcpy(world->broods.items, pool->broods.items, count * words * sizeof(mote_word));
    mote_group *group = nursery->pass->group;
    for (uint32_t i = 0; i < count; i++) {
        const mote_word *brood = broods + i * words, *fields = brood + MOTE_BROOD_FIELDS;
        world->order.items[i] = (mote_keyed){brood[MOTE_BROOD_RULE].bits, i};
        mote_emission_of(group, brood[MOTE_BROOD_SLOT].bits, pool->index)->incoming +=
            brood_size(fields);
    }
    // Ties go by event, since the order of arrival depends on where pages happen to end.
    mote_keyed *items = world->order.items, *spare = world->spare_order.items,
               *by_event = mote_sort_keyed(items, spare, count);
    for (size_t i = 0; i < count; i++)
        by_event[i].key = ~mote_float_key(
            broods[by_event[i].value * words + MOTE_BROOD_FIELDS + MOTE_FIELD_AGO].number);
    const mote_keyed *by_time = mote_sort_keyed(by_event, by_event == items ? spare : items, count);
    for (size_t i = 0; i < count; i++) {
        const mote_word *brood = broods + by_time[i].value * words,
                        *fields = brood + MOTE_BROOD_FIELDS;
        uint32_t slot = brood[MOTE_BROOD_SLOT].bits;
        const mote_player *player = &group->players[slot];
        double time = player->clock - fields[MOTE_FIELD_AGO].number,
               later = mote_emission_of(group, slot, pool->index)->incoming -= brood_size(fields);
        mote_add_births(nursery,
                        (mote_births){slot, brood_size(fields), MOTE_MAX(time, player->step_start),
                                      0, fields, later});
    }
}
