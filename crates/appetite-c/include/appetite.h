/*
 * Appetite: Utility AI for game characters. MIT OR Apache-2.0.
 * This file is generated from crates/appetite-c. docs/engines/c.md is the guide.
 *
 * - A function that can fail returns an AppetiteStatus, and appetite_last_error() says why. A refused
 *   command has changed nothing. appetite_crowd_set_many, _set_positions and _set_facings give several.
 * - Text is UTF-8. It ends in a NUL, unless it comes with a length.
 * - A pointer may be NULL only where that is said, or if its count is 0. A NULL anywhere else is
 *   refused. Every other pointer must be valid, and is not kept after the call.
 * - What you get through an `AppetiteSomething **` is yours, to free once, and is NULL if the call
 *   failed. Freeing NULL does nothing.
 * - Set the `size` of a struct to its sizeof, and the rest to 0, before you pass it in either
 *   direction. Later versions add fields at the end. Of those with no `size`, only AppetiteEvent can grow.
 * - A list is written to your array, and its length to `count`. If the array is too short, you get
 *   APPETITE_STATUS_SHORT_BUFFER, and still the length.
 * - A crowd serves one call at a time, on any thread. Another gets APPETITE_STATUS_BUSY. Brains,
 *   saves and explanations never change, so threads may share them.
 * - A callback must return: it may not throw or jump out.
 */

#ifndef APPETITE_H
#define APPETITE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/**
 * Goes up only when a program that was built for an earlier one would break.
 */
#define APPETITE_ABI_VERSION 1

/**
 * In place of the id of an agent or a target: none.
 */
#define APPETITE_NONE 18446744073709551615ull

/**
 * How a call went. Later versions may add failures.
 */
enum AppetiteStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    APPETITE_STATUS_OK = 0,
    /**
     * A pointer was NULL.
     */
    APPETITE_STATUS_NULL_POINTER = 1,
    /**
     * Text was not UTF-8.
     */
    APPETITE_STATUS_BAD_TEXT = 2,
    /**
     * A struct's `size`, an index, a name's number, a priority, a time, a facing, an awareness or a radius made no sense.
     */
    APPETITE_STATUS_BAD_ARGUMENT = 3,
    /**
     * An array was too short. The count says how long it must be.
     */
    APPETITE_STATUS_SHORT_BUFFER = 4,
    /**
     * The crowd or the brain refused: an unknown id or name, an id in use, a full target, a value that is measured.
     */
    APPETITE_STATUS_REFUSED = 5,
    /**
     * A brain has mistakes, or its file cannot be read. The message shows each with its line.
     */
    APPETITE_STATUS_BAD_BRAIN = 6,
    /**
     * A save is damaged, too new, or needs a brain that the crowd lacks.
     */
    APPETITE_STATUS_BAD_SAVE = 7,
    /**
     * A save or a recording could not be read or written, or threads could not be started.
     */
    APPETITE_STATUS_SYSTEM = 8,
    /**
     * The crowd is in another call: this one came from its sensor, or from another thread.
     */
    APPETITE_STATUS_BUSY = 9,
    /**
     * A fault in Appetite. The crowd can then only be freed.
     */
    APPETITE_STATUS_INTERNAL = 10,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AppetiteStatus AppetiteStatus;
#else
typedef int32_t AppetiteStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * Why an action ended. Later versions may add more.
 */
enum AppetiteReason
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * It has not.
     */
    APPETITE_REASON_NONE = 0,
    APPETITE_REASON_DONE = 1,
    APPETITE_REASON_FAILED = 2,
    APPETITE_REASON_TIMEOUT = 3,
    APPETITE_REASON_OUTSCORED = 4,
    APPETITE_REASON_LAPSED = 5,
    APPETITE_REASON_TARGET_LOST = 6,
    APPETITE_REASON_DISABLED = 7,
    APPETITE_REASON_OVERRIDDEN = 8,
    APPETITE_REASON_CANCELLED = 9,
    APPETITE_REASON_RELOADED = 10,
    APPETITE_REASON_REMOVED = 11,
    APPETITE_REASON_ABANDONED = 12,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AppetiteReason AppetiteReason;
#else
typedef uint32_t AppetiteReason;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * What an event tells of. Pass over any that a later version adds.
 */
enum AppetiteMoment
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    APPETITE_MOMENT_START = 1,
    /**
     * The next step begins.
     */
    APPETITE_MOMENT_STEP = 2,
    APPETITE_MOMENT_END = 3,
    /**
     * A waiting order could not start, as its target or its action is gone. It is no part of a run, and its ticket is never current.
     */
    APPETITE_MOMENT_DROPPED = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AppetiteMoment AppetiteMoment;
#else
typedef uint32_t AppetiteMoment;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * What a name is looked up as.
 */
enum AppetiteSort
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    APPETITE_SORT_BRAIN = 0,
    APPETITE_SORT_INPUT = 1,
    APPETITE_SORT_ACTION = 2,
    APPETITE_SORT_STEP = 3,
    APPETITE_SORT_KIND = 4,
    APPETITE_SORT_FIELD = 5,
    /**
     * An action or a group.
     */
    APPETITE_SORT_SWITCH = 6,
    /**
     * Anything, even what no brain has yet. It is then checked where it is used.
     */
    APPETITE_SORT_ANY = 7,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AppetiteSort AppetiteSort;
#else
typedef uint32_t AppetiteSort;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * How a step went.
 */
enum AppetiteOutcome
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    APPETITE_OUTCOME_DONE = 0,
    APPETITE_OUTCOME_FAILED = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AppetiteOutcome AppetiteOutcome;
#else
typedef uint32_t AppetiteOutcome;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * What an agent can do, and how much it wants each thing. It never changes.
 */
typedef struct AppetiteBrain AppetiteBrain;

/**
 * Brains, agents and targets that are ticked together.
 */
typedef struct AppetiteCrowd AppetiteCrowd;

/**
 * One choice, with every option and every value behind it.
 */
typedef struct AppetiteExplanation AppetiteExplanation;

/**
 * A crowd's seed, shared inputs, agents and targets, by name. It outlives patches to the brains and to Appetite.
 */
typedef struct AppetiteSave AppetiteSave;

/**
 * A copy of a whole crowd in memory, for rollback.
 */
typedef struct AppetiteSnapshot AppetiteSnapshot;

/**
 * Threads that a game lends to ticks. They sleep in between.
 */
typedef struct AppetiteThreads AppetiteThreads;

/**
 * Notices when a brain's file, or one that it includes, has changed.
 */
typedef struct AppetiteWatcher AppetiteWatcher;

/**
 * UTF-8 that ends in a NUL.
 */
typedef const char *AppetiteText;

/**
 * Gives the contents of an included file, and returns whether there is one. They must last until it is
 * called again, or the parsing is over.
 */
typedef bool (*AppetiteResolver)(void *user, const char *path, const char **contents, size_t *length);

/**
 * A name, as a number that one crowd has given out. It never expires, and 0 is none.
 *
 * The same text has the same number, whatever it names.
 */
typedef uint32_t AppetiteName;

/**
 * A target or a goal. What is not given keeps its value.
 */
