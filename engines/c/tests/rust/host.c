/* Stands for an engine that has loaded only a game's own Rust library: crates/appetite-c/examples/game.rs. */
#include "../village.h"

bool game_starve(AppetiteCrowd *crowd, float amount);

static void the_game_works_on_the_engines_crowd(Village *it) {
    CHECK(game_starve(it->crowd, 70));
    tick(it, 0);
    AppetiteEvent start = next_event(it);
    CHECK(start.run.action == it->eat && start.score == 0.75f);
    CHECK(!game_starve(NULL, 70));
}

int main(void) {
    RUN(the_game_works_on_the_engines_crowd);
}
