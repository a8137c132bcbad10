/* A NULL in every position, and a crowd that is called from its own sensor. */
#include "village.h"

/* Makes every call that takes a crowd, with nothing else amiss. */
static void every_call_fails(const Village *it, AppetiteCrowd *crowd, AppetiteStatus status, const char *words) {
#define CALL(call) FAILS_WITH(status, words, call)
    uint64_t id = 1;
    size_t count;
    float values[3] = {0};
    double seconds;
    bool flag;
    AppetiteName name;
    AppetiteNearby nearby;
    AppetiteEvent event;
    AppetiteTarget bed = bed_at(it, BED, 0);
    SIZED(AppetiteAgentInfo, agent);
    SIZED(AppetiteTargetInfo, target);
    SIZED(AppetiteInvalid, invalid);
    AppetiteSnapshot *snapshot;
    AppetiteSave *save;
    Village other = new_village();
    OK(appetite_snapshot_new(&snapshot));
    OK(appetite_crowd_save(other.crowd, &save));

    CALL(appetite_crowd_spawn(crowd, 3, it->villager));
    CALL(appetite_crowd_despawn(crowd, 1));
    CALL(appetite_crowd_swap(crowd, 1, it->villager));
    CALL(appetite_crowd_set(crowd, 1, it->hunger, 0));
    CALL(appetite_crowd_set_many(crowd, &id, 1, &it->hunger, 1, values));
    CALL(appetite_crowd_set_shared(crowd, it->hour, 0));
    CALL(appetite_crowd_set_position(crowd, 1, 0, 0, 0));
    CALL(appetite_crowd_set_positions(crowd, &id, 1, values));
    CALL(appetite_crowd_set_target(crowd, &bed));
    CALL(appetite_crowd_remove_target(crowd, it->bed, BED));
    CALL(appetite_crowd_remove_targets(crowd, it->bed));
    CALL(appetite_crowd_remove_goal(crowd, 1, it->bed, BED));
    CALL(appetite_crowd_remove_goals(crowd, 1, it->bed));
    CALL(appetite_crowd_finish(crowd, 1, 1, APPETITE_OUTCOME_DONE, &flag));
    CALL(appetite_crowd_order(crowd, 1, it->sleep, BED));
    CALL(appetite_crowd_claim(crowd, 1, it->bed, BED));
    CALL(appetite_crowd_cancel(crowd, 1));
    CALL(appetite_crowd_lock(crowd, 1, true));
    CALL(appetite_crowd_pause(crowd, 1, true));
    CALL(appetite_crowd_wake(crowd, 1));
    CALL(appetite_crowd_enable(crowd, 1, it->awake, false));
    CALL(appetite_crowd_bar(crowd, 1, it->sleep, BED, 1));
    CALL(appetite_crowd_unbar(crowd, 1, it->bed, BED));
    CALL(appetite_crowd_reset_cooldown(crowd, 1, it->sleep));
    CALL(appetite_crowd_remove_brain(crowd, it->villager));
    CALL(appetite_crowd_generation(crowd, 1, &name));
    CALL(appetite_crowd_withdraw(crowd, 1, it->sleep, true));
    CALL(appetite_crowd_retain_goals(crowd, 1, it->bed, &id, 1, true));
    CALL(appetite_crowd_remove_goals_on(crowd, it->bed, BED));
    CALL(appetite_crowd_targets(crowd, 1, it->bed, &id, 1, &count));
    CALL(appetite_crowd_goals(crowd, 1, it->bed, &id, 1, &count));
    CALL(appetite_crowd_step_elapsed(crowd, 1, &seconds));
    CALL(appetite_crowd_clock(crowd, 1, &seconds));
    CALL(appetite_crowd_set_seed(crowd, 1));
    CALL(appetite_crowd_add_brain(crowd, it->brain, &name));
    CALL(appetite_crowd_reload(crowd, it->brain));
    CALL(appetite_crowd_find(crowd, APPETITE_SORT_INPUT, "hunger", &name));
    CALL(appetite_crowd_agents(crowd, &id, 1, &count));
    CALL(appetite_crowd_due(crowd, 0, &id, 1, &count));
    CALL(appetite_crowd_agent(crowd, 1, &agent));
    CALL(appetite_crowd_get(crowd, 1, it->hunger, values));
    CALL(appetite_crowd_is_enabled(crowd, 1, it->awake, &flag));
    CALL(appetite_crowd_target(crowd, 1, it->bed, BED, &target));
    CALL(appetite_crowd_field(crowd, 1, it->bed, BED, it->comfort, values));
    CALL(appetite_crowd_claimants(crowd, it->bed, BED, &id, 1, &count));
    CALL(appetite_crowd_nearest(crowd, 1, it->bed, &nearby, 1, &count));
    CALL(appetite_crowd_invalid(crowd, 0, &invalid));
    CALL(appetite_crowd_load(crowd, save));
    CALL(appetite_crowd_snapshot(crowd, snapshot));
    CALL(appetite_crowd_restore(crowd, snapshot));
    CALL(appetite_crowd_state_hash(crowd, &id));
    CALL(appetite_crowd_start_recording(crowd, "never.jsonl"));
    CALL(appetite_crowd_stop_recording(crowd));
    CALL(appetite_crowd_tick(crowd, 0, NULL, NULL));
    CALL(appetite_crowd_take_events(crowd, &event, sizeof event, 1, &count));

    /* What was to be made is NULL, so a caller may free it either way. */
    AppetiteBrain *no_brain = (void *)&id;
    AppetiteSave *no_save = (void *)&id;
    AppetiteExplanation *no_explanation = (void *)&id;
    CALL(appetite_crowd_brain(crowd, it->villager, &no_brain));
    CALL(appetite_crowd_save(crowd, &no_save));
    CALL(appetite_crowd_explain(crowd, 1, NULL, NULL, &no_explanation));
    CHECK(!no_brain && !no_save && !no_explanation);

    appetite_save_free(save);
    appetite_snapshot_free(snapshot);
    free_village(&other);
#undef CALL
}