typedef struct {
    uint32_t size;
    AppetiteName kind;
    uint64_t id;
    /**
     * Makes it a goal: what `agent` alone knows. Its values lie over the shared target's, if there is one.
     */
    bool is_goal;
    bool has_position;
    bool has_capacity;
    uint64_t agent;
    float position[3];
    /**
     * How many agents may claim it, in place of the `capacity` in their brains.
     */
    uint32_t capacity;
    /**
     * Two arrays of `field_count`.
     */
    const AppetiteName *fields;
    const float *values;
    size_t field_count;
} AppetiteTarget;

/**
 * A value, by name. For a switch, 0 is off.
 */
typedef struct {
    AppetiteText name;
    float value;
} AppetiteSetting;

/**
 * A target of a situation.
 */
typedef struct {
    AppetiteText kind;
    uint64_t id;
    float distance;
    const AppetiteSetting *fields;
    size_t field_count;
} AppetiteGivenTarget;

/**
 * The values for one choice. What is not given has its default.
 */
typedef struct {
    uint32_t size;
    const AppetiteSetting *inputs;
    size_t input_count;
    const AppetiteGivenTarget *targets;
    size_t target_count;
    /**
     * Of actions and groups.
     */
    const AppetiteSetting *switches;
    size_t switch_count;
    /**
     * An action that the agent has just started, or NULL.
     */
    AppetiteText running;
    /**
     * Its target, if it takes one.
     */
    uint64_t running_target;
    /**
     * Decides the draw, in a brain that has `variety`.
     */
    uint64_t seed;
} AppetiteSituation;

/**
 * What was chosen.
 */
typedef struct {
    uint32_t size;
    /**
     * NULL if nothing is eligible. It lasts as long as the brain.
     */
    const char *action;
    /**
     * Or APPETITE_NONE.
     */
    uint64_t target;
    float score;
} AppetiteChosen;

/**
 * A brain as a whole.
 */
typedef struct {
    uint32_t size;
    const char *name;
    /**
     * One file with no includes, which loads as an equal brain.
     */
    const char *toml;
    /**
     * Its `meta` as JSON, or NULL. So it is wherever there is a `meta`.
     */
    const char *meta;
    /**
     * The seconds between an agent's regular turns.
     */
    double interval;
    size_t input_count;
    size_t kind_count;
    size_t action_count;
    size_t group_count;
} AppetiteBrainInfo;

/**
 * An input, or a field of a kind of target.
 */
typedef struct {
    uint32_t size;
    const char *name;
    const char *meta;
    float low;
    float high;
    float default_value;
    bool is_lazy;
    bool is_shared;
} AppetiteInputInfo;

/**
 * A kind of target.
 */
typedef struct {
    uint32_t size;
    const char *name;
    const char *meta;
    size_t field_count;
    /**
     * -1 for no limit.
     */
    int64_t capacity;
    /**
     * Its ids are the ids of agents.
     */
    bool is_agents;
} AppetiteKindInfo;

/**
 * An action.
 */
typedef struct {
    uint32_t size;
    const char *name;
    const char *meta;
    /**
     * The kind of target that it takes, or NULL.
     */
    const char *kind;
    /**
     * 0 if it has no `steps`.
     */
    size_t step_count;
} AppetiteActionInfo;

/**
 * A step of an action.
 */
typedef struct {
    uint32_t size;
    const char *name;
    const char *meta;
} AppetiteStepInfo;

/**
 * A switch over several actions.
 */
typedef struct {
    uint32_t size;
    const char *name;
    /**
     * For a new agent.
     */
    bool is_enabled;
} AppetiteGroupInfo;

/**
 * The values that an input or a field can have.
 */
typedef struct {
    uint32_t size;
    /**
     * It is only ever 0 or 1.
     */
    bool is_flag;
    /**
     * It is only ever a whole number, as a flag and a named value are too.
     */
    bool is_whole;
    /**
     * The crowd works it out, so the game cannot set it.
     */
    bool is_measured;
    /**
     * The names of its `values`, each of which stands for its index. There are none for a plain number.
     */
    const char *const *names;
    size_t name_count;
} AppetiteValuesInfo;

/**
 * An action's partner, needs and exit steps.
 */
typedef struct {
    uint32_t size;
    /**
     * It starts only by invitation or by order.
     */
    bool is_invited;
    /**
     * The action that it invites its target to, or NULL.
     */
    const char *partner;
    size_t need_count;
    /**
     * The names of its exit steps, each once.
     */
    const char *const *exits;
    size_t exit_count;
} AppetiteActionJobInfo;

/**
 * Where a step takes place, and who finishes it.
 */
typedef struct {
    uint32_t size;
    /**
     * By `seconds` or by `meet`.
     */
    bool finishes_by_itself;
    /**
     * The label of the need at whose first pick it takes place, or NULL.
     */
    const char *to;
} AppetiteStepJobInfo;

/**
 * One of an action's needs.
 */
typedef struct {
    uint32_t size;
    const char *label;
    const char *kind;
    /**
     * The action that it invites each pick to, or NULL.
     */
    const char *action;
    /**
     * How many it picks.
     */
    size_t count;
} AppetiteNeedInfo;

/**
 * How a kind is seen and remembered, or laid out as a grid.
 */
typedef struct {
    uint32_t size;
    /**
     * Agents know only those of its targets that they have seen or heard. How far each sees is in appetite_crowd_cone.
     */
    bool has_sight;
    /**
     * The whole cone, in degrees. 0 with no sight.
     */
    float angle;
    /**
     * Its `near`: within this, the angle does not matter.
     */
    float near_range;
    /**
     * How many seconds a memory lasts. 0 if its goals are not memories.
     */
    double forget;
    /**
     * Of its grid: "xy" or "xz". NULL if it is no grid.
     */
    const char *plane;
    /**
     * Of its grid, or 0.
     */
    float spacing;
} AppetiteKindSensesInfo;

/**
 * A lazy value that a choice depends on.
 */
typedef struct {
    uint32_t size;
    /**
     * Of the input or the field.
     */
    AppetiteName name;
    uint64_t agent;
    /**
     * For a field, its target. For an input, APPETITE_NONE and 0.
     */
    uint64_t target;
    AppetiteName kind;
    /**
     * What the value would be with no sensor. Return this if you have no answer.
     */
    float last_set;
} AppetiteSense;

/**
 * Answers for a lazy value, on the thread that called. Of the crowd it may ask only appetite_crowd_spell,
 * appetite_sense_positions and appetite_sense_memories.
 */
typedef float (*AppetiteSensor)(void *user, const AppetiteSense *sense);

/**
 * Whether an agent would see a shared target if it looked now.
 */
typedef struct {
    const char *kind;
    uint64_t target;
    /**
     * To where the target truly is.
     */
    float distance;
    /**
     * NULL if it is in sight. Otherwise why not, as a word: "too_far", "outside_cone" or "when".
     */
    const char *unseen;
    /**
     * The same in words. For a target in sight: how soon the agent is fully aware of it.
     */
    const char *because;
    /**
     * All of this in a sentence.
     */
    const char *text;
} AppetiteExplainedSight;

/**
 * A target that counts toward a measure.
 */
typedef struct {
    uint64_t target;
    /**
     * What the measure's `sum`, `min` or `max` gives for it.
     */
    float term;
} AppetiteContributor;

/**
 * A measured input or field.
 */
typedef struct {
    const char *name;
    /**
     * The kind that it is measured over.
     */
    const char *over;
    float value;
    /**
     * How many targets count.
     */
    size_t count;
    /**
     * Up to three that contribute most, the greatest contribution first.
     */
    const AppetiteContributor *contributors;
    size_t contributor_count;
    /**
     * All of this in a sentence.
     */
    const char *text;
} AppetiteExplainedMeasure;

