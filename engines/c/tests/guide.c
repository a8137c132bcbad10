/* The example that docs/engines/c.md opens with. */
#include "check.h"

static int guide(void) {
    AppetiteBrain *brain;
    AppetiteCrowd *crowd;
    AppetiteName villager, hunger;
    if (appetite_brain_load("villager.toml", &brain) != APPETITE_STATUS_OK) {
        fprintf(stderr, "%s\n", appetite_last_error()); /* Each mistake, with its line. */
        return 1;
    }
    appetite_crowd_new(0, &crowd);
    appetite_crowd_add_brain(crowd, brain, &villager);
    appetite_brain_free(brain);
    appetite_crowd_find(crowd, APPETITE_SORT_INPUT, "hunger", &hunger);
    appetite_crowd_spawn(crowd, 7, villager);

    /* On each frame: write inputs, tick, and read events. */
    appetite_crowd_set(crowd, 7, hunger, 80);
    appetite_crowd_tick(crowd, 1.0 / 60, NULL, NULL);
    AppetiteEvent event;
    size_t count;
    while (appetite_crowd_take_events(crowd, &event, sizeof event, 1, &count) == APPETITE_STATUS_OK && count) {
        if (event.moment == APPETITE_MOMENT_START) puts(appetite_crowd_spell(crowd, event.run.action));
    }

    appetite_crowd_free(crowd);
    return 0;
}

int main(void) {
    write_file("villager.toml", "inputs.hunger = [0, 100]\nactions.eat.consider.hunger = 'rising'\n");
    CHECK(guide() == 0);
    /* It looks at few statuses, but any call that failed would have left a message. */
    SAME(appetite_last_error(), "");
}
