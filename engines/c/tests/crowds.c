/* Commands, ticks, events and questions, used well. */
#include "village.h"

static float input(const Village *it, uint64_t agent, AppetiteName name) {
    float value = -1;
    OK(appetite_crowd_get(it->crowd, agent, name, &value));
    return value;
}

static AppetiteTargetInfo bed_info(const Village *it, uint64_t agent, uint64_t id) {
    SIZED(AppetiteTargetInfo, info);
    OK(appetite_crowd_target(it->crowd, agent, it->bed, id, &info));
    return info;
}

static void an_action_starts_steps_and_ends(Village *it) {
    OK(appetite_crowd_despawn(it->crowd, 2));
    OK(appetite_crowd_set(it->crowd, 1, it->hunger, 75));
    tick(it, 0);
    AppetiteEvent walk = next_event(it);
    CHECK(walk.moment == APPETITE_MOMENT_START && walk.reason == APPETITE_REASON_NONE && walk.score == 0.75f);
    CHECK(walk.run.agent == 1 && walk.run.action == it->eat && walk.run.target == APPETITE_NONE);
    SAME(appetite_crowd_spell(it->crowd, walk.run.step), "walk");
    tick(it, 0.25);
    CHECK(agent_info(it, 1).elapsed == 0.25 && agent_info(it, 1).run.ticket == walk.run.ticket);

    bool was_current = false;
    OK(appetite_crowd_finish(it->crowd, 1, walk.run.ticket, APPETITE_OUTCOME_DONE, &was_current));
    CHECK(was_current);
    OK(appetite_crowd_finish(it->crowd, 1, walk.run.ticket, APPETITE_OUTCOME_DONE, &was_current));
    CHECK(!was_current);
    AppetiteEvent chew = next_event(it);
    CHECK(chew.moment == APPETITE_MOMENT_STEP && chew.run.step_index == 1 && isnan(chew.score));
    CHECK(chew.run.step == find(it->crowd, APPETITE_SORT_STEP, "chew"));

    OK(appetite_crowd_finish(it->crowd, 1, chew.run.ticket, APPETITE_OUTCOME_FAILED, NULL));
    AppetiteEvent end = next_event(it);
    CHECK(end.moment == APPETITE_MOMENT_END && end.reason == APPETITE_REASON_FAILED);
    SAME(appetite_reason_name(end.reason), "failed");
    CHECK(agent_info(it, 1).run.action == 0);
}

static void values_are_written_in_bulk(Village *it) {
    const uint64_t agents[] = {2, 1};
    const AppetiteName inputs[] = {it->hunger, it->fatigue};
    const float values[] = {1, 2, 3, 4, 5, 6};
    OK(appetite_crowd_set_many(it->crowd, agents, 2, inputs, 2, values));
    CHECK(input(it, 2, it->fatigue) == 2 && input(it, 1, it->hunger) == 3);
    OK(appetite_crowd_set_positions(it->crowd, agents, 2, values));
    CHECK(agent_info(it, 1).position[0] == 4 && agent_info(it, 2).position[2] == 3);
    OK(appetite_crowd_set_position(it->crowd, 1, 7, 8, 9));
    CHECK(agent_info(it, 1).position[1] == 8);
    OK(appetite_crowd_set_shared(it->crowd, it->hour, 13));
    CHECK(input(it, APPETITE_NONE, it->hour) == 13);
}

static void a_refusal_in_bulk_does_not_stop_the_rest(Village *it) {
    const uint64_t agents[] = {NOBODY, 1};
    const AppetiteName inputs[] = {it->hunger, NO_NAME, it->fatigue};
    const float values[] = {1, 2, 3, 4, 5, 6};
    FAILS(REFUSED, "no agent", appetite_crowd_set_many(it->crowd, agents, 2, inputs, 1, values));
    CHECK(input(it, 1, it->hunger) == 2);
    FAILS(BAD_ARGUMENT, "no name", appetite_crowd_set_many(it->crowd, agents, 2, inputs, 3, values));
    CHECK(input(it, 1, it->hunger) == 4 && input(it, 1, it->fatigue) == 6);
    FAILS(REFUSED, "no agent", appetite_crowd_set_positions(it->crowd, agents, 2, values));
    CHECK(agent_info(it, 1).position[0] == 4);
}