/**
 * An explanation as a whole.
 */
typedef struct {
    uint32_t size;
    /**
     * Why the winner won, in a sentence.
     */
    const char *summary;
    /**
     * That, and a line for each option.
     */
    const char *text;
    /**
     * As `appetite decide --json` prints it.
     */
    const char *json;
    /**
     * What is chosen, or NULL.
     */
    const char *action;
    /**
     * Or APPETITE_NONE.
     */
    uint64_t target;
    float score;
    size_t option_count;
} AppetiteExplanationInfo;

/**
 * One option. A number that it has no value for is NaN.
 */
typedef struct {
    uint32_t size;
    const char *action;
    /**
     * The kind of target that the action takes, or NULL.
     */
    const char *kind;
    /**
     * Or APPETITE_NONE.
     */
    uint64_t target;
    /**
     * Without commitment or luck.
     */
    float score;
    /**
     * With them, and infinite if it is held.
     */
    float competes;
    float priority;
    float weight;
    /**
     * The share of draws that it would win, if `variety` has it in the pool.
     */
    float chance;
    bool is_chosen;
    bool is_running;
    bool is_held;
    /**
     * What keeps it from being chosen, as a word such as "cooldown", or NULL.
     */
    const char *blocked;
    /**
     * The same in a sentence, or NULL.
     */
    const char *because;
    size_t consideration_count;
} AppetiteExplainedOption;

/**
 * What one consideration saw, and made of it.
 */
typedef struct {
    uint32_t size;
    const char *label;
    /**
     * In the game's units.
     */
    float value;
    /**
     * That value within its range, from 0 to 1.
     */
    float x;
    float score;
} AppetiteExplainedConsideration;

/**
 * More for an order.
 */
typedef struct {
    uint32_t size;
    /**
     * It waits behind the agent's other orders, in place of replacing them.
     */
    bool is_queued;
    bool has_priority;
    /**
     * An option of another action and a higher priority can win over the order, which then waits to start again.
     */
    float priority;
} AppetiteOrderOptions;

/**
 * An order on an agent's list.
 */
typedef struct {
    /**
     * Or APPETITE_NONE.
     */
    uint64_t target;
    AppetiteName action;
    /**
     * 0 if the action takes no target.
     */
    AppetiteName kind;
    /**
     * NaN if it has none.
     */
    float priority;
} AppetiteWaitingOrder;

/**
 * A target that was picked for one of an action's needs.
 */
typedef struct {
    uint64_t target;
    /**
     * The need's key under `needs`.
     */
    AppetiteName label;
    AppetiteName kind;
} AppetitePick;

/**
 * How an agent's current step stands.
 */
typedef struct {
    uint32_t size;
    /**
     * During an exit step: the reason that the run will end with.
     */
    AppetiteReason exit_reason;
    /**
     * Who invited the agent, while it is a guest in a party. Otherwise APPETITE_NONE.
     */
    uint64_t leader;
    /**
     * Where the step takes place: at the first pick still held of its `to`, or else at the action's target. Or APPETITE_NONE.
     */
    uint64_t destination;
    /**
     * 0 if there is no destination.
     */
    AppetiteName destination_kind;
    /**
     * By `seconds` or by `meet`, so that the game need not finish it.
     */
    bool finishes_by_itself;
    /**
     * How long the step takes in all, if it has `seconds`. Otherwise NaN.
     */
    double step_seconds;
} AppetiteProgress;

/**
 * One step of one action of one agent. It is part of other structs, and will not grow.
 */
typedef struct {
    uint64_t agent;
    /**
     * Names this step, for appetite_crowd_finish.
     */
    uint64_t ticket;
    /**
     * Or APPETITE_NONE.
     */
    uint64_t target;
    AppetiteName action;
    /**
     * 0 if the action takes no target.
     */
    AppetiteName kind;
    /**
     * 0 if the action has no `steps`.
     */
    AppetiteName step;
    uint32_t step_index;
} AppetiteRun;

/**
 * How one agent stands.
 */
typedef struct {
    uint32_t size;
    AppetiteName brain;
    /**
     * Its `action` is 0 if the agent is idle.
     */
    AppetiteRun run;
    /**
     * Seconds since its action started, pauses aside.
     */
    double elapsed;
    float position[3];
    bool is_locked;
    bool is_ordered;
    bool is_paused;
} AppetiteAgentInfo;

/**
 * What the game has said of a target.
 */
typedef struct {
    uint32_t size;
    bool is_known;
    bool has_position;
    bool has_capacity;
    float position[3];
    uint32_t capacity;
} AppetiteTargetInfo;

/**
 * A target, and how far off it is.
 */
typedef struct {
    uint64_t target;
    float distance;
} AppetiteNearby;

/**
 * An option that could not be scored.
 */
typedef struct {
    uint32_t size;
    AppetiteName action;
    uint64_t agent;
    /**
     * Or APPETITE_NONE.
     */
    uint64_t target;
    /**
     * Which value is at fault. It lasts until the next call of appetite_crowd_invalid.
     */
    const char *message;
} AppetiteInvalid;

/**
 * Gives the new id for an old one. `kind` is NULL for an agent, also where it is a target. It must answer
 * the same each time, and differently for each id. It is not asked about the points of a grid.
 */
typedef uint64_t (*AppetiteRemapper)(void *user, const char *kind, uint64_t id);

/**
 * News of a target for everybody in earshot, such as a gunshot or a footstep.
 */
typedef struct {
    uint32_t size;
    AppetiteName kind;
    /**
     * There need be no shared target of this id.
     */
    uint64_t id;
    float position[3];
    /**
     * It reaches this far, times an agent's `hearing`.
     */
    float radius;
    /**
     * Without one, each hearer becomes fully aware.
     */
    bool has_awareness;
    /**
     * How much each hearer gains: above 0, and at most 1.
     */
    float awareness;
    /**
     * Two arrays of `field_count`.
     */
    const AppetiteName *fields;
    const float *values;
    size_t field_count;
} AppetiteStimulus;

/**
 * A position or a direction, if there is one.
 */
typedef struct {
    uint32_t size;
    bool exists;
    /**
     * All 0 if there is none.
     */
    float xyz[3];
} AppetiteVector;

/**
 * What an agent can see of a kind now. The cone's axis is appetite_crowd_facing.
 */
typedef struct {
    uint32_t size;
    /**
     * Its brain gives the kind `sight`. Otherwise the rest is 0.
     */
    bool has_sight;
    float range;
    /**
     * The whole cone, in degrees.
     */
    float angle;
    /**
     * The brain's `near`: within this, the angle does not matter.
     */
    float near_range;
} AppetiteCone;

/**
 * What an agent remembers of a target.
 */
typedef struct {
    /**
     * APPETITE_NONE if it remembers nothing of it, and then the rest is 0.
     */
    uint64_t target;
    /**
     * Seconds since it was last seen, heard or set.
     */
    double age;
    /**
     * How sure the agent is, from 0 to 1.
     */
    float awareness;
    /**
     * Where the agent believes it to be.
     */
    float position[3];
    bool has_position;
    /**
     * It was in sight at the agent's last turn.
     */
    bool is_seen;
} AppetiteMemory;

/**
 * The two ends of a ray, for a sensor.
 */
