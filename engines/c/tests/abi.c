/* What programs that were built for version 1 of the ABI rely on, where pointers have 64 bits.
 *
 * A struct may grow only at its end, and past its padding, so that its size tells its version. The library
 * must then go on serving the size given here: see `check_size`. An enum may gain values only at its end. */
#include "check.h"

#define LAYOUT(Type, size, last, offset) CHECK(sizeof(Type) == (size) && offsetof(Type, last) == (offset))

static void no_struct_has_changed(void) {
    LAYOUT(AppetiteTarget, 72, field_count, 64);
    LAYOUT(AppetiteSetting, 16, value, 8);
    LAYOUT(AppetiteGivenTarget, 40, field_count, 32);
    LAYOUT(AppetiteSituation, 80, seed, 72);
    LAYOUT(AppetiteChosen, 32, score, 24);
    LAYOUT(AppetiteBrainInfo, 72, group_count, 64);
    LAYOUT(AppetiteInputInfo, 40, is_shared, 37);
    LAYOUT(AppetiteKindInfo, 48, is_agents, 40);
    LAYOUT(AppetiteActionInfo, 40, step_count, 32);
    LAYOUT(AppetiteStepInfo, 24, meta, 16);
    LAYOUT(AppetiteGroupInfo, 24, is_enabled, 16);
    LAYOUT(AppetiteExplanationInfo, 64, option_count, 56);
    LAYOUT(AppetiteExplainedOption, 80, consideration_count, 72);
    LAYOUT(AppetiteExplainedConsideration, 32, score, 24);
    LAYOUT(AppetiteRun, 40, step_index, 36);
    LAYOUT(AppetiteAgentInfo, 72, is_paused, 70);
    LAYOUT(AppetiteTargetInfo, 24, capacity, 20);
    LAYOUT(AppetiteNearby, 16, distance, 8);
    LAYOUT(AppetiteInvalid, 32, message, 24);
    LAYOUT(AppetiteSense, 32, last_set, 28);
    LAYOUT(AppetiteTickOptions, 40, threads, 32);
    LAYOUT(AppetiteTickReport, 32, invalid, 24);
    LAYOUT(AppetiteEvent, 56, is_resumed, 52);
    LAYOUT(AppetiteValuesInfo, 24, name_count, 16);
    LAYOUT(AppetiteActionJobInfo, 40, exit_count, 32);
    LAYOUT(AppetiteStepJobInfo, 16, to, 8);
    LAYOUT(AppetiteNeedInfo, 40, count, 32);
    LAYOUT(AppetiteOrderOptions, 12, priority, 8);
    LAYOUT(AppetiteWaitingOrder, 24, priority, 16);
    LAYOUT(AppetitePick, 16, kind, 12);
    LAYOUT(AppetiteProgress, 40, step_seconds, 32);
    LAYOUT(AppetiteVector, 20, xyz, 8);
    LAYOUT(AppetiteStimulus, 64, field_count, 56);
    LAYOUT(AppetiteMemory, 40, is_seen, 33);
    LAYOUT(AppetiteCone, 20, near_range, 16);
    LAYOUT(AppetiteSensePositions, 32, target, 20);
    LAYOUT(AppetiteKindSensesInfo, 40, spacing, 32);
    LAYOUT(AppetiteExplainedSight, 48, text, 40);
    LAYOUT(AppetiteContributor, 16, term, 8);
    LAYOUT(AppetiteExplainedMeasure, 56, text, 48);
}

static void no_enum_has_shifted(void) {
    CHECK(APPETITE_STATUS_INTERNAL == 10 && APPETITE_MOMENT_END == 3 && APPETITE_REASON_REMOVED == 11);
    CHECK(APPETITE_SORT_ANY == 7 && APPETITE_OUTCOME_FAILED == 1);
    CHECK(APPETITE_MOMENT_DROPPED == 4 && APPETITE_REASON_ABANDONED == 12);
}

int main(void) {
    CHECK(appetite_abi_version() == 1);
    if (sizeof(void *) == 8) no_struct_has_changed();
    no_enum_has_shifted();
}
