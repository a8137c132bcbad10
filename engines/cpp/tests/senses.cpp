// Sight, hearing, memories and grids, under a director.

#include "require.hpp"

// As Qt does.
#define emit
#include <appetite.hpp>
#undef emit

using namespace appetite;

namespace {

const char* const guard_brain = R"(
    inputs.afraid = "flag"
    inputs.threats = { range = [0, 4], over = "intruder" }

    [targets]
    noise = { forget = 3, fields.cause.values = ["step", "shot"] }
    spot = { grid = 2, within = 4, fields.hidden = { lazy = true } }

    [targets.intruder]
    fields.in_view = { lazy = true, default = 1 }
    sight = { range = 20, angle = 90, when = "target.in_view" }
    forget = 5

    [actions]
    chase = { target = "intruder", claim = false }
    listen = { target = "noise", claim = false, when = "target.cause.shot" }
    hide = { target = "spot", when = "afraid and target.hidden", priority = 1 }
)";

using Text = std::shared_ptr<std::string>;

Text text(const char* words) { return std::make_shared<std::string>(words); }

bool is_clear(Position from, Position to) { return (from[0] < 10) == (to[0] < 10); }

struct Keep {
    Director director;
    AppetiteName brain = director.crowd().add_brain(Brain::parse(guard_brain).value()).value();
    std::optional<Position> walked_to;
    std::string sought;
    Agent guard = hire();

    Agent hire() {
        Agent guard = director.spawn(brain).value();
        auto walk_to = [this](std::optional<Position> place) { walked_to = place; };

        guard.set_facing({1, 0}).expect();
        guard.consider_ray("intruder", "in_view", [](Position from, Position to) { return is_clear(from, to); }).expect();
        guard.add_behavior("hide", [=](const Run<>& run) { walk_to(run.destination_position()); }).expect();

        for (const char* action : {"chase", "listen"}) {
            REQUIRE(guard.add_behavior<Text>(action, [this](const Run<Text>& run) {
                walked_to = run.destination_position();
                sought = *run.payload();
                REQUIRE(run.memory()->target == run.target());
            }));
        }
        return guard;
    }

    void play(int frames, double seconds = 0.5) {
        for (int frame = 0; frame < frames; ++frame) director.frame(seconds).expect();
    }
};

void a_guard_goes_to_where_it_last_saw_a_target() {
    Keep keep;
    Target thief = keep.director.add_target("intruder", text("thief"), TargetValues().at({8, 0})).value();
    keep.play(1);
    REQUIRE(keep.guard.memory("intruder", thief.id()).value()->is_seen && keep.guard.cone("intruder")->range == 20);
    REQUIRE(keep.guard.explain_sight("intruder", thief.id())->unseen.empty());

    REQUIRE(thief.set(TargetValues().at({12, 0})));
    keep.play(1);
    REQUIRE(keep.walked_to == Position{8, 0, 0} && keep.guard.memories("intruder")->at(0).age == 0.5);
    ExplainedSight sight = keep.guard.explain_sight("intruder", thief.id()).value();
    REQUIRE(sight.unseen == "when" && sight.distance == 12 && mentions(sight.because, "in_view"));

    Explanation why = keep.guard.explain().value();
    REQUIRE(why.sights()->at(0).text == sight.text && why.measures()->at(0).value == 1 && why.option_measures(0)->empty());
    REQUIRE(!sense_positions() && !keep.guard.memory("intruder", 99).value() && !Agent().tell("intruder", 1, 5));
}

void a_payload_lasts_as_long_as_a_memory_of_its_target() {
    Keep keep;
    Text name = text("thief");
    Target thief = keep.director.add_target("intruder", name, TargetValues().at({8, 0})).value();
    Id id = thief.id();
    keep.play(1);
    REQUIRE(keep.guard.set_facing({-1, 0}));
    keep.play(1);
    thief = Target();

    Agent other = keep.hire();
    REQUIRE(keep.guard.tell("intruder", id, 5) && keep.guard.pause(true));
    keep.sought.clear();
    keep.play(40, 0);
    REQUIRE(other.cancel());
    keep.play(2);
    REQUIRE(keep.sought == "thief" && other.run()->target() == id);

    REQUIRE(keep.guard.pause(false));
    keep.play(64);
    REQUIRE(name.use_count() == 1);
}

void a_stimulus_carries_a_payload() {
    Keep keep;
    Director& director = keep.director;

    director.emit(Stimulus("noise", 7, {3, 4}, 10).named("cause", "shot"), text("a gunshot")).expect();

    keep.play(1);
    REQUIRE(keep.sought == "a gunshot" && keep.walked_to == Position{3, 4, 0});
    REQUIRE(director.crowd().emit(Stimulus("noise", 8, {}, 1).awareness(0.25f).field("cause", 0)));
    REQUIRE(keep.guard.memory("noise", 8).value()->awareness == 0.25f);
    REQUIRE(mentions(director.emit(Stimulus("spot", 1, {}, 1), 0).message(), "`forget` or `sight`"));
}

void a_generator_drops_only_what_it_listed() {
    Keep keep;
    std::vector<Id> rumours{50, 51};
    REQUIRE(keep.guard.add_generator<Text>("intruder", 0, [&](Goals<Text>& goals) {
        for (Id id : rumours) goals.add(id, text("rumour"));
        goals.keep_pursued();
    }));
    Target thief = keep.director.add_target("intruder", text("thief"), TargetValues().at({8, 0})).value();
    keep.play(1);
    REQUIRE(keep.guard.set_facing({-1, 0}));
    rumours = {51};
    keep.play(2);
    auto remembered = [&] { return keep.director.crowd().goals(keep.guard.id(), "intruder").value(); };
    REQUIRE(keep.guard.order("chase", thief.id()));
    keep.play(1);
    REQUIRE(remembered() == std::vector<Id>{thief.id(), 51});
    REQUIRE(keep.guard.remove_generator("intruder") && remembered() == std::vector<Id>{thief.id()});
}

void a_point_is_judged_and_reached_by_its_position() {
    Keep keep;
    REQUIRE(keep.guard.consider_ray("spot", "hidden", [](Position, Position spot) {
        return spot[1] == -sense_memories("intruder")->at(0).position[1];
    }));
    Target thief = keep.director.add_target("intruder", text("thief"), TargetValues().at({8, 4})).value();
    REQUIRE(keep.guard.set("afraid", 1));
    keep.play(1);
    Crowd& crowd = keep.director.crowd();
    Id point = crowd.nearest_point("spot", {0.4f, -3.5f}).value();
    REQUIRE(keep.walked_to == Position{0, -4, 0} && keep.guard.run()->target() == point && !keep.guard.run()->memory());
    REQUIRE(crowd.point_position("spot", point, 7).value() == Position{0, -4, 7});
    REQUIRE(crowd.facing(keep.guard.id()).value() == Position{1, 0, 0});
    Brain brain = crowd.brain(keep.brain).value();
    REQUIRE(brain.kind_senses(1)->spacing == 2 && brain.uses_facing().value());
}

} // namespace

int main() {
    a_guard_goes_to_where_it_last_saw_a_target();
    a_payload_lasts_as_long_as_a_memory_of_its_target();
    a_stimulus_carries_a_payload();
    a_generator_drops_only_what_it_listed();
    a_point_is_judged_and_reached_by_its_position();
}