typedef struct {
    uint32_t size;
    /**
     * It is a field that is asked for, and its target has a position.
     */
    bool has_target;
    float agent[3];
    /**
     * It may be a point of a grid. In a kind with `sight` it is where the shared target truly is, while there is one.
     */
    float target[3];
} AppetiteSensePositions;

/**
 * More for a tick.
 */
typedef struct {
    uint32_t size;
    bool has_budget;
    /**
     * The most agents that take a turn. The others stay due.
     */
    size_t budget;
    /**
     * Or NULL, and then a lazy value reads as it was last set.
     */
    AppetiteSensor sensor;
    void *user;
    /**
     * Or NULL.
     */
    const AppetiteThreads *threads;
} AppetiteTickOptions;

/**
 * What one tick did.
 */
typedef struct {
    uint32_t size;
    /**
     * The recording has stopped short. appetite_crowd_stop_recording says why.
     */
    bool recording_failed;
    size_t turns;
    /**
     * How many lazy values were fetched.
     */
    size_t sensed;
    /**
     * How many options could not be scored: see appetite_crowd_invalid.
     */
    size_t invalid;
} AppetiteTickReport;

/**
 * Something that has happened. Each start is followed by exactly one end before that agent's next.
 */
typedef struct {
    AppetiteRun run;
    AppetiteMoment moment;
    /**
     * For an end. For the beginning of an exit step, or a resumed start during one: the reason that the end will have.
     */
    AppetiteReason reason;
    /**
     * For a start that was chosen: its score. Otherwise NaN.
     */
    float score;
    /**
     * It is a start that a load has set going again.
     */
    bool is_resumed;
} AppetiteEvent;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Appetite's version, such as "0.1.0".
 */
const char *appetite_version(void);

/**
 * The APPETITE_ABI_VERSION that the library was built with. Check that it is the header's.
 */
uint32_t appetite_abi_version(void);

/**
 * Reads a brain file, and the files that it includes.
 */
AppetiteStatus appetite_brain_load(AppetiteText path, AppetiteBrain **brain);

/**
 * Reads a brain from text that includes nothing.
 */
AppetiteStatus appetite_brain_parse(AppetiteText text, AppetiteBrain **brain);

/**
 * Reads a brain from the bytes of a file, for a game whose files are packed.
 *
 * `path` stands for the file in messages, and its stem is the brain's default name. `resolver`, which may
 * be NULL, is asked for each include, by its path joined to the folder of the file that names it.
 */
AppetiteStatus appetite_brain_parse_with(AppetiteText path,
                                         const char *contents,
                                         size_t length,
                                         AppetiteResolver resolver,
                                         void *user,
                                         AppetiteBrain **brain);

/**
 * The brain that some TOML would be if it began by including `base`. It does not inherit the name.
 */
AppetiteStatus appetite_brain_with_layer(const AppetiteBrain *base,
                                         const char *text,
                                         size_t length,
                                         AppetiteBrain **brain);

/**
 * The same brain under another name, which must not be empty or hold a `/`.
 */
AppetiteStatus appetite_brain_with_name(const AppetiteBrain *base, AppetiteText name, AppetiteBrain **brain);

/**
 * Frees a brain. A crowd that has it keeps its own copy.
 */
void appetite_brain_free(AppetiteBrain *brain);

/**
 * Watches a brain's file, which need not exist yet. It has no thread.
 */
AppetiteStatus appetite_watcher_new(AppetiteText path, AppetiteWatcher **watcher);

/**
 * Loads the brain now. Whether or not that works, later polls report changes from here on.
 */
AppetiteStatus appetite_watcher_load(AppetiteWatcher *watcher, AppetiteBrain **brain);

/**
 * Gives the brain anew, or its mistakes, once for each change, and otherwise NULL. Call it a few times a
 * second: a change counts once two polls in a row have seen it.
 */
AppetiteStatus appetite_watcher_poll(AppetiteWatcher *watcher, AppetiteBrain **brain);

/**
 * Frees a watcher. The brains that it gave stay yours.
 */
void appetite_watcher_free(AppetiteWatcher *watcher);

/**
 * Adds an agent: awake, at the origin, with default inputs. Its id is any but APPETITE_NONE that is not in use.
 */
AppetiteStatus appetite_crowd_spawn(AppetiteCrowd *crowd,
                                    uint64_t agent,
                                    AppetiteName brain);

/**
 * Ends an agent's action and forgets it. Does nothing if it is not there.
 */
AppetiteStatus appetite_crowd_despawn(AppetiteCrowd *crowd, uint64_t agent);

/**
 * Moves an agent to another brain of the crowd.
 */
AppetiteStatus appetite_crowd_swap(AppetiteCrowd *crowd, uint64_t agent, AppetiteName brain);

/**
 * Writes an agent's input, which wakes nobody.
 */
AppetiteStatus appetite_crowd_set(AppetiteCrowd *crowd, uint64_t agent, AppetiteName input, float value);

/**
 * Writes several inputs of several agents. `values` has `input_count` for the first agent, then as many for
 * the next. Each value is a command of its own: one that is refused does not stop the others, and the
 * status is that of the first refusal.
 */
AppetiteStatus appetite_crowd_set_many(AppetiteCrowd *crowd,
                                       const uint64_t *agents,
                                       size_t agent_count,
                                       const AppetiteName *inputs,
                                       size_t input_count,
                                       const float *values);

/**
 * Writes an input that is declared `shared`, for the whole crowd.
 */
AppetiteStatus appetite_crowd_set_shared(AppetiteCrowd *crowd, AppetiteName input, float value);

/**
 * Moves an agent, which wakes nobody. In 2D, give 0 for z.
 */
AppetiteStatus appetite_crowd_set_position(AppetiteCrowd *crowd, uint64_t agent, float x, float y, float z);

/**
 * Moves several agents. `positions` has x, y and z for each. Refusals are as in appetite_crowd_set_many.
 */
AppetiteStatus appetite_crowd_set_positions(AppetiteCrowd *crowd,
                                            const uint64_t *agents,
                                            size_t count,
                                            const float *positions);

/**
 * Adds or updates a target, or one agent's goal.
 */
AppetiteStatus appetite_crowd_set_target(AppetiteCrowd *crowd, const AppetiteTarget *target);

/**
 * Removes a shared target, and the goals that lie over it, but for memories that are not seen. Removing what is not there is fine.
 */
AppetiteStatus appetite_crowd_remove_target(AppetiteCrowd *crowd,
                                            AppetiteName kind,
                                            uint64_t id);

/**
 * Removes every shared target of a kind, and the goals that lie over them.
 */
AppetiteStatus appetite_crowd_remove_targets(AppetiteCrowd *crowd, AppetiteName kind);

/**
 * Removes one of an agent's goals. Removing what is not there is fine.
 */
AppetiteStatus appetite_crowd_remove_goal(AppetiteCrowd *crowd,
                                          uint64_t agent,
                                          AppetiteName kind,
                                          uint64_t id);

/**
 * Removes all of an agent's goals of a kind.
 */
AppetiteStatus appetite_crowd_remove_goals(AppetiteCrowd *crowd, uint64_t agent, AppetiteName kind);

/**
 * Removes an agent's goals of a kind but for these, and with `keeps_pursued` the one that it is acting on. To replace
 * its goals, set the new ones and then call this.
 */
AppetiteStatus appetite_crowd_retain_goals(AppetiteCrowd *crowd,
                                           uint64_t agent,
                                           AppetiteName kind,
                                           const uint64_t *ids,
                                           size_t count,
                                           bool keeps_pursued);