static void a_crowd_is_needed(Village *it) {
    every_call_fails(it, NULL, APPETITE_STATUS_NULL_POINTER, "`crowd` is NULL");
    NEEDS("crowd", appetite_crowd_new(0, NULL));
    SAME(appetite_crowd_spell(NULL, it->hunger), "");
}

typedef struct {
    Village *village;
    AppetiteThreads *threads;
    int calls;
} Meddler;

static float meddle(void *user, const AppetiteSense *sense) {
    Meddler *meddler = user;
    AppetiteCrowd *crowd = meddler->village->crowd;
    every_call_fails(meddler->village, crowd, APPETITE_STATUS_BUSY, "in another call");
    FAILS(BUSY, "in another call", appetite_crowd_free(crowd));
    appetite_threads_free(meddler->threads);
    meddler->threads = NULL;
    meddler->calls++;
    return sense->last_set;
}

static void a_sensor_can_only_answer(Village *it) {
    Meddler meddler = {.village = it};
    OK(appetite_threads_new(1, &meddler.threads));
    AppetiteTickOptions options = {.size = sizeof options, .sensor = meddle, .user = &meddler,
                                   .threads = meddler.threads};
    OK(appetite_crowd_tick(it->crowd, 0, &options, NULL));
    CHECK(meddler.calls > 0 && agent_info(it, 1).run.action == it->idle);

    AppetiteExplanation *explanation;
    meddler.calls = 0;
    OK(appetite_crowd_explain(it->crowd, 1, meddle, &meddler, &explanation));
    CHECK(meddler.calls > 0);
    appetite_explanation_free(explanation);
}

