/* Facing, sight, hearing, memories, measures and grids. */
#include "village.h"

static const char GUARD[] =
    "name = 'guard'\n"
    "inputs.afraid = 'flag'\n"
    "inputs.threats = { range = [0, 4], over = 'intruder' }\n"
    "[targets.intruder]\n"
    "fields = { armed = 'flag', in_view = { lazy = true, default = 1 } }\n"
    "sight = { range = 20, angle = 90, near = 1, when = 'target.in_view' }\n"
    "forget = 5\n"
    "[targets.spot]\n"
    "grid = 2\n"
    "plane = 'xz'\n"
    "within = 2\n"
    "fields.gap = { range = [0, 20], over = 'intruder', min = 'distance' }\n"
    "[actions]\n"
    "hide = { target = 'spot', when = 'afraid', priority = 1, consider.'target.gap' = 'rising' }\n"
    "chase = { target = 'intruder', claim = false }\n";

enum { THIEF = 9 };

static AppetiteName name(const AppetiteCrowd *crowd, const char *text) { return find(crowd, APPETITE_SORT_ANY, text); }

static bool is_at(const float *xyz, float x, float y, float z) { return xyz[0] == x && xyz[1] == y && xyz[2] == z; }

/* A wall stands at x = 10. */
static bool is_clear(const float *from, const float *to) { return (from[0] < 10) == (to[0] < 10); }

static float line_of_sight(void *user, const AppetiteSense *sense) {
    (void)user;
    AppetiteSensePositions ends = {.size = sizeof ends};
    appetite_sense_positions(&ends);
    return ends.has_target ? (float)is_clear(ends.agent, ends.target) : sense->last_set;
}

static void move_thief(AppetiteCrowd *crowd, float x) {
    AppetiteTarget thief = {.size = sizeof thief, .kind = name(crowd, "intruder"), .id = THIEF,
                            .has_position = true, .position = {x, 0, 0}};
    OK(appetite_crowd_set_target(crowd, &thief));
}

/* Gives the last event, or zeros. */
static AppetiteEvent play(AppetiteCrowd *crowd, double seconds) {
    AppetiteTickOptions options = {.size = sizeof options, .sensor = line_of_sight};
    AppetiteEvent events[8] = {0};
    size_t count;
    OK(appetite_crowd_tick(crowd, seconds, &options, NULL));
    OK(appetite_crowd_take_events(crowd, events, sizeof *events, 8, &count));
    return events[count ? count - 1 : 0];
}

static AppetiteMemory memory_of(const AppetiteCrowd *crowd, uint64_t agent) {
    AppetiteMemory memory;
    OK(appetite_crowd_memory(crowd, agent, name(crowd, "intruder"), THIEF, &memory));
    return memory;
}

static void a_guard_goes_to_where_it_last_saw_the_thief(AppetiteCrowd *crowd) {
    AppetiteName intruder = name(crowd, "intruder");
    move_thief(crowd, 8);
    AppetiteEvent event = play(crowd, 1);
    CHECK(memory_of(crowd, 1).is_seen && memory_of(crowd, 2).target == APPETITE_NONE);
    move_thief(crowd, 12);
    play(crowd, 1);

    AppetiteVector place = {.size = sizeof place};
    appetite_crowd_run_position(crowd, &event.run, &place); /* Where to go, if place.exists. */
    CHECK(place.exists && is_at(place.xyz, 8, 0, 0));

    AppetiteMemory memories[2];
    size_t count;
    OK(appetite_crowd_memories(crowd, 1, intruder, memories, 2, &count));
    CHECK(count == 1 && memories[0].target == THIEF && memories[0].age == 1 && !memories[0].is_seen);
    CHECK(memories[0].awareness == 0.8F && memories[0].has_position && is_at(memories[0].position, 8, 0, 0));

    OK(appetite_crowd_cancel(crowd, 1));
    OK(appetite_crowd_run_position(crowd, &event.run, &place));
    CHECK(is_at(place.xyz, 8, 0, 0));
    OK(appetite_crowd_despawn(crowd, 1));
    OK(appetite_crowd_run_position(crowd, &event.run, &place));
    CHECK(!place.exists);
}