/**
 * Removes everybody's goal on one id. A shared target of that id stays.
 */
AppetiteStatus appetite_crowd_remove_goals_on(AppetiteCrowd *crowd, AppetiteName kind, uint64_t id);

/**
 * Reports that a step is over. `outcome` is an AppetiteOutcome. It does nothing if the ticket is no longer
 * current, and says which in `was_current`, unless that is NULL.
 */
AppetiteStatus appetite_crowd_finish(AppetiteCrowd *crowd,
                                     uint64_t agent,
                                     uint64_t ticket,
                                     uint32_t outcome,
                                     bool *was_current);

/**
 * Starts an option, whatever blocks it. `target` is APPETITE_NONE if the action takes none. The agent makes no choices until it ends.
 * It empties the list of orders, and waits for a turn if there is an exit step to perform, or the action has a partner or needs.
 */
AppetiteStatus appetite_crowd_order(AppetiteCrowd *crowd,
                                    uint64_t agent,
                                    AppetiteName action,
                                    uint64_t target);

/**
 * Takes a place on a further target until the running option ends, as a hauler reserves a shelf.
 */
AppetiteStatus appetite_crowd_claim(AppetiteCrowd *crowd, uint64_t agent, AppetiteName kind, uint64_t target);

/**
 * Stops the running option, if there is one, or ends its exit step. It may well be chosen again.
 */
AppetiteStatus appetite_crowd_cancel(AppetiteCrowd *crowd, uint64_t agent);

/**
 * Keeps the running option from being interrupted, or stops doing so. The lock goes when the option ends.
 */
AppetiteStatus appetite_crowd_lock(AppetiteCrowd *crowd, uint64_t agent, bool is_locked);

/**
 * Stops or restarts an agent's clock and turns. It keeps its action and its claims.
 */
AppetiteStatus appetite_crowd_pause(AppetiteCrowd *crowd, uint64_t agent, bool is_paused);

/**
 * Gives an agent a turn in the next tick, ahead of any queue.
 */
AppetiteStatus appetite_crowd_wake(AppetiteCrowd *crowd, uint64_t agent);

/**
 * Sets an agent's switch for an action or a group, and wakes the agent.
 */
AppetiteStatus appetite_crowd_enable(AppetiteCrowd *crowd, uint64_t agent, AppetiteName name, bool is_on);

/**
 * Keeps an agent from starting an option for up to 1e6 seconds, or with APPETITE_NONE as `target` the whole action.
 * It replaces an earlier bar of the game's, and ends nothing.
 */
AppetiteStatus appetite_crowd_bar(AppetiteCrowd *crowd,
                                  uint64_t agent,
                                  AppetiteName action,
                                  uint64_t target,
                                  double seconds);

/**
 * Lifts bars, and forgets the failures behind them. APPETITE_NONE as `agent` means everybody's, and as `target` all
 * of the kind. 0 as `kind` means every bar, and then `target` must be APPETITE_NONE.
 */
AppetiteStatus appetite_crowd_unbar(AppetiteCrowd *crowd,
                                    uint64_t agent,
                                    AppetiteName kind,
                                    uint64_t target);

/**
 * Forgets an agent's last use of an action, and wakes the agent.
 */
AppetiteStatus appetite_crowd_reset_cooldown(AppetiteCrowd *crowd, uint64_t agent, AppetiteName action);

/**
 * Takes an action from an agent that can no longer perform it: switches it off, and cancels its run. With false,
 * switches it back on, but only if this is what switched it off.
 */
AppetiteStatus appetite_crowd_withdraw(AppetiteCrowd *crowd,
                                       uint64_t agent,
                                       AppetiteName action,
                                       bool is_withdrawn);

/**
 * An empty crowd. The seed decides the draws of brains that have `variety`.
 */
AppetiteStatus appetite_crowd_new(uint64_t seed, AppetiteCrowd **crowd);

/**
 * Frees a crowd. From its own sensor, this is refused, and the crowd is still yours.
 */
AppetiteStatus appetite_crowd_free(AppetiteCrowd *crowd);

/**
 * Sets the seed for later draws.
 */
AppetiteStatus appetite_crowd_set_seed(AppetiteCrowd *crowd, uint64_t seed);

/**
 * Adds a brain under its name, which must not be in use, and gives that name unless `name` is NULL.
 */
AppetiteStatus appetite_crowd_add_brain(AppetiteCrowd *crowd, const AppetiteBrain *brain, AppetiteName *name);

/**
 * Removes a brain, which must have no agents.
 */
AppetiteStatus appetite_crowd_remove_brain(AppetiteCrowd *crowd, AppetiteName brain);

/**
 * Replaces the brain of this name, for all its agents. What they have carries over by name.
 */
AppetiteStatus appetite_crowd_reload(AppetiteCrowd *crowd, const AppetiteBrain *brain);

/**
 * A copy of one of its brains.
 */
AppetiteStatus appetite_crowd_brain(const AppetiteCrowd *crowd, AppetiteName name, AppetiteBrain **brain);

/**
 * Looks a name up, once. `sort` is an AppetiteSort. One that no brain has is refused, with the nearest that is known.
 */
AppetiteStatus appetite_crowd_find(const AppetiteCrowd *crowd,
                                   uint32_t sort,
                                   AppetiteText text,
                                   AppetiteName *name);

/**
 * The text of a name, which lasts as long as the crowd, or "" if it is none. A sensor may call this.
 */
const char *appetite_crowd_spell(const AppetiteCrowd *crowd, AppetiteName name);

/**
 * One choice, for a behaviour tree's node or a turn-based game.
 */
AppetiteStatus appetite_brain_decide(const AppetiteBrain *brain,
                                     const AppetiteSituation *situation,
                                     AppetiteChosen *choice);

/**
 * The same choice, with every option and every value behind it.
 */
AppetiteStatus appetite_brain_explain(const AppetiteBrain *brain,
                                      const AppetiteSituation *situation,
                                      AppetiteExplanation **explanation);

/**
 * A brain's name, and how many of each thing it has. The texts in this and the following last as long as the brain.
 */
AppetiteStatus appetite_brain_info(const AppetiteBrain *brain,
                                   AppetiteBrainInfo *info);

/**
 * One of its inputs, in file order, as all these are.
 */
AppetiteStatus appetite_brain_input(const AppetiteBrain *brain, size_t input, AppetiteInputInfo *info);

/**
 * One of its kinds of target.
 */
AppetiteStatus appetite_brain_kind(const AppetiteBrain *brain, size_t kind, AppetiteKindInfo *info);

/**
 * One field of one of its kinds.
 */
AppetiteStatus appetite_brain_field(const AppetiteBrain *brain,
                                    size_t kind,
                                    size_t field,
                                    AppetiteInputInfo *info);

/**
 * One of its actions.
 */
AppetiteStatus appetite_brain_action(const AppetiteBrain *brain, size_t action, AppetiteActionInfo *info);

/**
 * One step of one of its actions.
 */
AppetiteStatus appetite_brain_step(const AppetiteBrain *brain,
                                   size_t action,
                                   size_t step,
                                   AppetiteStepInfo *info);

/**
 * One of its groups.
 */
AppetiteStatus appetite_brain_group(const AppetiteBrain *brain, size_t group, AppetiteGroupInfo *info);

