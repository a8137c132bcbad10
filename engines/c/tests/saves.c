/* Saves, snapshots and recordings. */
#include "village.h"

/* Puts agent 1 to bed, and saves that. */
static AppetiteSave *save_a_sleeper(Village *it) {
    AppetiteSave *save;
    OK(appetite_crowd_order(it->crowd, 1, it->sleep, BED));
    OK(appetite_crowd_save(it->crowd, &save));
    return save;
}

/* Loads a save into another village, and frees it. */
static void expect_sleeper(AppetiteSave *save, uint64_t agent, uint64_t bed) {
    Village other = new_village();
    OK(appetite_crowd_load(other.crowd, save));
    AppetiteEvent start = next_event(&other);
    CHECK(start.is_resumed && start.run.agent == agent && start.run.action == other.sleep && start.run.target == bed);
    free_village(&other);
    appetite_save_free(save);
}

static void a_save_goes_through_bytes_and_damage_is_found(Village *it) {
    AppetiteSave *save = save_a_sleeper(it), *copy;
    size_t count = 0;
    FAILS(SHORT_BUFFER, "room for 0", appetite_save_to_bytes(save, NULL, 0, &count));
    uint8_t *bytes = malloc(count);
    FAILS(SHORT_BUFFER, "room for", appetite_save_to_bytes(save, bytes, count - 1, &count));
    OK(appetite_save_to_bytes(save, bytes, count, &count));
    for (size_t place = 0; place < count; place++) {
        FAILS(BAD_SAVE, "save", appetite_save_from_bytes(bytes, place, &copy));
        bytes[place] ^= 0x40;
        FAILS(BAD_SAVE, "save", appetite_save_from_bytes(bytes, count, &copy));
        bytes[place] ^= 0x40;
    }
    OK(appetite_save_from_bytes(bytes, count, &copy));
    expect_sleeper(copy, 1, BED);
    free(bytes);
    appetite_save_free(save);
}

static void a_save_goes_through_a_file(Village *it) {
    AppetiteSave *save = save_a_sleeper(it), *copy;
    OK(appetite_save_write(save, "village.save"));
    OK(appetite_save_read("village.save", &copy));
    expect_sleeper(copy, 1, BED);
    FAILS(SYSTEM, "cannot write", appetite_save_write(save, "village.save/within"));
    FAILS(SYSTEM, "absent.save", appetite_save_read("absent.save", &copy));
    write_file("notes.txt", "something else altogether");
    FAILS(SYSTEM, "not an Appetite save", appetite_save_write(save, "notes.txt"));
    FAILS(SYSTEM, "not an Appetite recording", appetite_crowd_start_recording(it->crowd, "notes.txt"));
    FAILS(BAD_SAVE, "not an Appetite save", appetite_save_read("notes.txt", &copy));

    AppetiteCrowd *brainless;
    OK(appetite_crowd_new(0, &brainless));
    FAILS(BAD_SAVE, "villager", appetite_crowd_load(brainless, save));
    OK(appetite_crowd_free(brainless));
    appetite_save_free(save);
}

static uint64_t shift(void *user, const char *kind, uint64_t id) {
    (void)user;
    return id + (kind && strcmp(kind, "bed") == 0 ? 200 : 100);
}

static uint64_t always(void *user, const char *kind, uint64_t id) {
    (void)kind, (void)id;
    return *(const uint64_t *)user;
}

static void a_save_takes_other_ids(Village *it) {
    AppetiteSave *save = save_a_sleeper(it), *copy;
    OK(appetite_save_remap(save, shift, NULL, &copy));
    expect_sleeper(copy, 101, 200 + BED);
    uint64_t same = 7, reserved = APPETITE_NONE;
    FAILS(BAD_SAVE, "used twice", appetite_save_remap(save, always, &same, &copy));
    FAILS(BAD_SAVE, "reserved", appetite_save_remap(save, always, &reserved, &copy));
    appetite_save_free(save);
}

static void a_snapshot_rolls_back(Village *it) {
    AppetiteSnapshot *snapshot;
    OK(appetite_snapshot_new(&snapshot));
    OK(appetite_crowd_snapshot(it->crowd, snapshot));
    uint64_t before = state_hash(it);
    OK(appetite_crowd_set_seed(it->crowd, 5));
    CHECK(state_hash(it) != before);
    OK(appetite_crowd_restore(it->crowd, snapshot));
    CHECK(state_hash(it) == before);
    appetite_snapshot_free(snapshot);
}

static void names_outlive_a_snapshot_of_another_crowd(Village *it) {
    AppetiteBrain *brain;
    AppetiteCrowd *other;
    AppetiteSnapshot *snapshot;
    OK(appetite_snapshot_new(&snapshot));
    OK(appetite_crowd_restore(it->crowd, snapshot));
    FAILS(REFUSED, "villager", appetite_crowd_spawn(it->crowd, 1, it->villager));

    OK(appetite_brain_parse("name = 'villager'\n[actions.dance]\n[actions.eat]", &brain));
    OK(appetite_crowd_new(0, &other));
    OK(appetite_crowd_add_brain(other, brain, NULL));
    OK(appetite_crowd_snapshot(other, snapshot));
    OK(appetite_crowd_restore(it->crowd, snapshot));
    OK(appetite_crowd_spawn(it->crowd, 1, it->villager));
    OK(appetite_crowd_order(it->crowd, 1, it->eat, APPETITE_NONE));
    SAME(appetite_crowd_spell(it->crowd, next_event(it).run.action), "eat");
    appetite_snapshot_free(snapshot);
    OK(appetite_crowd_free(other));
    appetite_brain_free(brain);
}

static void a_second_recording_replaces_the_first(Village *it) {
    OK(appetite_crowd_start_recording(it->crowd, "village.jsonl"));
    for (int frame = 0; frame < 100; frame++) {
        tick(it, 0.125);
    }
    OK(appetite_crowd_set(it->crowd, 1, it->hunger, 50));
    OK(appetite_crowd_start_recording(it->crowd, "village.jsonl"));
    FAILS(SYSTEM, "cannot record", appetite_crowd_start_recording(it->crowd, "absent/village.jsonl"));
    OK(appetite_crowd_despawn(it->crowd, 2));
    OK(appetite_crowd_stop_recording(it->crowd));
    OK(appetite_crowd_stop_recording(it->crowd));

    static char text[1 << 16];
    FILE *file = fopen("village.jsonl", "rb");
    CHECK(file != NULL);
    size_t length = fread(text, 1, sizeof text - 1, file);
    fclose(file);
    CHECK(strlen(text) == length);
    HAS(text, "despawn");
    CHECK(!strstr(text, "\"tick\""));
}

int main(void) {
    RUN(a_save_goes_through_bytes_and_damage_is_found, a_save_goes_through_a_file, a_save_takes_other_ids,
        a_snapshot_rolls_back, names_outlive_a_snapshot_of_another_crowd, a_second_recording_replaces_the_first);
}
