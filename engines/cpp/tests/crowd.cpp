// The owning wrappers of the C library, compiled under the macros that Unreal, Windows and X11 define.

#include "require.hpp"

// The standard library has its own ways round those macros, so it comes first.
#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <random>
#include <vector>

#define check(...) @
#define verify(...) @
#define ensure(...) @
#define min(...) @
#define max(...) @
#define TEXT(...) @
#define PI @
#define IN @
#define OUT @
#define ERROR @
#define DELETE @
#define near @
#define far @
#define small @
#define interface @
#define None @
#define Status @

#include <appetite.hpp>

using namespace appetite;

namespace {

const char* const villager_brain = R"(
    name = "villager"
    groups.awake = true
    inputs.hunger = [0, 100]
    inputs.night = { shared = true }
    inputs.safe = { lazy = true, default = 1 }
    targets.table = { capacity = 1, fields.food = [0, 1] }
    actions.wander = { weight = 0.2, groups = ["awake"] }
    actions.eat = { target = "table", when = "safe", consider.hunger = "rising", steps = ["walk", "chew"] }
)";

Crowd village() {
    Crowd crowd;
    REQUIRE(crowd.add_brain(Brain::parse(villager_brain).value()));
    REQUIRE(crowd.spawn(1, "villager") && crowd.spawn(2, "villager") && crowd.set(1, "hunger", 90));
    REQUIRE(crowd.set_target("table", 5, TargetValues().at({3, 4}).field("food", 0.5f).capacity(2)));
    return crowd;
}

std::string doing(const Crowd& crowd, Id agent) { return crowd.spell(crowd.agent(agent)->run.action); }

void mistakes_are_values() {
    auto brain = Brain::parse("[actions.eat]\nwieght = 1");
    REQUIRE(!brain && brain.status() == APPETITE_STATUS_BAD_BRAIN && mentions(brain.message(), "weight"));
    Crowd crowd = village();
    REQUIRE(mentions(crowd.set(1, "hungr", 1).message(), "hunger") && !crowd.agent(9) && !crowd.set(1, "\xff", 1));
    REQUIRE(!crowd.nearest(9, "table", 1) && !crowd.claimants("chair", 1) && !Brain::load("no such file.toml"));
    REQUIRE(!Result<int>(Result<>()));
    REQUIRE(Brain().info().status() == APPETITE_STATUS_NULL_POINTER);
}

void a_brain_is_described_and_decides_alone() {
    auto resolver = [](const char* path) {
        return std::string(path) == "base.toml" ? std::optional<std::string>(villager_brain) : std::nullopt;
    };
    REQUIRE(!Brain::parse_with("top.toml", "include = ['other.toml']", resolver));
    Brain brain = Brain::parse_with("top.toml", "include = ['base.toml']", resolver).value();
    REQUIRE(brain.info()->action_count == 2 && brain.input(0)->high == 100 && brain.kind(0)->capacity == 1);
    REQUIRE(std::string(brain.step(1, 1)->name) == "chew" && std::string(brain.field(0, 0)->name) == "food");
    REQUIRE(brain.group(0)->is_enabled && !brain.action(2));
    auto situation = sized<AppetiteSituation>();
    REQUIRE(std::string(brain.decide(situation)->action) == "wander");
    REQUIRE(brain.with_layer("[actions.sing]")->explain(situation)->info()->score == 1);
}