/**
 * The values of one of a brain's inputs. The texts in this and the following last as long as the brain.
 */
AppetiteStatus appetite_brain_input_values(const AppetiteBrain *brain,
                                           size_t input,
                                           AppetiteValuesInfo *info);

/**
 * The values of one field of one of its kinds.
 */
AppetiteStatus appetite_brain_field_values(const AppetiteBrain *brain,
                                           size_t kind,
                                           size_t field,
                                           AppetiteValuesInfo *info);

/**
 * The partner, needs and exit steps of one of its actions.
 */
AppetiteStatus appetite_brain_action_job(const AppetiteBrain *brain,
                                         size_t action,
                                         AppetiteActionJobInfo *info);

/**
 * Where one step of one of its actions takes place, and who finishes it.
 */
AppetiteStatus appetite_brain_step_job(const AppetiteBrain *brain,
                                       size_t action,
                                       size_t step,
                                       AppetiteStepJobInfo *info);

/**
 * One need of one of its actions.
 */
AppetiteStatus appetite_brain_need(const AppetiteBrain *brain,
                                   size_t action,
                                   size_t need,
                                   AppetiteNeedInfo *info);

/**
 * The sight, memory and grid of one of a brain's kinds. The text lasts as long as the brain.
 */
AppetiteStatus appetite_brain_kind_senses(const AppetiteBrain *brain,
                                          size_t kind,
                                          AppetiteKindSensesInfo *info);

/**
 * Whether an agent's facing can matter to a brain. If not, the game need not set it.
 */
AppetiteStatus appetite_brain_uses_facing(const AppetiteBrain *brain, bool *uses_facing);

/**
 * Whether an agent would see a shared target if it looked now, and why not. If there is a `sensor`, it is asked for
 * the lazy values that matter. The texts last until the next call of this on the crowd.
 */
AppetiteStatus appetite_crowd_explain_sight(const AppetiteCrowd *crowd,
                                            uint64_t agent,
                                            AppetiteName kind,
                                            uint64_t id,
                                            AppetiteSensor sensor,
                                            void *user,
                                            AppetiteExplainedSight *sight);

/**
 * Lists up to 8 of the nearest shared targets of each kind with `sight`. What this and the following point at lasts as
 * long as the explanation. Only an agent in a crowd has any.
 */
AppetiteStatus appetite_explanation_sights(const AppetiteExplanation *explanation,
                                           AppetiteExplainedSight *sights,
                                           size_t capacity,
                                           size_t *count);

/**
 * Lists the measured inputs, in file order.
 */
AppetiteStatus appetite_explanation_measures(const AppetiteExplanation *explanation,
                                             AppetiteExplainedMeasure *measures,
                                             size_t capacity,
                                             size_t *count);

/**
 * Lists the measured fields that one of its options reads.
 */
AppetiteStatus appetite_explanation_option_measures(const AppetiteExplanation *explanation,
                                                    size_t option,
                                                    AppetiteExplainedMeasure *measures,
                                                    size_t capacity,
                                                    size_t *count);

/**
 * What is chosen, and why. The texts in this and the following last as long as the explanation.
 */
AppetiteStatus appetite_explanation_info(const AppetiteExplanation *explanation,
                                         AppetiteExplanationInfo *info);

/**
 * One of its options: in file order, and then by target.
 */
AppetiteStatus appetite_explanation_option(const AppetiteExplanation *explanation,
                                           size_t option,
                                           AppetiteExplainedOption *info);

/**
 * One consideration of one of its options.
 */
AppetiteStatus appetite_explanation_consideration(const AppetiteExplanation *explanation,
                                                  size_t option,
                                                  size_t consideration,
                                                  AppetiteExplainedConsideration *info);

/**
 * Frees an explanation, and its texts with it.
 */
void appetite_explanation_free(AppetiteExplanation *explanation);

/**
 * As appetite_crowd_order, for an order that has a priority or waits behind others. The 257th to wait is refused.
 */
AppetiteStatus appetite_crowd_give_order(AppetiteCrowd *crowd,
                                         uint64_t agent,
                                         AppetiteName action,
                                         uint64_t target,
                                         const AppetiteOrderOptions *options);

/**
 * As appetite_crowd_cancel, and empties the agent's list of orders too.
 */
AppetiteStatus appetite_crowd_cancel_all(AppetiteCrowd *crowd, uint64_t agent);

/**
 * Lists an agent's waiting orders, first to last. The one that it is running is not among them.
 */
AppetiteStatus appetite_crowd_orders(const AppetiteCrowd *crowd,
                                     uint64_t agent,
                                     AppetiteWaitingOrder *orders,
                                     size_t capacity,
                                     size_t *count);

/**
 * Gives up a pick, or a place that was taken with appetite_crowd_claim. Releasing what is not held is fine.
 */
AppetiteStatus appetite_crowd_release(AppetiteCrowd *crowd,
                                      uint64_t agent,
                                      AppetiteName kind,
                                      uint64_t target);

/**
 * As appetite_crowd_claim, but does nothing if the ticket is no longer current. It says which in `was_current`, unless that is NULL.
 */
AppetiteStatus appetite_crowd_claim_with(AppetiteCrowd *crowd,
                                         uint64_t agent,
                                         uint64_t ticket,
                                         AppetiteName kind,
                                         uint64_t target,
                                         bool *was_current);

/**
 * As appetite_crowd_release, but does nothing if the ticket is no longer current. It says which in `was_current`, unless that is NULL.
 */
AppetiteStatus appetite_crowd_release_with(AppetiteCrowd *crowd,
                                           uint64_t agent,
                                           uint64_t ticket,
                                           AppetiteName kind,
                                           uint64_t target,
                                           bool *was_current);

/**
 * Lists the picks that an agent still holds: need by need, in the order in which they were picked.
 */
AppetiteStatus appetite_crowd_picks(const AppetiteCrowd *crowd,
                                    uint64_t agent,
                                    AppetitePick *picks,
                                    size_t capacity,
                                    size_t *count);

/**
 * Lists the picks that a start came with, even if its run is over. Ask after you take the event, and before the next tick.
 */
AppetiteStatus appetite_crowd_start_picks(const AppetiteCrowd *crowd,
                                          uint64_t agent,
                                          uint64_t ticket,
                                          AppetitePick *picks,
                                          size_t capacity,
                                          size_t *count);

/**
 * Who invited the agent to a start, or APPETITE_NONE. Ask after you take the event, and before the next tick.
 */
AppetiteStatus appetite_crowd_start_leader(const AppetiteCrowd *crowd,
                                           uint64_t agent,
                                           uint64_t ticket,
                                           uint64_t *leader);

/**
 * Lists, by id, all who are left in an agent's party, itself too. There are none if it is in no party.
 */
AppetiteStatus appetite_crowd_party(const AppetiteCrowd *crowd,
                                    uint64_t agent,
                                    uint64_t *agents,
                                    size_t capacity,
                                    size_t *count);

/**
 * Where an agent's current step takes place, how long it takes, and whether it is an exit step.
 */
AppetiteStatus appetite_crowd_progress(const AppetiteCrowd *crowd,
                                       uint64_t agent,
                                       AppetiteProgress *progress);

/**
 * Lists all its agents.
 */
AppetiteStatus appetite_crowd_agents(const AppetiteCrowd *crowd,
                                     uint64_t *agents,
                                     size_t capacity,
                                     size_t *count);

/**
 * Lists, by id, the agents that the next tick of this length will find due, so that a game can update just their inputs.
 */