static void a_footstep_is_heard_and_told(AppetiteCrowd *crowd) {
    AppetiteName intruder = name(crowd, "intruder"), armed = name(crowd, "armed");
    OK(appetite_crowd_set_position(crowd, 2, -9, 0, 0));

    AppetiteStimulus footstep = {.size = sizeof footstep, .kind = intruder, .id = THIEF, .position = {3, 0, 4},
                                 .radius = 8, .has_awareness = true, .awareness = 0.25F};
    appetite_crowd_emit(crowd, &footstep);
    CHECK(memory_of(crowd, 1).awareness == 0.25F && memory_of(crowd, 2).target == APPETITE_NONE);

    float value = 1;
    footstep.has_awareness = false, footstep.fields = &armed, footstep.values = &value, footstep.field_count = 1;
    OK(appetite_crowd_emit(crowd, &footstep));
    OK(appetite_crowd_tell(crowd, 1, intruder, THIEF, 9));
    value = 0;
    OK(appetite_crowd_field(crowd, 2, intruder, THIEF, armed, &value));
    CHECK(value == 1 && memory_of(crowd, 2).awareness == 1);

    bool is_remembered;
    OK(appetite_crowd_is_remembered(crowd, intruder, THIEF, &is_remembered));
    CHECK(is_remembered);
    play(crowd, 5);
    OK(appetite_crowd_is_remembered(crowd, intruder, THIEF, &is_remembered));
    CHECK(!is_remembered);
}

static void an_explanation_says_why_the_thief_is_not_seen(AppetiteCrowd *crowd) {
    AppetiteName intruder = name(crowd, "intruder");
    AppetiteExplainedSight sight;
    move_thief(crowd, 12);
    OK(appetite_crowd_explain_sight(crowd, 1, intruder, THIEF, NULL, NULL, &sight));
    CHECK(sight.unseen == NULL && sight.distance == 12);
    OK(appetite_crowd_explain_sight(crowd, 1, intruder, THIEF, line_of_sight, NULL, &sight));
    SAME(sight.unseen, "when");
    HAS(sight.because, "in_view");

    AppetiteExplanation *why;
    size_t count;
    OK(appetite_crowd_explain(crowd, 2, NULL, NULL, &why));
    OK(appetite_explanation_sights(why, &sight, 1, &count));
    SAME(sight.unseen, "outside_cone");
    HAS(sight.text, "intruder 9 is not in sight");
    appetite_explanation_free(why);
}

static void a_point_is_chosen_by_a_measure(AppetiteCrowd *crowd) {
    AppetiteName spot = name(crowd, "spot");
    OK(appetite_crowd_despawn(crowd, 2));
    OK(appetite_crowd_set(crowd, 1, name(crowd, "afraid"), 1));
    move_thief(crowd, 8);
    AppetiteEvent hide = play(crowd, 1);
    uint64_t point;
    SIZED(AppetiteVector, place);
    OK(appetite_crowd_nearest_point(crowd, spot, -2.4F, 30, 0.9F, &point));
    OK(appetite_crowd_run_position(crowd, &hide.run, &place));
    CHECK(hide.run.target == point && is_at(place.xyz, -2, 0, 0));
    OK(appetite_crowd_point_position(crowd, spot, point, 3, &place));
    CHECK(is_at(place.xyz, -2, 3, 0));
    OK(appetite_crowd_nearest_point(crowd, spot, 1e30F, 0, 0, &point));
    OK(appetite_crowd_point_position(crowd, spot, point, 0, &place));
    CHECK(point == APPETITE_NONE && !place.exists);

    AppetiteExplanation *why;
    AppetiteExplainedMeasure threats, gap;
    size_t count;
    OK(appetite_crowd_explain(crowd, 1, NULL, NULL, &why));
    OK(appetite_explanation_measures(why, &threats, 1, &count));
    OK(appetite_explanation_option_measures(why, 0, &gap, 1, &count));
    SAME(threats.name, "threats");
    SAME(gap.over, "intruder");
    CHECK(threats.value == 1 && gap.value == 10 && gap.contributor_count == 1 && gap.contributors[0].target == THIEF);
    FAILS(BAD_ARGUMENT, "no option 99", appetite_explanation_option_measures(why, 99, &gap, 1, &count));
    appetite_explanation_free(why);
}

static void senses_are_described(AppetiteCrowd *crowd) {
    SIZED(AppetiteCone, cone);
    SIZED(AppetiteVector, facing);
    bool flag;
    OK(appetite_crowd_cone(crowd, 1, name(crowd, "intruder"), &cone));
    OK(appetite_crowd_facing(crowd, 2, &facing));
    CHECK(cone.has_sight && cone.range == 20 && cone.angle == 90 && cone.near_range == 1 && is_at(facing.xyz, -1, 0, 0));
    OK(appetite_crowd_cone(crowd, 1, name(crowd, "spot"), &cone));
    OK(appetite_crowd_remembers(crowd, 1, name(crowd, "spot"), &flag));
    CHECK(!cone.has_sight && !flag);
    OK(appetite_crowd_remembers(crowd, APPETITE_NONE, name(crowd, "intruder"), &flag));
    CHECK(flag);

    AppetiteBrain *brain;
    SIZED(AppetiteKindSensesInfo, intruder);
    SIZED(AppetiteKindSensesInfo, spot);
    SIZED(AppetiteValuesInfo, threats);
    OK(appetite_crowd_brain(crowd, name(crowd, "guard"), &brain));
    OK(appetite_brain_kind_senses(brain, 0, &intruder));
    OK(appetite_brain_kind_senses(brain, 1, &spot));
    OK(appetite_brain_input_values(brain, 1, &threats));
    OK(appetite_brain_uses_facing(brain, &flag));
    CHECK(intruder.has_sight && intruder.angle == 90 && intruder.forget == 5 && !intruder.plane);
    CHECK(spot.spacing == 2 && spot.forget == 0 && threats.is_measured && flag);
    SAME(spot.plane, "xz");
    appetite_brain_free(brain);
}

