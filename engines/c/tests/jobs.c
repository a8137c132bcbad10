/* Needs, exit steps, parties, orders and named values. */
#include "village.h"

static const char COLONIST[] =
    "name = 'colonist'\n"
    "inputs.stance.values = ['calm', 'alert']\n"
    "inputs.weather = { values = ['sun', 'rain'], shared = true }\n"
    "inputs.lonely = 'flag'\n"
    "targets.crate = { fields.stuff.values = ['wood', 'stone'], capacity = 1 }\n"
    "targets.shelf.capacity = 1\n"
    "targets.colonist.agents = true\n"
    "[actions.haul]\n"
    "target = 'crate'\n"
    "needs.shelf = {}\n"
    "steps = [{ name = 'fetch', seconds = 2 }, { name = 'carry', to = 'shelf', exit = 'put_down' }]\n"
    "[actions]\n"
    "chat = { target = 'colonist', partner = 'listen', when = 'lonely' }\n"
    "listen = { target = 'colonist', invited = true }\n"
    "inspect = { target = 'shelf', invited = true, consumes = true }\n";

enum { CRATE = 10, SHELF = 20 };

static AppetiteName name(const AppetiteCrowd *crowd, const char *text) { return find(crowd, APPETITE_SORT_ANY, text); }

static void add(AppetiteCrowd *crowd, const char *kind, uint64_t id) {
    AppetiteTarget target = {.size = sizeof target, .kind = name(crowd, kind), .id = id};
    OK(appetite_crowd_set_target(crowd, &target));
}

static AppetiteEvent take(AppetiteCrowd *crowd) {
    AppetiteEvent event;
    size_t count;
    OK(appetite_crowd_take_events(crowd, &event, sizeof event, 1, &count));
    CHECK(count == 1);
    return event;
}

static AppetiteEvent first_event_after(AppetiteCrowd *crowd, double seconds) {
    OK(appetite_crowd_tick(crowd, seconds, NULL, NULL));
    return take(crowd);
}

static AppetiteProgress progress_of(const AppetiteCrowd *crowd, uint64_t agent) {
    SIZED(AppetiteProgress, progress);
    OK(appetite_crowd_progress(crowd, agent, &progress));
    return progress;
}

static void a_haul_has_a_pick_a_timed_step_and_an_exit(AppetiteCrowd *crowd) {
    add(crowd, "crate", CRATE);
    add(crowd, "shelf", SHELF);
    AppetiteEvent event = first_event_after(crowd, 1);

    AppetitePick picks[4];
    size_t count;
    appetite_crowd_start_picks(crowd, event.run.agent, event.run.ticket, picks, 4, &count);
    CHECK(count == 1 && picks[0].target == SHELF && picks[0].label == name(crowd, "shelf"));

    AppetiteProgress fetch = progress_of(crowd, 1);
    CHECK(fetch.destination == CRATE && fetch.finishes_by_itself && fetch.step_seconds == 2);
    CHECK(first_event_after(crowd, 2).reason == APPETITE_REASON_NONE);
    AppetiteProgress carry = progress_of(crowd, 1);
    CHECK(carry.destination == SHELF && carry.destination_kind == picks[0].kind);
    CHECK(!carry.finishes_by_itself && isnan(carry.step_seconds));

    OK(appetite_crowd_cancel(crowd, 1));
    AppetiteEvent put_down = take(crowd);
    CHECK(put_down.moment == APPETITE_MOMENT_STEP && put_down.reason == APPETITE_REASON_CANCELLED);
    CHECK(progress_of(crowd, 1).exit_reason == APPETITE_REASON_CANCELLED);
    OK(appetite_crowd_finish(crowd, 1, put_down.run.ticket, APPETITE_OUTCOME_DONE, NULL));
    AppetiteEvent end = take(crowd);
    CHECK(end.moment == APPETITE_MOMENT_END && end.reason == APPETITE_REASON_CANCELLED);
}

static size_t picks_held(const AppetiteCrowd *crowd) {
    AppetitePick pick;
    size_t count;
    OK(appetite_crowd_picks(crowd, 1, &pick, 1, &count));
    return count;
}

static size_t claimants_of(const AppetiteCrowd *crowd, uint64_t shelf) {
    uint64_t agent;
    size_t count;
    OK(appetite_crowd_claimants(crowd, name(crowd, "shelf"), shelf, &agent, 1, &count));
    return count;
}