AppetiteStatus appetite_crowd_due(const AppetiteCrowd *crowd,
                                  double seconds,
                                  uint64_t *agents,
                                  size_t capacity,
                                  size_t *count);

/**
 * What an agent is doing, and where it is.
 */
AppetiteStatus appetite_crowd_agent(const AppetiteCrowd *crowd, uint64_t agent, AppetiteAgentInfo *info);

/**
 * Seconds since an agent's current step began, pauses aside. 0 if it is idle.
 */
AppetiteStatus appetite_crowd_step_elapsed(const AppetiteCrowd *crowd, uint64_t agent, double *seconds);

/**
 * Seconds since an agent was spawned, pauses aside.
 */
AppetiteStatus appetite_crowd_clock(const AppetiteCrowd *crowd, uint64_t agent, double *seconds);

/**
 * Lists, by id, all that an agent knows of a kind, or with APPETITE_NONE the shared targets. Of a grid, an agent
 * knows the points within the kind's `within`.
 */
AppetiteStatus appetite_crowd_targets(const AppetiteCrowd *crowd,
                                      uint64_t agent,
                                      AppetiteName kind,
                                      uint64_t *ids,
                                      size_t capacity,
                                      size_t *count);

/**
 * Lists, by id, an agent's goals of a kind.
 */
AppetiteStatus appetite_crowd_goals(const AppetiteCrowd *crowd,
                                    uint64_t agent,
                                    AppetiteName kind,
                                    uint64_t *ids,
                                    size_t capacity,
                                    size_t *count);

/**
 * Whether an agent has a goal. An action that `consumes` removes one when it is done, unless it is a memory that is seen.
 */
AppetiteStatus appetite_crowd_has_goal(const AppetiteCrowd *crowd,
                                       uint64_t agent,
                                       AppetiteName kind,
                                       uint64_t id,
                                       bool *has_goal);

/**
 * A number that tells an agent from earlier ones that had its id. A change of brain keeps it.
 */
AppetiteStatus appetite_crowd_generation(const AppetiteCrowd *crowd, uint64_t agent, uint32_t *generation);

/**
 * An agent's input, or with APPETITE_NONE a shared one: as last set, or its default. NaN if it has neither.
 * A measured input is worked out now.
 */
AppetiteStatus appetite_crowd_get(const AppetiteCrowd *crowd,
                                  uint64_t agent,
                                  AppetiteName input,
                                  float *value);

/**
 * Whether an agent's switch for an action or a group is on.
 */
AppetiteStatus appetite_crowd_is_enabled(const AppetiteCrowd *crowd,
                                         uint64_t agent,
                                         AppetiteName name,
                                         bool *is_on);

/**
 * A target as an agent knows it, or with APPETITE_NONE the shared one.
 */
AppetiteStatus appetite_crowd_target(const AppetiteCrowd *crowd,
                                     uint64_t agent,
                                     AppetiteName kind,
                                     uint64_t id,
                                     AppetiteTargetInfo *info);

/**
 * A field of that target. NaN if there is no such target, or the field was never given.
 */
AppetiteStatus appetite_crowd_field(const AppetiteCrowd *crowd,
                                    uint64_t agent,
                                    AppetiteName kind,
                                    uint64_t id,
                                    AppetiteName field,
                                    float *value);

/**
 * Lists, by id, the agents that have a place on a target.
 */
AppetiteStatus appetite_crowd_claimants(const AppetiteCrowd *crowd,
                                        AppetiteName kind,
                                        uint64_t id,
                                        uint64_t *agents,
                                        size_t capacity,
                                        size_t *count);

/**
 * Lists up to `capacity` targets of a kind that have room for an agent, nearest first.
 */
AppetiteStatus appetite_crowd_nearest(const AppetiteCrowd *crowd,
                                      uint64_t agent,
                                      AppetiteName kind,
                                      AppetiteNearby *targets,
                                      size_t capacity,
                                      size_t *count);

/**
 * One of the invalid options that the last tick's report counted. Only the first 1,000 are kept.
 */
AppetiteStatus appetite_crowd_invalid(const AppetiteCrowd *crowd, size_t index, AppetiteInvalid *invalid);

/**
 * What an agent would choose now, and why. If there is a `sensor`, it is asked for every lazy value.
 */
AppetiteStatus appetite_crowd_explain(const AppetiteCrowd *crowd,
                                      uint64_t agent,
                                      AppetiteSensor sensor,
                                      void *user,
                                      AppetiteExplanation **explanation);

/**
 * Saves a crowd.
 */
AppetiteStatus appetite_crowd_save(const AppetiteCrowd *crowd, AppetiteSave **save);

/**
 * Despawns every agent, and takes what a save holds. The crowd needs each brain that a saved agent has.
 * Each running option then gets a start that `is_resumed`.
 */
AppetiteStatus appetite_crowd_load(AppetiteCrowd *crowd, const AppetiteSave *save);

/**
 * Lists a save's bytes, for your own save file. Ask with a `capacity` of 0 to learn how many there are.
 */
AppetiteStatus appetite_save_to_bytes(const AppetiteSave *save,
                                      uint8_t *bytes,
                                      size_t capacity,
                                      size_t *count);

/**
 * Reads those bytes back, and refuses them if they are damaged.
 */
AppetiteStatus appetite_save_from_bytes(const uint8_t *bytes, size_t count, AppetiteSave **save);

/**
 * Replaces a file atomically: whatever happens, it holds either the old save or the new.
 */
AppetiteStatus appetite_save_write(const AppetiteSave *save, AppetiteText path);

/**
 * Reads such a file.
 */
AppetiteStatus appetite_save_read(AppetiteText path, AppetiteSave **save);

/**
 * The same save with other ids, for an engine that numbers its entities anew.
 */
AppetiteStatus appetite_save_remap(const AppetiteSave *old,
                                   AppetiteRemapper remapper,
                                   void *user,
                                   AppetiteSave **save);

/**
 * Frees a save.
 */
void appetite_save_free(AppetiteSave *save);

/**
 * A snapshot of an empty crowd, to take others into.
 */
AppetiteStatus appetite_snapshot_new(AppetiteSnapshot **snapshot);

/**
 * Copies the crowd into a snapshot, with its brains and unread events. It reuses the snapshot's buffers.
 */
AppetiteStatus appetite_crowd_snapshot(const AppetiteCrowd *crowd, AppetiteSnapshot *snapshot);

/**
 * Goes back to a snapshot, with no event. The same commands then give the same events, bit for bit.
 */
AppetiteStatus appetite_crowd_restore(AppetiteCrowd *crowd, const AppetiteSnapshot *snapshot);

/**
 * Frees a snapshot.
 */
void appetite_snapshot_free(AppetiteSnapshot *snapshot);

/**
 * A hash of the crowd's state, for a lockstep game to detect a desync with. It takes about as long as a save.
 */
AppetiteStatus appetite_crowd_state_hash(const AppetiteCrowd *crowd, uint64_t *hash);

/**
 * Records the crowd to a file from now on, for `appetite replay`.
 */
AppetiteStatus appetite_crowd_start_recording(AppetiteCrowd *crowd, AppetiteText path);

/**
 * Finishes the recording, if there is one, and says whether all of it was written.
 */
AppetiteStatus appetite_crowd_stop_recording(AppetiteCrowd *crowd);