static void agents_are_steered(Village *it) {
    OK(appetite_crowd_order(it->crowd, 1, it->sleep, BED));
    AppetiteEvent start = next_event(it);
    CHECK(start.run.kind == it->bed && start.run.target == BED && agent_info(it, 1).is_ordered);
    OK(appetite_crowd_lock(it->crowd, 1, true));
    CHECK(agent_info(it, 1).is_locked && !agent_info(it, 1).is_paused);
    OK(appetite_crowd_pause(it->crowd, 1, true));
    CHECK(agent_info(it, 1).is_paused);
    OK(appetite_crowd_cancel(it->crowd, 1));
    CHECK(next_event(it).reason == APPETITE_REASON_CANCELLED);

    bool is_on = true;
    OK(appetite_crowd_enable(it->crowd, 2, it->awake, false));
    OK(appetite_crowd_is_enabled(it->crowd, 2, it->awake, &is_on));
    CHECK(!is_on);
    OK(appetite_crowd_is_enabled(it->crowd, 1, it->awake, &is_on));
    CHECK(is_on);
}

static void turns_are_budgeted_and_foretold(Village *it) {
    uint64_t agents[2];
    size_t count;
    OK(appetite_crowd_agents(it->crowd, agents, 2, &count));
    CHECK(count == 2 && agents[0] + agents[1] == 3);

    AppetiteTickOptions options = {.size = sizeof options, .has_budget = true, .budget = 1};
    SIZED(AppetiteTickReport, report);
    OK(appetite_crowd_tick(it->crowd, 0, &options, &report));
    CHECK(report.turns == 1);
    tick(it, 0);
    OK(appetite_crowd_due(it->crowd, 0, NULL, 0, &count));
    CHECK(count == 0);
    OK(appetite_crowd_wake(it->crowd, 2));
    OK(appetite_crowd_due(it->crowd, 0, agents, 2, &count));
    CHECK(count == 1 && agents[0] == 2);
}

static void targets_and_goals_come_and_go(Village *it) {
    AppetiteTarget goal = bed_at(it, 11, 1);
    goal.is_goal = true;
    goal.agent = 1;
    OK(appetite_crowd_set_target(it->crowd, &goal));
    CHECK(bed_info(it, 1, 11).position[0] == 1 && !bed_info(it, 2, 11).is_known);
    float comfort;
    OK(appetite_crowd_field(it->crowd, 1, it->bed, 11, it->comfort, &comfort));
    CHECK(comfort == 4);
    OK(appetite_crowd_field(it->crowd, APPETITE_NONE, it->bed, 11, it->comfort, &comfort));
    CHECK(isnan(comfort));

    AppetiteNearby nearest[3];
    size_t count;
    OK(appetite_crowd_nearest(it->crowd, 1, it->bed, nearest, 3, &count));
    CHECK(count == 2 && nearest[0].target == 11 && nearest[1].distance == 3);
    OK(appetite_crowd_nearest(it->crowd, 1, it->bed, nearest, 1, &count));
    CHECK(count == 1);

    OK(appetite_crowd_remove_goal(it->crowd, 1, it->bed, 11));
    CHECK(!bed_info(it, 1, 11).is_known);
    OK(appetite_crowd_set_target(it->crowd, &goal));
    OK(appetite_crowd_remove_goals(it->crowd, 1, it->bed));
    CHECK(!bed_info(it, 1, 11).is_known);

    AppetiteTarget shared = bed_at(it, 11, 1);
    OK(appetite_crowd_set_target(it->crowd, &shared));
    OK(appetite_crowd_remove_target(it->crowd, it->bed, 11));
    CHECK(!bed_info(it, 1, 11).is_known && bed_info(it, 1, BED).is_known);
    OK(appetite_crowd_remove_targets(it->crowd, it->bed));
    CHECK(!bed_info(it, 1, BED).is_known);
}

static void claims_respect_capacity(Village *it) {
    tick(it, 0);
    OK(appetite_crowd_claim(it->crowd, 2, it->bed, BED));
    FAILS(REFUSED, "no room", appetite_crowd_claim(it->crowd, 1, it->bed, BED));
    AppetiteTarget wider = {.size = sizeof wider, .kind = it->bed, .id = BED, .has_capacity = true, .capacity = 2};
    OK(appetite_crowd_set_target(it->crowd, &wider));
    AppetiteTargetInfo info = bed_info(it, APPETITE_NONE, BED);
    CHECK(info.has_capacity && info.capacity == 2 && info.has_position && info.position[0] == 3);
    OK(appetite_crowd_claim(it->crowd, 1, it->bed, BED));

    uint64_t agents[2];
    size_t count;
    OK(appetite_crowd_claimants(it->crowd, it->bed, BED, agents, 2, &count));
    CHECK(count == 2 && agents[0] == 1 && agents[1] == 2);
}

