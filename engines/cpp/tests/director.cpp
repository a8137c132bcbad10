// Behaviours, generators and considerations, and what they may do while they are being called.

#include "require.hpp"

#include <appetite.hpp>

#include <filesystem>
#include <fstream>
#include <random>

using namespace appetite;

namespace {

const char* const guard_brain = R"(
    decide.interval = 1
    inputs.fear = [0, 1]
    inputs.awake = { lazy = true, default = 1 }
    targets.noise.fields.loud = { lazy = true, default = 1 }
    actions.rest.weight = 0.1
    actions.flee = { priority = 1, consider.fear = "rising" }

    [actions.investigate]
    target = "noise"
    weight = 0.5
    when = "awake and target.loud"
    steps = [{ name = "walk", meta.pace = 2 }, "look"]
    meta.voice = "hm"
)";

using Story = std::string;
using Noise = std::string;
using Hook = std::function<void(const Run<>&)>;

/// One guard, whose behaviours write down their starts and ends.
struct Castle {
    template <class Payload> struct Telling : Behavior<Payload> {
        explicit Telling(Castle& home) : castle(home) {}
        static std::string describe(const Run<>& run) { return std::string(run.action()); }
        static std::string describe(const Run<Noise>& run) { return run.payload(); }

        void start(const Run<Payload>& run) override {
            castle.story += "+" + describe(run) + " ";
            if (castle.on_start) castle.on_start(run);
        }
        void update(const Run<Payload>& run) override {
            if (castle.on_update) castle.on_update(run);
            castle.updates_of_run = ++updates;
        }
        void end(const Run<Payload>& run, Reason reason) override {
            castle.story += "-" + describe(run) + ":" + appetite_reason_name(reason) + " ";
            if (castle.on_end) castle.on_end(run);
        }
        bool is_interruptible(const Run<Payload>&) const override { return castle.is_interruptible; }

        Castle& castle;
        int updates = 0;
    };

    Director director;
    AppetiteName brain = director.crowd().add_brain(Brain::parse(guard_brain).value()).value();
    std::map<Id, Noise> noises;
    Story story;
    Hook on_start, on_update, on_end;
    int updates_of_run = 0;
    bool is_interruptible = true;
    Agent guard = hire();

    Agent hire(Id id = none) {
        Agent agent = director.spawn(brain, id).value();
        REQUIRE(agent.add_behavior("rest", Telling<void>(*this)));
        REQUIRE(agent.add_behavior("flee", Telling<void>(*this)));
        REQUIRE(agent.add_behavior("investigate", Telling<Noise>(*this)));
        REQUIRE(agent.add_generator<Noise>("noise", 0, [this](Goals<Noise>& goals) {
            for (const auto& [noise, cause] : noises) goals.add(noise, cause);
        }));
        return agent;
    }

    Story told() { return std::exchange(story, {}); }
    Story frame() {
        director.frame(1).expect();
        return told();
    }
};

void a_goal_is_kept_while_listed_and_its_last_payload_outlives_it() {
    Castle castle;
    castle.noises = {{7, "cat"}};
    REQUIRE(castle.frame() == "+cat ");
    castle.noises = {{7, "thief"}};
    REQUIRE(castle.frame() == "" && castle.updates_of_run == 2);
    castle.noises = {};
    REQUIRE(castle.frame() == "-thief:target_lost +rest " && castle.updates_of_run == 1);
}

void a_run_steps_and_its_stale_copies_are_harmless() {
    std::optional<Run<>> walking;
    {
        Castle castle;
        castle.noises = {{7, "cat"}};
        castle.frame();
        walking = castle.guard.run();
        REQUIRE(walking->step() == "walk" && walking->target() == 7 && walking->step_elapsed() == 0);
        REQUIRE(*walking->payload_if<Noise>() == "cat" && !walking->payload_if<int>());
        REQUIRE(mentions(walking->meta(), "voice") && mentions(walking->step_meta(), "pace"));
        REQUIRE(walking->done() && walking->done() && walking->fail() && !walking->is_current());
        REQUIRE(castle.frame() == "" && castle.guard.run()->step() == "look");
        REQUIRE(castle.guard.run()->step_elapsed() == 1 && castle.guard.run()->step_meta().empty());
    }
    REQUIRE(walking->done() && walking->action() == "investigate");
}