/**
 * Turns an agent, which wakes nobody. The direction can have any length but 0. In 2D, give 0 for z.
 */
AppetiteStatus appetite_crowd_set_facing(AppetiteCrowd *crowd, uint64_t agent, float x, float y, float z);

/**
 * Turns several agents. `facings` has x, y and z for each. Refusals are as in appetite_crowd_set_many.
 */
AppetiteStatus appetite_crowd_set_facings(AppetiteCrowd *crowd,
                                          const uint64_t *agents,
                                          size_t count,
                                          const float *facings);

/**
 * Wakes each agent in earshot, and gives it a memory of the target or adds to the one that it has. Some brain must
 * give the kind `forget` or `sight`.
 */
AppetiteStatus appetite_crowd_emit(AppetiteCrowd *crowd,
                                   const AppetiteStimulus *stimulus);

/**
 * A shout: passes an agent's memory of a target on to those in earshot who know less. With no such memory, nothing happens.
 */
AppetiteStatus appetite_crowd_tell(AppetiteCrowd *crowd,
                                   uint64_t agent,
                                   AppetiteName kind,
                                   uint64_t id,
                                   float radius);

/**
 * The way that an agent faces, with a length of 1. There is none until it is given one.
 */
AppetiteStatus appetite_crowd_facing(const AppetiteCrowd *crowd, uint64_t agent, AppetiteVector *facing);

/**
 * How far and how wide an agent sees a kind.
 */
AppetiteStatus appetite_crowd_cone(const AppetiteCrowd *crowd,
                                   uint64_t agent,
                                   AppetiteName kind,
                                   AppetiteCone *cone);

/**
 * Where to go for the `run` of an event or an agent: where the agent now believes the step's target or pick to be, which may be
 * a memory or a point of a grid. Once the step is over, it is where the agent believes the action's target to be.
 */
AppetiteStatus appetite_crowd_run_position(const AppetiteCrowd *crowd,
                                           const AppetiteRun *run,
                                           AppetiteVector *position);

/**
 * What an agent remembers of one target.
 */
AppetiteStatus appetite_crowd_memory(const AppetiteCrowd *crowd,
                                     uint64_t agent,
                                     AppetiteName kind,
                                     uint64_t id,
                                     AppetiteMemory *memory);

/**
 * Lists, by id, an agent's memories of a kind.
 */
AppetiteStatus appetite_crowd_memories(const AppetiteCrowd *crowd,
                                       uint64_t agent,
                                       AppetiteName kind,
                                       AppetiteMemory *memories,
                                       size_t capacity,
                                       size_t *count);

/**
 * Whether an agent's goals of a kind are memories, or with APPETITE_NONE those of any brain's agents.
 */
AppetiteStatus appetite_crowd_remembers(const AppetiteCrowd *crowd,
                                        uint64_t agent,
                                        AppetiteName kind,
                                        bool *remembers);

/**
 * Whether anybody has a memory of a target, or a goal on it. A memory can outlive its target, so keep what you know of a
 * removed target, and its id, until this says no.
 */
AppetiteStatus appetite_crowd_is_remembered(const AppetiteCrowd *crowd,
                                            AppetiteName kind,
                                            uint64_t id,
                                            bool *is_remembered);

/**
 * The id of the point of a grid that is nearest to a position. APPETITE_NONE beyond the grid's last point.
 */
AppetiteStatus appetite_crowd_nearest_point(const AppetiteCrowd *crowd,
                                            AppetiteName kind,
                                            float x,
                                            float y,
                                            float z,
                                            uint64_t *point);

/**
 * Where a point of a grid is, with `height` as the coordinate that is off its plane. There is none if the id is no point's.
 */
AppetiteStatus appetite_crowd_point_position(const AppetiteCrowd *crowd,
                                             AppetiteName kind,
                                             uint64_t point,
                                             float height,
                                             AppetiteVector *position);

/**
 * From inside a sensor: where the agent that asks is, and the target that it asks about. Anywhere else it is refused.
 */
AppetiteStatus appetite_sense_positions(AppetiteSensePositions *positions);

/**
 * From inside a sensor: as appetite_crowd_memories for the agent that asks, so that it can tell whether a point is hidden
 * from them. The kind is text, since a sensor cannot look a name up.
 */
AppetiteStatus appetite_sense_memories(AppetiteText kind,
                                       AppetiteMemory *memories,
                                       size_t capacity,
                                       size_t *count);

/**
 * Why the last call on this thread that failed did so. It is never NULL, and lasts until the next failure.
 */
const char *appetite_last_error(void);

/**
 * Advances the clocks by up to 1e6 seconds, and lets every agent that is due take its turn. `options` and `report` may be NULL.
 */
AppetiteStatus appetite_crowd_tick(AppetiteCrowd *crowd,
                                   double seconds,
                                   const AppetiteTickOptions *options,
                                   AppetiteTickReport *report);

/**
 * Takes up to `capacity` events, oldest first, and leaves the rest. Call it until `count` is 0. Commands may be
 * given in between, and add their own. `event_size` is sizeof(AppetiteEvent).
 */
AppetiteStatus appetite_crowd_take_events(AppetiteCrowd *crowd,
                                          AppetiteEvent *events,
                                          size_t event_size,
                                          size_t capacity,
                                          size_t *count);

/**
 * How many events your handlers should be given in one go, when this many were waiting at first. Handlers can feed
 * each other for ever, so let the rest wait.
 */
size_t appetite_delivery_limit(size_t waiting);

/**
 * The word for an AppetiteReason, such as "target_lost", or "" for none.
 */
const char *appetite_reason_name(uint32_t reason);

/**
 * Starts this many threads, up to 1,024, or with 0 one for each core. The events are the same for any number of them.
 */
AppetiteStatus appetite_threads_new(size_t count,
                                    AppetiteThreads **threads);

/**
 * Stops the threads. No tick may still be using them.
 */
void appetite_threads_free(AppetiteThreads *threads);

/**
 * Writes an agent's input by the name of one of its `values`. appetite_crowd_set takes that name's index.
 */
AppetiteStatus appetite_crowd_set_named(AppetiteCrowd *crowd,
                                        uint64_t agent,
                                        AppetiteName input,
                                        AppetiteText value);

/**
 * Writes a `shared` input by the name of one of its `values`.
 */
AppetiteStatus appetite_crowd_set_shared_named(AppetiteCrowd *crowd, AppetiteName input, AppetiteText value);

/**
 * The number that stands for one of a field's `values`, until a brain is added, reloaded or removed. It is for
 * appetite_crowd_set_target: a sensor answers with the name's index in the asking agent's brain.
 */
AppetiteStatus appetite_crowd_field_value(const AppetiteCrowd *crowd,
                                          AppetiteName kind,
                                          AppetiteName field,
                                          AppetiteText value,
                                          float *number);

/**
 * The name of the value that an agent's input has. 0 if the input has no `values`, or its number stands for none.
 */
AppetiteStatus appetite_crowd_input_name(const AppetiteCrowd *crowd,
                                         uint64_t agent,
                                         AppetiteName input,
                                         AppetiteName *name);

/**
 * The name of the value that appetite_crowd_field gives, or 0 if it has none.
 */
AppetiteStatus appetite_crowd_field_name(const AppetiteCrowd *crowd,
                                         uint64_t agent,
                                         AppetiteName kind,
                                         uint64_t id,
                                         AppetiteName field,
                                         AppetiteName *name);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* APPETITE_H */
