/* The examples of docs/engines/c.md, but for its first, which is examples/villager.c. */
#include "check.h"

#define must OK

static const char BRAIN[] = "targets.bed.fields.in_view.lazy = true\n"
                            "actions.rest = { target = 'bed', when = 'target.in_view', steps = ['walk', 'sleep'] }\n";

typedef struct {
    float wall_x;
} Level;

static bool is_clear(const Level *level, const float *from, const float *to) {
    return (from[0] < level->wall_x) == (to[0] < level->wall_x);
}

static bool walk_toward(const float *place) { return place[0] == 3 && place[2] == 4; }

static float line_of_sight(void *user, const AppetiteSense *sense) {
    AppetiteSensePositions ends = {.size = sizeof ends};
    must(appetite_sense_positions(&ends));
    return ends.has_target ? (float)is_clear(user, ends.agent, ends.target) : sense->last_set;
}

static void tick(AppetiteCrowd *crowd, Level *level) {
    AppetiteTickOptions options = {.size = sizeof options, .sensor = line_of_sight, .user = level};
    must(appetite_crowd_tick(crowd, 1.0, &options, NULL));
}

static void walk(AppetiteCrowd *crowd, AppetiteRun run) {
    AppetiteVector place = {.size = sizeof place};
    must(appetite_crowd_run_position(crowd, &run, &place));
    if (place.exists && walk_toward(place.xyz)) {
        must(appetite_crowd_finish(crowd, run.agent, run.ticket, APPETITE_OUTCOME_DONE, NULL));
    }
}

/* Its step is 0 if there is no event. */
static AppetiteRun next_run(AppetiteCrowd *crowd) {
    AppetiteEvent event = {.run.step = 0};
    size_t count;
    OK(appetite_crowd_take_events(crowd, &event, sizeof event, 1, &count));
    return event.run;
}

int main(void) {
    AppetiteBrain *brain;
    AppetiteCrowd *crowd;
    AppetiteName sleeper, bed_kind;
    OK(appetite_brain_parse(BRAIN, &brain));
    OK(appetite_crowd_new(0, &crowd));
    OK(appetite_crowd_add_brain(crowd, brain, &sleeper));
    appetite_brain_free(brain);
    OK(appetite_crowd_find(crowd, APPETITE_SORT_KIND, "bed", &bed_kind));
    OK(appetite_crowd_spawn(crowd, 7, sleeper));

    AppetiteTarget bed = {.size = sizeof bed, .kind = bed_kind, .id = 1,
                          .has_position = true, .position = {3, 0, 4}};
    must(appetite_crowd_set_target(crowd, &bed));

    Level level = {.wall_x = 2};
    tick(crowd, &level);
    CHECK(next_run(crowd).step == 0);

    level.wall_x = 9;
    tick(crowd, &level);
    AppetiteRun run = next_run(crowd);
    SAME(appetite_crowd_spell(crowd, run.step), "walk");
    walk(crowd, run);
    SAME(appetite_crowd_spell(crowd, next_run(crowd).step), "sleep");

    /* A late report does nothing. */
    walk(crowd, run);
    CHECK(next_run(crowd).step == 0);
    OK(appetite_crowd_free(crowd));
}