static void a_crowd_needs_its_other_pointers(Village *it) {
    AppetiteCrowd *crowd = it->crowd;
    uint64_t id = 1;
    size_t count;
    float values[3] = {0};
    AppetiteName name;
    AppetiteNearby nearby;
    AppetiteEvent event;
    NEEDS("agents", appetite_crowd_set_many(crowd, NULL, 1, &it->hunger, 1, values));
    NEEDS("inputs", appetite_crowd_set_many(crowd, &id, 1, NULL, 1, values));
    NEEDS("values", appetite_crowd_set_many(crowd, &id, 1, &it->hunger, 1, NULL));
    OK(appetite_crowd_set_many(crowd, &id, 1, NULL, 0, NULL));
    NEEDS("agents", appetite_crowd_set_positions(crowd, NULL, 1, values));
    NEEDS("positions", appetite_crowd_set_positions(crowd, &id, 1, NULL));
    OK(appetite_crowd_set_positions(crowd, NULL, 0, NULL));
    NEEDS("target", appetite_crowd_set_target(crowd, NULL));
    AppetiteTarget no_fields = bed_at(it, BED, 0), no_values = no_fields;
    no_fields.fields = NULL;
    no_values.values = NULL;
    NEEDS("fields", appetite_crowd_set_target(crowd, &no_fields));
    NEEDS("values", appetite_crowd_set_target(crowd, &no_values));
    NEEDS("brain", appetite_crowd_add_brain(crowd, NULL, &name));
    NEEDS("brain", appetite_crowd_reload(crowd, NULL));
    NEEDS("brain", appetite_crowd_brain(crowd, it->villager, NULL));
    NEEDS("text", appetite_crowd_find(crowd, APPETITE_SORT_INPUT, NULL, &name));
    NEEDS("name", appetite_crowd_find(crowd, APPETITE_SORT_INPUT, "hunger", NULL));
    NEEDS("agents", appetite_crowd_agents(crowd, NULL, 1, &count));
    NEEDS("count", appetite_crowd_agents(crowd, &id, 1, NULL));
    NEEDS("agents", appetite_crowd_due(crowd, 0, NULL, 1, &count));
    NEEDS("count", appetite_crowd_due(crowd, 0, &id, 1, NULL));
    NEEDS("info", appetite_crowd_agent(crowd, 1, NULL));
    NEEDS("value", appetite_crowd_get(crowd, 1, it->hunger, NULL));
    NEEDS("is_on", appetite_crowd_is_enabled(crowd, 1, it->awake, NULL));
    NEEDS("info", appetite_crowd_target(crowd, 1, it->bed, BED, NULL));
    NEEDS("value", appetite_crowd_field(crowd, 1, it->bed, BED, it->comfort, NULL));
    NEEDS("agents", appetite_crowd_claimants(crowd, it->bed, BED, NULL, 1, &count));
    NEEDS("count", appetite_crowd_claimants(crowd, it->bed, BED, &id, 1, NULL));
    NEEDS("targets", appetite_crowd_nearest(crowd, 1, it->bed, NULL, 1, &count));
    NEEDS("count", appetite_crowd_nearest(crowd, 1, it->bed, &nearby, 1, NULL));
    NEEDS("invalid", appetite_crowd_invalid(crowd, 0, NULL));
    NEEDS("explanation", appetite_crowd_explain(crowd, 1, NULL, NULL, NULL));
    NEEDS("save", appetite_crowd_save(crowd, NULL));
    NEEDS("save", appetite_crowd_load(crowd, NULL));
    NEEDS("snapshot", appetite_crowd_snapshot(crowd, NULL));
    NEEDS("snapshot", appetite_crowd_restore(crowd, NULL));
    NEEDS("hash", appetite_crowd_state_hash(crowd, NULL));
    NEEDS("path", appetite_crowd_start_recording(crowd, NULL));
    NEEDS("events", appetite_crowd_take_events(crowd, NULL, sizeof event, 1, &count));
    NEEDS("count", appetite_crowd_take_events(crowd, &event, sizeof event, 1, NULL));
    NEEDS("snapshot", appetite_snapshot_new(NULL));
    NEEDS("threads", appetite_threads_new(1, NULL));
}

static void getting_a_brain_needs_its_pointers(Village *it) {
    AppetiteBrain *brain;
    AppetiteWatcher *watcher;
    NEEDS("path", appetite_brain_load(NULL, &brain));
    NEEDS("brain", appetite_brain_load("a.toml", NULL));
    NEEDS("text", appetite_brain_parse(NULL, &brain));
    NEEDS("brain", appetite_brain_parse(VILLAGER, NULL));
    NEEDS("path", appetite_brain_parse_with(NULL, "#", 1, NULL, NULL, &brain));
    NEEDS("contents", appetite_brain_parse_with("a.toml", NULL, 1, NULL, NULL, &brain));
    NEEDS("brain", appetite_brain_parse_with("a.toml", "#", 1, NULL, NULL, NULL));
    NEEDS("base", appetite_brain_with_layer(NULL, "#", 1, &brain));
    NEEDS("text", appetite_brain_with_layer(it->brain, NULL, 1, &brain));
    NEEDS("brain", appetite_brain_with_layer(it->brain, "#", 1, NULL));
    NEEDS("base", appetite_brain_with_name(NULL, "a", &brain));
    NEEDS("name", appetite_brain_with_name(it->brain, NULL, &brain));
    NEEDS("brain", appetite_brain_with_name(it->brain, "a", NULL));
    NEEDS("path", appetite_watcher_new(NULL, &watcher));
    NEEDS("watcher", appetite_watcher_new("a.toml", NULL));
    OK(appetite_watcher_new("a.toml", &watcher));
    NEEDS("watcher", appetite_watcher_load(NULL, &brain));
    NEEDS("brain", appetite_watcher_load(watcher, NULL));
    NEEDS("watcher", appetite_watcher_poll(NULL, &brain));
    NEEDS("brain", appetite_watcher_poll(watcher, NULL));
    appetite_watcher_free(watcher);
}

/* A question about `object` needs it, and a struct to answer in that is large enough. */
#define QUESTION(Info, function, name, object, ...)                          \
    do {                                                                     \
        SIZED(Info, info);                                                   \
        NEEDS(name, function(NULL, __VA_ARGS__ &info));                      \
        NEEDS("info", function(object, __VA_ARGS__ NULL));                   \
        info.size--;                                                         \
        FAILS(BAD_ARGUMENT, "sizeof", function(object, __VA_ARGS__ &info));  \
    } while (0)