static void a_stale_ticket_neither_claims_nor_releases(AppetiteCrowd *crowd) {
    AppetiteName shelf = name(crowd, "shelf");
    add(crowd, "crate", CRATE);
    add(crowd, "shelf", SHELF);
    uint64_t ticket = first_event_after(crowd, 1).run.ticket;
    bool was_current;
    OK(appetite_crowd_release_with(crowd, 1, ticket + 1, shelf, SHELF, &was_current));
    CHECK(!was_current && picks_held(crowd) == 1);
    OK(appetite_crowd_release_with(crowd, 1, ticket, shelf, SHELF, &was_current));
    CHECK(was_current && picks_held(crowd) == 0);
    size_t count;
    FAILS(SHORT_BUFFER, "takes 1", appetite_crowd_start_picks(crowd, 1, ticket, NULL, 0, &count));

    OK(appetite_crowd_claim_with(crowd, 1, ticket + 1, shelf, SHELF, &was_current));
    CHECK(!was_current && claimants_of(crowd, SHELF) == 0);
    OK(appetite_crowd_claim_with(crowd, 1, ticket, shelf, SHELF, NULL));
    CHECK(claimants_of(crowd, SHELF) == 1);
    OK(appetite_crowd_release(crowd, 1, shelf, SHELF));
    CHECK(claimants_of(crowd, SHELF) == 0);
}

static void a_guest_has_a_leader_who_can_abandon_it(AppetiteCrowd *crowd) {
    OK(appetite_crowd_spawn(crowd, 2, name(crowd, "colonist")));
    add(crowd, "colonist", 1);
    add(crowd, "colonist", 2);
    OK(appetite_crowd_set(crowd, 1, name(crowd, "lonely"), 1));
    AppetiteEvent chat = first_event_after(crowd, 1), listen = take(crowd);
    uint64_t leader, party[2];
    size_t count;
    OK(appetite_crowd_start_leader(crowd, 1, chat.run.ticket, &leader));
    CHECK(leader == APPETITE_NONE);
    OK(appetite_crowd_start_leader(crowd, 2, listen.run.ticket, &leader));
    CHECK(leader == 1 && progress_of(crowd, 2).leader == 1);
    OK(appetite_crowd_party(crowd, 2, party, 2, &count));
    CHECK(count == 2 && party[0] == 1 && party[1] == 2);

    OK(appetite_crowd_set(crowd, 1, name(crowd, "lonely"), 0));
    OK(appetite_crowd_cancel(crowd, 1));
    take(crowd);
    SAME(appetite_reason_name(first_event_after(crowd, 1).reason), "abandoned");
}

static void orders_wait_and_one_with_no_target_is_dropped(AppetiteCrowd *crowd) {
    AppetiteName inspect = name(crowd, "inspect");
    add(crowd, "shelf", SHELF);
    add(crowd, "shelf", SHELF + 1);
    AppetiteOrderOptions options = {.size = sizeof options, .is_queued = true};
    OK(appetite_crowd_give_order(crowd, 1, inspect, SHELF, &options));
    options.has_priority = true;
    options.priority = 5;
    OK(appetite_crowd_give_order(crowd, 1, inspect, SHELF + 1, &options));
    AppetiteWaitingOrder orders[2];
    size_t count;
    OK(appetite_crowd_orders(crowd, 1, orders, 2, &count));
    CHECK(count == 2 && orders[0].action == inspect && orders[0].target == SHELF);
    CHECK(isnan(orders[0].priority) && orders[1].priority == 5 && orders[1].kind == name(crowd, "shelf"));

    OK(appetite_crowd_remove_target(crowd, name(crowd, "shelf"), SHELF));
    AppetiteEvent dropped = first_event_after(crowd, 1);
    CHECK(dropped.moment == APPETITE_MOMENT_DROPPED && dropped.run.action == inspect && dropped.run.target == SHELF);
    OK(appetite_crowd_cancel_all(crowd, 1));
    OK(appetite_crowd_orders(crowd, 1, orders, 2, &count));
    CHECK(count == 0);

    options.priority = NAN;
    FAILS(BAD_ARGUMENT, "finite", appetite_crowd_give_order(crowd, 1, inspect, SHELF + 1, &options));
    NEEDS("options", appetite_crowd_give_order(crowd, 1, inspect, SHELF + 1, NULL));
}

