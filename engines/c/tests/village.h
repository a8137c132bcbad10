/* The crowd that the tests share: agents 1 and 2, and one bed, 10. */
#ifndef VILLAGE_H
#define VILLAGE_H

#include "check.h"

static const char VILLAGER[] =
    "name = 'villager'\n"
    "meta = { colour = 'red' }\n"
    "decide.interval = 0.5\n"
    "inputs.hunger = { range = [0, 100], default = 5 }\n"
    "inputs.fatigue = [0, 1]\n"
    "inputs.danger = { lazy = true }\n"
    "inputs.hour = { range = [0, 24], shared = true }\n"
    "groups.awake = true\n"
    "targets.bed = { fields.comfort = { range = [0, 4], lazy = true }, capacity = 1 }\n"
    "actions.eat = { consider.hunger = 'rising', steps = ['walk', 'chew'], groups = ['awake'] }\n"
    "actions.sleep = { target = 'bed', consider = { fatigue = 'rising', soft.input = 'target.comfort' } }\n"
    "actions.flee.consider.danger = 'rising'\n"
    "actions.idle.weight = 0.25\n";

enum { BED = 10, NOBODY = 99, NO_NAME = 12345 };

typedef struct {
    AppetiteBrain *brain;
    AppetiteCrowd *crowd;
    AppetiteName villager, hunger, fatigue, hour, bed, comfort, eat, sleep, idle, awake;
} Village;

static inline AppetiteName find(const AppetiteCrowd *crowd, AppetiteSort sort, const char *text) {
    AppetiteName name = 0;
    OK(appetite_crowd_find(crowd, sort, text, &name));
    return name;
}

static inline AppetiteTarget bed_at(const Village *it, uint64_t id, float x) {
    static const float comfort = 4;
    return (AppetiteTarget){.size = sizeof(AppetiteTarget), .kind = it->bed, .id = id,
                            .has_position = true, .position = {x, 0, 0},
                            .fields = &it->comfort, .values = &comfort, .field_count = 1};
}

static inline Village new_village(void) {
    Village it = {0};
    OK(appetite_brain_parse(VILLAGER, &it.brain));
    OK(appetite_crowd_new(0, &it.crowd));
    OK(appetite_crowd_add_brain(it.crowd, it.brain, &it.villager));
    it.hunger = find(it.crowd, APPETITE_SORT_INPUT, "hunger");
    it.fatigue = find(it.crowd, APPETITE_SORT_INPUT, "fatigue");
    it.hour = find(it.crowd, APPETITE_SORT_INPUT, "hour");
    it.bed = find(it.crowd, APPETITE_SORT_KIND, "bed");
    it.comfort = find(it.crowd, APPETITE_SORT_FIELD, "comfort");
    it.eat = find(it.crowd, APPETITE_SORT_ACTION, "eat");
    it.sleep = find(it.crowd, APPETITE_SORT_ACTION, "sleep");
    it.idle = find(it.crowd, APPETITE_SORT_ACTION, "idle");
    it.awake = find(it.crowd, APPETITE_SORT_SWITCH, "awake");
    OK(appetite_crowd_spawn(it.crowd, 1, it.villager));
    OK(appetite_crowd_spawn(it.crowd, 2, it.villager));
    AppetiteTarget bed = bed_at(&it, BED, 3);
    OK(appetite_crowd_set_target(it.crowd, &bed));
    return it;
}

static inline void free_village(Village *it) {
    OK(appetite_crowd_free(it->crowd));
    appetite_brain_free(it->brain);
}

static inline AppetiteAgentInfo agent_info(const Village *it, uint64_t agent) {
    SIZED(AppetiteAgentInfo, info);
    OK(appetite_crowd_agent(it->crowd, agent, &info));
    return info;
}

static inline uint64_t state_hash(const Village *it) {
    uint64_t hash = 0;
    OK(appetite_crowd_state_hash(it->crowd, &hash));
    return hash;
}

static inline void tick(const Village *it, double seconds) {
    OK(appetite_crowd_tick(it->crowd, seconds, NULL, NULL));
}

static inline AppetiteEvent next_event(const Village *it) {
    AppetiteEvent event = {0};
    size_t count = 0;
    OK(appetite_crowd_take_events(it->crowd, &event, sizeof event, 1, &count));
    CHECK(count == 1);
    return event;
}

/* Gives each test a village of its own. */
#define RUN(...) run_tests((Test[]){__VA_ARGS__, NULL})
typedef void (*Test)(Village *it);

static inline void run_tests(const Test *tests) {
    for (; *tests; tests++) {
        Village it = new_village();
        (*tests)(&it);
        free_village(&it);
    }
}

#endif
