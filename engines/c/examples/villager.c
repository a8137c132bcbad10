/* A villager who wanders until hungry, and then eats. */
#include <appetite.h>
#include <stdio.h>
#include <stdlib.h>

static const char BRAIN[] = "inputs.hunger = [0, 100]\n"
                            "actions.eat = { consider.hunger = 'rising', until = 'hunger <= 0', hold = true }\n"
                            "actions.wander.weight = 0.4\n";

static void must(AppetiteStatus status) {
    if (status != APPETITE_STATUS_OK) {
        fprintf(stderr, "%s\n", appetite_last_error());
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    AppetiteBrain *brain;
    AppetiteCrowd *crowd;
    AppetiteName villager, hunger, eat, doing = 0;
    must(appetite_brain_parse(BRAIN, &brain));
    must(appetite_crowd_new(0, &crowd));
    must(appetite_crowd_add_brain(crowd, brain, &villager));
    appetite_brain_free(brain);
    must(appetite_crowd_find(crowd, APPETITE_SORT_INPUT, "hunger", &hunger));
    must(appetite_crowd_find(crowd, APPETITE_SORT_ACTION, "eat", &eat));
    must(appetite_crowd_spawn(crowd, 7, villager));

    float hungriness = 0;
    for (int second = 0; second < 20; second++) {
        must(appetite_crowd_set(crowd, 7, hunger, hungriness));
        must(appetite_crowd_tick(crowd, 1.0, NULL, NULL));

        AppetiteEvent event;
        size_t count;
        while (must(appetite_crowd_take_events(crowd, &event, sizeof event, 1, &count)), count > 0) {
            if (event.moment == APPETITE_MOMENT_START) {
                doing = event.run.action;
                printf("%2d s: %s\n", second, appetite_crowd_spell(crowd, doing));
            }
        }
        hungriness += doing == eat ? -20.0f : 10.0f;
    }
    must(appetite_crowd_free(crowd));
}