static void brains_are_swapped_and_reloaded(Village *it) {
    AppetiteName later = find(it->crowd, APPETITE_SORT_ANY, "dance");
    AppetiteBrain *brain;
    OK(appetite_brain_parse("name = 'guard'\n[actions.patrol]", &brain));
    FAILS(REFUSED, "guard", appetite_crowd_reload(it->crowd, brain));
    OK(appetite_crowd_add_brain(it->crowd, brain, NULL));
    FAILS(REFUSED, "already", appetite_crowd_add_brain(it->crowd, brain, NULL));
    appetite_brain_free(brain);
    AppetiteName guard = find(it->crowd, APPETITE_SORT_BRAIN, "guard");
    OK(appetite_crowd_swap(it->crowd, 1, guard));
    CHECK(agent_info(it, 1).brain == guard);
    FAILS(REFUSED, "dance", appetite_crowd_order(it->crowd, 1, later, APPETITE_NONE));

    OK(appetite_brain_parse("name = 'guard'\n[actions.dance]", &brain));
    OK(appetite_crowd_reload(it->crowd, brain));
    appetite_brain_free(brain);
    OK(appetite_crowd_order(it->crowd, 1, later, APPETITE_NONE));
    SIZED(AppetiteActionInfo, action);
    OK(appetite_crowd_brain(it->crowd, guard, &brain));
    OK(appetite_brain_action(brain, 0, &action));
    SAME(action.name, "dance");
    appetite_brain_free(brain);
}

static void a_value_that_is_no_number_is_reported(Village *it) {
    SIZED(AppetiteTickReport, report);
    SIZED(AppetiteInvalid, invalid);
    OK(appetite_crowd_set(it->crowd, 2, it->hunger, NAN));
    OK(appetite_crowd_tick(it->crowd, 0, NULL, &report));
    CHECK(report.invalid == 1);
    OK(appetite_crowd_invalid(it->crowd, 0, &invalid));
    CHECK(invalid.agent == 2 && invalid.action == it->eat);
    HAS(invalid.message, "hunger");
    FAILS(BAD_ARGUMENT, "no invalid option 1", appetite_crowd_invalid(it->crowd, 1, &invalid));
}

/* Only agent 2 finds the bed soft, and only agent 1 is in danger. */
static float sense(void *user, const AppetiteSense *sense) {
    const Village *it = user;
    if (sense->name == it->comfort) {
        CHECK(sense->kind == it->bed && sense->target == BED && sense->last_set == 4);
        return sense->agent == 2 ? 4 : 0;
    }
    SAME(appetite_crowd_spell(it->crowd, sense->name), "danger");
    CHECK(sense->size == sizeof *sense && sense->kind == 0 && sense->target == APPETITE_NONE);
    return sense->agent == 1 ? 1 : 0;
}

static void a_sensor_answers_for_lazy_values(Village *it) {
    AppetiteExplanation *explanation;
    SIZED(AppetiteExplanationInfo, info);
    OK(appetite_crowd_explain(it->crowd, 1, sense, it, &explanation));
    OK(appetite_explanation_info(explanation, &info));
    SAME(info.action, "flee");
    appetite_explanation_free(explanation);

    AppetiteTickOptions options = {.size = sizeof options, .sensor = sense, .user = it};
    SIZED(AppetiteTickReport, report);
    OK(appetite_crowd_set(it->crowd, 2, it->fatigue, 1));
    OK(appetite_crowd_tick(it->crowd, 0, &options, &report));
    CHECK(report.sensed >= 2 && agent_info(it, 2).run.action == it->sleep);
    SAME(appetite_crowd_spell(it->crowd, agent_info(it, 1).run.action), "flee");
}