void a_behaviour_is_interrupted_only_where_it_allows() {
    Castle castle;
    castle.frame();
    castle.is_interruptible = false;
    REQUIRE(castle.guard.set("fear", 1));
    REQUIRE(castle.frame() == "");
    castle.is_interruptible = true;
    REQUIRE(castle.frame() == "-rest:outscored +flee ");
}

void behaviours_and_generators_come_and_go() {
    Castle castle;
    castle.noises = {{7, "cat"}};
    castle.is_interruptible = false;
    castle.frame();
    castle.on_update = [&](const Run<>&) { REQUIRE(castle.guard.remove_behavior("investigate")); };
    REQUIRE(castle.frame() == "-cat:cancelled ");
    castle.on_update = nullptr;
    castle.is_interruptible = true;
    REQUIRE(castle.frame() == "+rest ");
    REQUIRE(castle.guard.add_behavior("investigate", Castle::Telling<Noise>(castle)));
    REQUIRE(castle.frame() == "-rest:outscored +cat ");
    REQUIRE(castle.guard.add_generator<Noise>("noise", 0, [&](Goals<Noise>& goals) {
        REQUIRE(castle.guard.remove_generator("noise") && goals.pursued() == Id{7});
        goals.add(7, "too late");
    }));
    REQUIRE(castle.frame() == "-cat:target_lost +rest ");
}

void an_agent_may_be_destroyed_from_any_of_its_calls() {
    for (Hook Castle::* hook : {&Castle::on_start, &Castle::on_update, &Castle::on_end}) {
        Castle castle;
        castle.*hook = [&](const Run<>&) { castle.guard = {}; };
        Story story = castle.frame();
        castle.guard = {};
        REQUIRE(story + castle.frame() == "+rest -rest:removed ");
        REQUIRE(castle.director.crowd().agents()->empty());
    }
    Castle castle;
    castle.frame();
    castle.noises = {{7, "cat"}};
    REQUIRE(castle.guard.consider("awake", [&] { return castle.guard = {}, true; }));
    REQUIRE(castle.frame() == "-rest:removed " && castle.director.crowd().agents()->empty());
}

void a_destroyed_agent_ends_at_once_and_leaves_nothing_to_its_successor() {
    Castle castle;
    castle.frame();
    REQUIRE(castle.guard.run()->done() && castle.guard.order("flee"));
    castle.guard = {};
    REQUIRE(castle.told() == "-rest:done ");
    castle.guard = castle.hire(1);
    REQUIRE(castle.frame() == "+rest ");
    REQUIRE(mentions(castle.director.spawn(castle.brain, 1).message(), "in use"));
    REQUIRE(castle.hire().id() == 2);
}

void a_behaviour_may_give_commands_but_not_begin_a_frame() {
    Castle castle;
    castle.on_update = [&](const Run<>& run) {
        REQUIRE(run.dt() == 1 && castle.director.frame(1).status() == APPETITE_STATUS_BUSY);
        REQUIRE(castle.guard.order("flee"));
    };
    REQUIRE(castle.frame() == "+rest -rest:overridden +flee ");
}