void commands_and_questions_reach_the_crowd() {
    Crowd crowd = village();
    std::vector<Id> due;
    REQUIRE(crowd.due(0.1, due) && due == std::vector<Id>{1, 2} && crowd.agents()->size() == 2);
    Threads threads = Threads::start(2).value();
    REQUIRE(crowd.tick(0.1, {1, &threads})->turns == 1);
    Event event = crowd.next_event().value();
    REQUIRE(event.run.target == 5 && !crowd.next_event() && crowd.claimants("table", 5).value() == std::vector<Id>{1});
    REQUIRE(crowd.finish(1, event.run.ticket) && crowd.next_event()->moment == APPETITE_MOMENT_STEP);
    REQUIRE(crowd.lock(1, true) && crowd.agent(1)->is_locked);
    REQUIRE(crowd.order(2, "wander") && crowd.claim(2, "table", 5) && crowd.claimants("table", 5)->size() == 2);
    REQUIRE(crowd.enable(2, "awake", false) && !crowd.is_enabled(2, "awake").value());
    REQUIRE(crowd.set_shared("night", 1) && crowd.get(none, "night").value() == 1);
    REQUIRE(crowd.set_goal(1, "table", 5, TargetValues().field("food", 1)));
    REQUIRE(crowd.field(1, "table", 5, "food").value() == 1 && crowd.field(2, "table", 5, "food").value() == 0.5f);

    Id agents[] = {1, 2};
    AppetiteName hunger = crowd.find(APPETITE_SORT_INPUT, "hunger").value();
    float values[] = {10, 20}, positions[] = {0, 0, 0, 3, 2, 0};
    REQUIRE(crowd.set_many(agents, 2, &hunger, 1, values) && crowd.get(2, hunger).value() == 20);
    REQUIRE(crowd.set_positions(agents, 2, positions) && crowd.nearest(2, "table", 3)->at(0).distance == 2);
    REQUIRE(crowd.remove_target("table", 5) && !crowd.target(1, "table", 5)->is_known);
    REQUIRE(crowd.set_target("table", 6) && crowd.set_goal(1, "table", 7));
    REQUIRE(crowd.remove_targets("table") && crowd.nearest(1, "table", 3)->size() == 1);
    REQUIRE(crowd.remove_goals(1, "table") && crowd.nearest(1, "table", 3)->empty());
}

void a_sensor_answers_ticks_and_explanations() {
    Crowd crowd = village();
    auto unsafe = [](const Sense&) { return 0.0f; };
    Explanation explanation = crowd.explain(1, unsafe).value();
    REQUIRE(std::string(explanation.option(1)->blocked) == "when" && explanation.consideration(1, 0)->value == 90);
    REQUIRE(crowd.tick(0.1, {}, unsafe) && doing(crowd, 1) == "wander");
}

void a_crowd_is_saved_rolled_back_and_recorded() {
    Crowd crowd = village();
    Snapshot snapshot;
    uint64_t hash = crowd.state_hash().value();
    auto path = std::filesystem::temp_directory_path() / ("appetite-" + std::to_string(std::random_device()()));
    REQUIRE(crowd.snapshot(snapshot) && crowd.start_recording(path.string().c_str()) && crowd.tick(0.1));
    REQUIRE(crowd.stop_recording() && std::filesystem::file_size(path) > 0);
    REQUIRE(crowd.save()->write(path.string().c_str()).status() == APPETITE_STATUS_SYSTEM);
    REQUIRE(std::filesystem::remove(path) && crowd.save()->write(path.string().c_str()));
    REQUIRE(crowd.state_hash().value() != hash && crowd.restore(snapshot) && crowd.state_hash().value() == hash);

    std::vector<uint8_t> bytes = Save::read(path.string().c_str())->to_bytes().value();
    std::filesystem::remove(path);
    REQUIRE(Save::from_bytes(bytes.data(), bytes.size() - 1).status() == APPETITE_STATUS_BAD_SAVE);
    auto shift = [](const char* kind, Id id) { return kind ? id : id + 100; };
    REQUIRE(crowd.load(Save::from_bytes(bytes.data(), bytes.size())->remap(shift).value()) &&
            doing(crowd, 101) == "eat");
}

} // namespace

int main() {
    mistakes_are_values();
    a_brain_is_described_and_decides_alone();
    commands_and_questions_reach_the_crowd();
    a_sensor_answers_ticks_and_explanations();
    a_crowd_is_saved_rolled_back_and_recorded();
}