static void questions_need_their_pointers(Village *it) {
    AppetiteExplanation *why;
    OK(appetite_crowd_explain(it->crowd, 1, NULL, NULL, &why));
    QUESTION(AppetiteBrainInfo, appetite_brain_info, "brain", it->brain, );
    QUESTION(AppetiteInputInfo, appetite_brain_input, "brain", it->brain, 0, );
    QUESTION(AppetiteKindInfo, appetite_brain_kind, "brain", it->brain, 0, );
    QUESTION(AppetiteInputInfo, appetite_brain_field, "brain", it->brain, 0, 0, );
    QUESTION(AppetiteActionInfo, appetite_brain_action, "brain", it->brain, 0, );
    QUESTION(AppetiteStepInfo, appetite_brain_step, "brain", it->brain, 0, 0, );
    QUESTION(AppetiteGroupInfo, appetite_brain_group, "brain", it->brain, 0, );
    QUESTION(AppetiteExplanationInfo, appetite_explanation_info, "explanation", why, );
    QUESTION(AppetiteExplainedOption, appetite_explanation_option, "explanation", why, 0, );
    QUESTION(AppetiteExplainedConsideration, appetite_explanation_consideration, "explanation", why, 0, 0, );
    appetite_explanation_free(why);
}

static void deciding_needs_its_pointers(Village *it) {
    SIZED(AppetiteSituation, situation);
    SIZED(AppetiteChosen, choice);
    AppetiteExplanation *explanation;
    NEEDS("brain", appetite_brain_decide(NULL, &situation, &choice));
    NEEDS("situation", appetite_brain_decide(it->brain, NULL, &choice));
    NEEDS("choice", appetite_brain_decide(it->brain, &situation, NULL));
    NEEDS("brain", appetite_brain_explain(NULL, &situation, &explanation));
    NEEDS("situation", appetite_brain_explain(it->brain, NULL, &explanation));
    NEEDS("explanation", appetite_brain_explain(it->brain, &situation, NULL));

    const AppetiteSetting nameless = {NULL, 0};
    const AppetiteGivenTarget kindless = {.kind = NULL}, fieldless = {.kind = "bed", .field_count = 1};
    const struct {
        const char *words;
        AppetiteSituation situation;
    } cases[] = {
        {"`inputs`", {.input_count = 1}},
        {"`switches`", {.switch_count = 1}},
        {"`targets`", {.target_count = 1}},
        {"`name`", {.inputs = &nameless, .input_count = 1}},
        {"`kind`", {.targets = &kindless, .target_count = 1}},
        {"`fields`", {.targets = &fieldless, .target_count = 1}},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        situation = cases[index].situation;
        situation.size = sizeof situation;
        FAILS(NULL_POINTER, cases[index].words, appetite_brain_decide(it->brain, &situation, &choice));
    }
}

static uint64_t keep_id(void *user, const char *kind, uint64_t id) {
    (void)user, (void)kind;
    return id;
}

static void saves_need_their_pointers(Village *it) {
    AppetiteSave *save, *copy;
    uint8_t byte = 0;
    size_t count;
    OK(appetite_crowd_save(it->crowd, &save));
    NEEDS("save", appetite_save_to_bytes(NULL, &byte, 1, &count));
    NEEDS("bytes", appetite_save_to_bytes(save, NULL, 1, &count));
    NEEDS("count", appetite_save_to_bytes(save, &byte, 1, NULL));
    NEEDS("bytes", appetite_save_from_bytes(NULL, 1, &copy));
    NEEDS("save", appetite_save_from_bytes(&byte, 1, NULL));
    NEEDS("save", appetite_save_write(NULL, "a.save"));
    NEEDS("path", appetite_save_write(save, NULL));
    NEEDS("path", appetite_save_read(NULL, &copy));
    NEEDS("save", appetite_save_read("a.save", NULL));
    NEEDS("old", appetite_save_remap(NULL, keep_id, NULL, &copy));
    NEEDS("remapper", appetite_save_remap(save, NULL, NULL, &copy));
    NEEDS("save", appetite_save_remap(save, keep_id, NULL, NULL));
    appetite_save_free(save);
}

static void freeing_null_does_nothing(void) {
    OK(appetite_crowd_free(NULL));
    appetite_brain_free(NULL);
    appetite_watcher_free(NULL);
    appetite_explanation_free(NULL);
    appetite_save_free(NULL);
    appetite_snapshot_free(NULL);
    appetite_threads_free(NULL);
}

int main(void) {
    RUN(a_crowd_is_needed, a_sensor_can_only_answer, a_crowd_needs_its_other_pointers,
        getting_a_brain_needs_its_pointers, questions_need_their_pointers, deciding_needs_its_pointers,
        saves_need_their_pointers);
    freeing_null_does_nothing();
}