static float careless_sensor(void *user, const AppetiteSense *sense) {
    AppetiteMemory memory;
    size_t count;
    (void)user;
    NEEDS("positions", appetite_sense_positions(NULL));
    NEEDS("kind", appetite_sense_memories(NULL, &memory, 1, &count));
    FAILS(REFUSED, "intruder", appetite_sense_memories("intrudr", &memory, 1, &count));
    OK(appetite_sense_memories("intruder", &memory, 1, &count));
    CHECK(count == 1 && memory.target == sense->target && is_at(memory.position, 8, 0, 0));
    return 0;
}

static void mistakes_are_refused(AppetiteCrowd *crowd) {
    AppetiteName intruder = name(crowd, "intruder"), spot = name(crowd, "spot");
    AppetiteStimulus noise = {.size = sizeof noise, .kind = intruder, .has_awareness = true};
    AppetiteTarget point = {.size = sizeof point, .kind = spot, .has_position = true};
    AppetiteExplainedSight sight;
    SIZED(AppetiteSensePositions, ends);
    SIZED(AppetiteVector, vector);
    uint64_t id;
    FAILS(BAD_ARGUMENT, "awareness", appetite_crowd_emit(crowd, &noise));
    FAILS(BAD_ARGUMENT, "radius", appetite_crowd_tell(crowd, 1, intruder, THIEF, NAN));
    FAILS(BAD_ARGUMENT, "all zeros", appetite_crowd_set_facing(crowd, 1, 0, 0, 0));
    FAILS(REFUSED, "`forget` or `sight`", appetite_crowd_tell(crowd, 1, spot, THIEF, 1));
    FAILS(REFUSED, "is measured", appetite_crowd_set(crowd, 1, name(crowd, "threats"), 1));
    FAILS(REFUSED, "cannot be moved", appetite_crowd_set_target(crowd, &point));
    FAILS(REFUSED, "`grid`", appetite_crowd_nearest_point(crowd, intruder, 0, 0, 0, &id));
    FAILS(REFUSED, "no `sight`", appetite_crowd_explain_sight(crowd, 1, spot, 0, NULL, NULL, &sight));
    move_thief(crowd, 8);
    play(crowd, 1);
    FAILS(REFUSED, "only a sensor", appetite_sense_positions(&ends));

    NEEDS("stimulus", appetite_crowd_emit(crowd, NULL));
    NEEDS("run", appetite_crowd_run_position(crowd, NULL, &vector));
    NEEDS("memory", appetite_crowd_memory(crowd, 1, intruder, THIEF, NULL));
    NEEDS("sight", appetite_crowd_explain_sight(crowd, 1, intruder, THIEF, NULL, NULL, NULL));
    OK(appetite_crowd_explain_sight(crowd, 1, intruder, THIEF, careless_sensor, NULL, &sight));
    SAME(sight.unseen, "when");

    const uint64_t agents[] = {1, 2};
    const float facings[] = {NAN, 0, 0, 0, 0, 5};
    FAILS(BAD_ARGUMENT, "finite", appetite_crowd_set_facings(crowd, agents, 2, facings));
    OK(appetite_crowd_facing(crowd, 2, &vector));
    CHECK(is_at(vector.xyz, 0, 0, 1));
}

int main(void) {
    void (*const tests[])(AppetiteCrowd *) = {
        a_guard_goes_to_where_it_last_saw_the_thief, a_footstep_is_heard_and_told,
        an_explanation_says_why_the_thief_is_not_seen, a_point_is_chosen_by_a_measure,
        senses_are_described, mistakes_are_refused,
    };
    AppetiteBrain *brain;
    OK(appetite_brain_parse(GUARD, &brain));
    for (size_t index = 0; index < sizeof tests / sizeof *tests; index++) {
        AppetiteCrowd *crowd;
        AppetiteName guard;
        OK(appetite_crowd_new(0, &crowd));
        OK(appetite_crowd_add_brain(crowd, brain, &guard));
        OK(appetite_crowd_spawn(crowd, 1, guard));
        OK(appetite_crowd_spawn(crowd, 2, guard));
        OK(appetite_crowd_set_facing(crowd, 1, 1, 0, 0));
        OK(appetite_crowd_set_facing(crowd, 2, -3, 0, 0));
        tests[index](crowd);
        OK(appetite_crowd_free(crowd));
    }
    appetite_brain_free(brain);
}