static void a_goal_is_consumed(AppetiteCrowd *crowd) {
    AppetiteTarget goal = {.size = sizeof goal, .kind = name(crowd, "shelf"), .id = SHELF, .is_goal = true, .agent = 1};
    OK(appetite_crowd_set_target(crowd, &goal));
    OK(appetite_crowd_order(crowd, 1, name(crowd, "inspect"), SHELF));
    bool before, after;
    OK(appetite_crowd_has_goal(crowd, 1, goal.kind, SHELF, &before));
    OK(appetite_crowd_finish(crowd, 1, take(crowd).run.ticket, APPETITE_OUTCOME_DONE, NULL));
    OK(appetite_crowd_has_goal(crowd, 1, goal.kind, SHELF, &after));
    CHECK(before && !after);
}

static void values_are_set_and_read_by_name(AppetiteCrowd *crowd) {
    AppetiteName stance = name(crowd, "stance"), weather = name(crowd, "weather");
    AppetiteName crate = name(crowd, "crate"), stuff = name(crowd, "stuff"), value;
    appetite_crowd_set_named(crowd, 1, stance, "alert");
    OK(appetite_crowd_input_name(crowd, 1, stance, &value));
    SAME(appetite_crowd_spell(crowd, value), "alert");
    OK(appetite_crowd_set_shared_named(crowd, weather, "rain"));
    OK(appetite_crowd_input_name(crowd, 1, weather, &value));
    SAME(appetite_crowd_spell(crowd, value), "rain");
    OK(appetite_crowd_input_name(crowd, 1, name(crowd, "lonely"), &value));
    CHECK(value == 0);
    FAILS(REFUSED, "`alert`", appetite_crowd_set_named(crowd, 1, stance, "alerd"));
    NEEDS("value", appetite_crowd_set_named(crowd, 1, stance, NULL));

    float stone;
    OK(appetite_crowd_field_value(crowd, crate, stuff, "stone", &stone));
    AppetiteTarget target = {.size = sizeof target, .kind = crate, .id = CRATE,
                             .fields = &stuff, .values = &stone, .field_count = 1};
    OK(appetite_crowd_set_target(crowd, &target));
    OK(appetite_crowd_field_name(crowd, APPETITE_NONE, crate, CRATE, stuff, &value));
    SAME(appetite_crowd_spell(crowd, value), "stone");
}

static void a_brain_describes_its_jobs_and_values(const AppetiteBrain *brain) {
    SIZED(AppetiteValuesInfo, values);
    OK(appetite_brain_input_values(brain, 2, &values));
    CHECK(values.is_flag && values.is_whole && values.name_count == 0);
    OK(appetite_brain_field_values(brain, 0, 0, &values));
    CHECK(!values.is_flag && values.name_count == 2);
    SAME(values.names[1], "stone");

    SIZED(AppetiteActionJobInfo, job);
    OK(appetite_brain_action_job(brain, 0, &job));
    CHECK(job.need_count == 1 && job.exit_count == 1 && !job.partner && !job.is_invited);
    SAME(job.exits[0], "put_down");
    OK(appetite_brain_action_job(brain, 1, &job));
    SAME(job.partner, "listen");

    SIZED(AppetiteStepJobInfo, step);
    OK(appetite_brain_step_job(brain, 0, 0, &step));
    CHECK(step.finishes_by_itself && !step.to);
    OK(appetite_brain_step_job(brain, 0, 1, &step));
    SAME(step.to, "shelf");

    SIZED(AppetiteNeedInfo, need);
    OK(appetite_brain_need(brain, 0, 0, &need));
    SAME(need.kind, "shelf");
    CHECK(need.count == 1 && !need.action);
    FAILS(BAD_ARGUMENT, "no need 1", appetite_brain_need(brain, 0, 1, &need));
}

static void with_one_colonist(const AppetiteBrain *brain, void (*test)(AppetiteCrowd *)) {
    AppetiteCrowd *crowd;
    AppetiteName colonist;
    OK(appetite_crowd_new(0, &crowd));
    OK(appetite_crowd_add_brain(crowd, brain, &colonist));
    OK(appetite_crowd_spawn(crowd, 1, colonist));
    test(crowd);
    OK(appetite_crowd_free(crowd));
}

int main(void) {
    AppetiteBrain *brain;
    OK(appetite_brain_parse(COLONIST, &brain));
    a_brain_describes_its_jobs_and_values(brain);
    with_one_colonist(brain, a_haul_has_a_pick_a_timed_step_and_an_exit);
    with_one_colonist(brain, a_stale_ticket_neither_claims_nor_releases);
    with_one_colonist(brain, a_guest_has_a_leader_who_can_abandon_it);
    with_one_colonist(brain, orders_wait_and_one_with_no_target_is_dropped);
    with_one_colonist(brain, a_goal_is_consumed);
    with_one_colonist(brain, values_are_set_and_read_by_name);
    appetite_brain_free(brain);
}