static void threads_change_nothing(Village *it) {
    Village alone = new_village();
    AppetiteThreads *threads;
    OK(appetite_threads_new(2, &threads));
    for (uint64_t agent = 100; agent < 3000; agent++) {
        OK(appetite_crowd_spawn(it->crowd, agent, it->villager));
        OK(appetite_crowd_spawn(alone.crowd, agent, alone.villager));
    }
    AppetiteTickOptions options = {.size = sizeof options, .threads = threads};
    OK(appetite_crowd_tick(it->crowd, 0, &options, NULL));
    tick(&alone, 0);
    CHECK(state_hash(it) == state_hash(&alone));
    appetite_threads_free(threads);
    free_village(&alone);
}

static void the_game_sets_and_lifts_bars(Village *it) {
    OK(appetite_crowd_set(it->crowd, 1, it->fatigue, 1));
    OK(appetite_crowd_bar(it->crowd, 1, it->sleep, BED, 60));
    tick(it, 1);
    CHECK(agent_info(it, 1).run.action == it->idle);
    OK(appetite_crowd_unbar(it->crowd, 2, 0, APPETITE_NONE));
    OK(appetite_crowd_unbar(it->crowd, APPETITE_NONE, it->bed, BED + 1));
    tick(it, 1);
    CHECK(agent_info(it, 1).run.action == it->idle);
    OK(appetite_crowd_unbar(it->crowd, APPETITE_NONE, it->bed, APPETITE_NONE));
    OK(appetite_crowd_reset_cooldown(it->crowd, 1, it->sleep));
    tick(it, 0);
    CHECK(agent_info(it, 1).run.action == it->sleep);
    CHECK(appetite_crowd_bar(it->crowd, 1, it->sleep, BED, -1) == APPETITE_STATUS_BAD_ARGUMENT);
    CHECK(appetite_crowd_unbar(it->crowd, 1, 0, BED) == APPETITE_STATUS_BAD_ARGUMENT);
}

static void a_brain_goes_once_its_agents_have(Village *it) {
    uint32_t first = 0, second = 0;
    OK(appetite_crowd_generation(it->crowd, 1, &first));
    OK(appetite_crowd_despawn(it->crowd, 1));
    CHECK(appetite_crowd_remove_brain(it->crowd, it->villager) == APPETITE_STATUS_REFUSED);
    OK(appetite_crowd_despawn(it->crowd, 2));
    OK(appetite_crowd_remove_brain(it->crowd, it->villager));
    CHECK(appetite_crowd_spawn(it->crowd, 1, it->villager) == APPETITE_STATUS_REFUSED);
    OK(appetite_crowd_add_brain(it->crowd, it->brain, NULL));
    OK(appetite_crowd_spawn(it->crowd, 1, it->villager));
    OK(appetite_crowd_generation(it->crowd, 1, &second));
    CHECK(first != second);
}

static void goals_are_listed_and_replaced(Village *it) {
    uint64_t ids[4] = {0};
    size_t count = 0;
    for (uint64_t id = 1; id <= 3; id++) {
        AppetiteTarget goal = bed_at(it, id, 1);
        goal.is_goal = true;
        goal.agent = 1;
        OK(appetite_crowd_set_target(it->crowd, &goal));
    }
    OK(appetite_crowd_order(it->crowd, 1, it->sleep, 2));
    OK(appetite_crowd_retain_goals(it->crowd, 1, it->bed, (uint64_t[]){3}, 1, true));
    OK(appetite_crowd_targets(it->crowd, 1, it->bed, ids, 4, &count));
    CHECK(count == 3 && ids[0] == 2 && ids[1] == 3 && ids[2] == BED);
    OK(appetite_crowd_remove_goals_on(it->crowd, it->bed, 3));
    OK(appetite_crowd_goals(it->crowd, 1, it->bed, ids, 4, &count));
    CHECK(count == 1 && ids[0] == 2);
    OK(appetite_crowd_targets(it->crowd, APPETITE_NONE, it->bed, ids, 4, &count));
    CHECK(count == 1 && ids[0] == BED && appetite_delivery_limit(2) > 2);
}

int main(void) {
    RUN(a_refusal_in_bulk_does_not_stop_the_rest,
        an_action_starts_steps_and_ends, values_are_written_in_bulk, agents_are_steered,
        turns_are_budgeted_and_foretold, targets_and_goals_come_and_go, claims_respect_capacity,
        brains_are_swapped_and_reloaded, a_value_that_is_no_number_is_reported, a_sensor_answers_for_lazy_values,
        threads_change_nothing, the_game_sets_and_lifts_bars, a_brain_goes_once_its_agents_have,
        goals_are_listed_and_replaced);
}