void considerations_decide_and_cannot_command() {
    Castle castle;
    castle.noises = {{7, "cat"}, {8, "thief"}};
    bool is_awake = false;
    REQUIRE(castle.guard.consider("awake", [&] {
        REQUIRE(castle.guard.set("fear", 1).status() == APPETITE_STATUS_BUSY);
        return is_awake;
    }));
    REQUIRE(castle.guard.consider_goal<Noise>("noise", "loud", [](const Noise& noise) { return noise == "thief"; }));
    REQUIRE(castle.frame() == "+rest ");
    is_awake = true;
    REQUIRE(castle.guard.explain()->info()->target == 8);
    REQUIRE(castle.frame() == "-rest:outscored +thief ");
    REQUIRE(castle.guard.consider_target("noise", "loud", [](Id noise) { return noise == 7; }) &&
            castle.guard.cancel());
    REQUIRE(castle.frame() == "-thief:cancelled +cat ");
}

void inputs_are_read_when_due_and_goals_once_an_interval() {
    Castle castle;
    int reads = 0, lists = 0;
    castle.guard.read_inputs([&] { ++reads; });
    REQUIRE(castle.guard.add_generator<Noise>("noise", 2, [&](Goals<Noise>&) { ++lists; }));
    for (int frame = 0; frame < 32; ++frame) REQUIRE(castle.director.frame(0.125));
    REQUIRE(reads == 1 + 4 && lists == 1 + 2 && castle.updates_of_run == 32);
    REQUIRE(castle.guard.pause(true));
    for (int frame = 0; frame < 3; ++frame) castle.frame();
    REQUIRE(reads == 5 && lists == 3 && castle.updates_of_run == 32);
}

void a_shared_target_carries_a_payload_until_it_is_destroyed() {
    Castle castle;
    Target bell = castle.director.add_target("noise", Noise("bell"), TargetValues().at({3, 4})).value();
    REQUIRE(castle.frame() == "+bell " && bell.set(TargetValues().at({6, 8})));
    REQUIRE(castle.director.crowd().nearest(1, "noise", 1)->at(0).distance == 10);
    bell = {};
    REQUIRE(castle.frame() == "-bell:target_lost +rest ");
    castle.guard.set_payload(&castle);
    REQUIRE(*castle.director.payload<Castle*>(1) == &castle && !castle.director.payload<int>(1));
}

void a_mistake_fails_one_action_and_the_others_go_on() {
    Castle castle;
    Agent unready = castle.director.spawn(castle.brain).value();
    REQUIRE(mentions(castle.director.frame(1).message(), "agent 2 started \"rest\", but has no behaviour"));
    REQUIRE(castle.told() == "+rest " && castle.updates_of_run == 1 && !unready.info()->run.action);
    unready = {};
    REQUIRE(castle.guard.add_generator<int>("noise", 0, [](Goals<int>& goals) { goals.add(7, 0); }));
    REQUIRE(mentions(castle.director.frame(1).message(), "no payload"));
    REQUIRE(mentions(castle.guard.add_behavior("rset", [](const Run<>&) {}).message(), "rest"));
    REQUIRE(!castle.guard.add_generator<int>("noise", -1, [](Goals<int>&) {}) && !castle.director.frame(-1));
    REQUIRE(!unready.set("fear", 1) && !unready.remove_behavior("rest") && !Target().set({}));
}

void a_load_resumes_a_run_with_a_new_payload() {
    Castle before;
    before.noises = {{7, "cat"}};
    before.frame();
    REQUIRE(before.guard.run()->done() && before.guard.pause(true));
    Save save = before.director.crowd().save().value();

    Castle after;
    after.frame();
    after.noises = {{7, "kitten"}};
    REQUIRE(after.director.load(save));
    REQUIRE(after.frame() == "-rest:removed +kitten " && after.guard.run()->step() == "look");
    after.noises = {};
    REQUIRE(after.director.load(save));
    REQUIRE(after.frame() == "-kitten:removed " && !after.guard.info()->run.action);
}

void a_watched_brain_is_reloaded_and_survives_a_broken_edit() {
    auto path =
        std::filesystem::temp_directory_path() / ("appetite-" + std::to_string(std::random_device()()) + ".toml");
    std::ofstream(path) << "[actions.rest]\n[actions.flee]\nweight = 0\n[actions.investigate]\nweight = 0";
    Castle castle;
    AppetiteName watched = castle.director.load_brain(path.string()).value();
    REQUIRE(castle.director.load_brain(path.string()).value() == watched && castle.guard.swap(watched));
    REQUIRE(castle.frame() == "+rest ");

    std::ofstream(path) << "[actions.rest]\nwieght = 1";
    castle.frame();
    REQUIRE(mentions(castle.director.frame(1).message(), ".toml:2") && castle.told() == "" &&
            castle.updates_of_run == 3);
    std::ofstream(path) << "[actions.flee]";
    castle.frame();
    REQUIRE(castle.frame() == "-rest:reloaded +flee ");
    std::filesystem::remove(path);
}

void an_agent_may_outlive_its_director() {
    Agent agent;
    int starts = 0;
    {
        Director director;
        director.observe([&](const Event& event) { starts += event.moment == APPETITE_MOMENT_START; });
        agent = director.spawn(director.crowd().add_brain(Brain::parse("[actions.rest]").value()).value()).value();
        REQUIRE(agent.add_behavior("rest", [](const Run<>&) {}) && director.frame(1));
    }
    REQUIRE(starts == 1 && agent.run()->step() == "rest" && agent.cancel());
}

void a_behaviour_that_is_added_again_leaves_the_games_own_switch_off() {
    Castle castle;
    REQUIRE(castle.guard.enable("rest", false) && castle.guard.remove_behavior("rest"));
    REQUIRE(castle.guard.add_behavior("rest", Castle::Telling<void>(castle)));
    REQUIRE(castle.frame().empty());
}

void an_agent_that_takes_over_an_id_gets_nothing_of_the_old_one() {
    Castle castle;
    castle.frame();
    Crowd& crowd = castle.director.crowd();
    REQUIRE(crowd.despawn(1) && crowd.spawn(1, castle.brain));
    REQUIRE(castle.frame() == "-rest:removed " && !castle.guard.wake() && !castle.guard.unbar());
    castle.guard = {};
    REQUIRE(crowd.agent(1) && !castle.director.remove_brain(castle.brain));
    REQUIRE(crowd.despawn(1) && castle.director.remove_brain(castle.brain));
}

void the_game_sets_and_lifts_bars() {
    Castle castle;
    castle.noises = {{7, "cat"}};
    REQUIRE(castle.guard.bar("investigate", 7, 60) && castle.frame() == "+rest ");
    REQUIRE(castle.guard.unbar("noise", 8) && castle.frame().empty());
    REQUIRE(castle.guard.unbar() && castle.guard.reset_cooldown("rest"));
    REQUIRE(castle.frame() == "-rest:outscored +cat ");
}

} // namespace

int main() {
    a_behaviour_that_is_added_again_leaves_the_games_own_switch_off();
    an_agent_that_takes_over_an_id_gets_nothing_of_the_old_one();
    the_game_sets_and_lifts_bars();
    a_goal_is_kept_while_listed_and_its_last_payload_outlives_it();
    a_run_steps_and_its_stale_copies_are_harmless();
    a_behaviour_is_interrupted_only_where_it_allows();
    behaviours_and_generators_come_and_go();
    an_agent_may_be_destroyed_from_any_of_its_calls();
    a_destroyed_agent_ends_at_once_and_leaves_nothing_to_its_successor();
    a_behaviour_may_give_commands_but_not_begin_a_frame();
    considerations_decide_and_cannot_command();
    inputs_are_read_when_due_and_goals_once_an_interval();
    a_shared_target_carries_a_payload_until_it_is_destroyed();
    a_mistake_fails_one_action_and_the_others_go_on();
    a_load_resumes_a_run_with_a_new_payload();
    a_watched_brain_is_reloaded_and_survives_a_broken_edit();
    an_agent_may_outlive_its_director();
}
