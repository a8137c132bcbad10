// Needs, exit steps, parties, orders and named values, under a director.

#include "require.hpp"

#include <appetite.hpp>

using namespace appetite;

namespace {

const char* const colonist_brain = R"(
    inputs.mood.values = ["busy", "lonely", "tired"]
    targets.crate.fields.stuff.values = ["wood", "stone"]
    targets.shelf.capacity = 1
    targets.colonist.agents = true

    [actions]
    chat = { target = "colonist", partner = "listen", when = "mood.lonely" }
    listen = { target = "colonist", invited = true, steps = [{ name = "wait", meet = true }, { name = "nod", seconds = 9 }] }
    nap = { when = "mood.tired", steps = [{ name = "doze", seconds = 2 }], exit = { name = "yawn", seconds = 2 } }

    [actions.haul]
    target = "crate"
    when = "target.stuff.stone"
    needs.shelf = {}
    steps = [{ name = "fetch", seconds = 2 }, { name = "carry", to = "shelf", exit = "put_down" }]
)";

struct Colony {
    Director director;
    AppetiteName brain = director.crowd().add_brain(Brain::parse(colonist_brain).value()).value();
    Agent colonist = director.spawn(brain).value();
    Target shelf = director.add_target("shelf", std::string("pantry"), {}, 20).value();
    Target crate;
    std::string story;

    Colony() {
        director.observe([this](const Event& event) {
            const char* step = director.crowd().spell(event.run.step);
            story += event.moment == APPETITE_MOMENT_DROPPED ? "dropped"
                     : event.moment == APPETITE_MOMENT_END   ? appetite_reason_name(event.reason)
                                                             : step;
            story += " ";
        });
    }

    void add_crate() { crate = director.add_target("crate", 0, TargetValues().named("stuff", "stone"), 10).value(); }

    void play(int frames) {
        for (int frame = 0; frame < frames; ++frame) director.frame(1).expect();
    }
};

void a_behaviour_sees_its_picks_its_destination_and_its_exit() {
    Colony colony;
    colony.add_crate();
    std::unique_ptr<Run<>> last;
    REQUIRE(colony.colonist.add_behavior("haul", [&](const Run<>& run) { last = std::make_unique<Run<>>(run); }));
    colony.play(1);
    Run<> fetch = *last;
    REQUIRE(fetch.picks("shelf") == std::vector<Id>{20} && fetch.picks("other").empty() && fetch.leader() == none);
    REQUIRE(fetch.destination() == 10 && fetch.step_seconds() == 2.0 && fetch.finishes_by_itself());

    colony.play(2);
    REQUIRE(last->destination() == 20 && !last->step_seconds() && !last->exit_reason());
    REQUIRE(*colony.director.payload<std::string>(last->agent(), "shelf", last->destination()) == "pantry");
    REQUIRE(fetch.destination() == none && fetch.release("shelf", 20) && colony.colonist.picks()->size() == 1);

    REQUIRE(colony.colonist.cancel());
    colony.play(2);
    REQUIRE(last->step() == "put_down" && last->exit_reason() == APPETITE_REASON_CANCELLED);
    REQUIRE(last->release("shelf", 20) && colony.colonist.picks()->empty() && last->picks("shelf").size() == 1);
}

void an_ordered_haul_is_performed_to_its_end() {
    Colony colony;
    colony.add_crate();
    Agent& colonist = colony.colonist;
    std::string deeds;
    auto walk_to = [&](Id place) { deeds += "to " + std::to_string(place); };
    auto put_down_crate = [&] { deeds += ", down"; };

    colonist.add_behavior("haul", [&](const Run<>& run) {
        if (run.finishes_by_itself()) return;
        if (run.exit_reason()) put_down_crate();
        else walk_to(run.destination());
        run.done();
    }).expect();
    colonist.give_order(Order("haul").on(10).priority(5).queued()).expect();

    colony.play(4);
    REQUIRE(deeds == "to 20, down" && colony.story == "fetch carry put_down done ");
}

void steps_that_finish_by_themselves_need_no_behaviour() {
    Colony colony;
    REQUIRE(colony.colonist.set_named("mood", "tired"));
    colony.play(4);
    REQUIRE(colony.story == "doze yawn ");
    colony.play(1);
    REQUIRE(colony.story == "doze yawn done ");
}

void a_step_with_no_behaviour_fails_and_its_exit_holds_nobody() {
    Colony colony;
    colony.add_crate();
    colony.play(2);
    REQUIRE(mentions(colony.director.frame(1).message(), "no behaviour"));
    REQUIRE(colony.story == "fetch carry put_down failed ");
}

void a_guest_knows_its_leader() {
    Colony colony;
    Agent guest = colony.director.spawn(colony.brain).value();
    for (Id id : {colony.colonist.id(), guest.id()}) REQUIRE(colony.director.crowd().set_target("colonist", id));
    Id leader = none;
    REQUIRE(colony.colonist.add_behavior("chat", [](const Run<>&) {}) && colony.colonist.set_named("mood", "lonely"));
    REQUIRE(guest.add_behavior("listen", [&](const Run<>& run) { leader = run.leader(); }));
    colony.play(3);
    REQUIRE(leader == colony.colonist.id() && guest.party()->size() == 2);
}

void a_dropped_order_leaves_the_running_behaviour_alone() {
    Colony colony;
    std::string step;
    REQUIRE(colony.colonist.add_behavior("nap", [&](const Run<>& run) { step = run.step(); }));
    REQUIRE(colony.colonist.set_named("mood", "tired"));
    colony.play(1);
    colony.add_crate();
    REQUIRE(colony.colonist.give_order(Order("haul").on(10).priority(5).queued()));
    REQUIRE(colony.colonist.orders()->at(0).priority == 5);
    colony.crate = {};
    colony.play(1);
    REQUIRE(colony.story == "doze dropped " && step == "doze");
}

void an_unknown_name_of_a_value_is_refused() {
    Colony colony;
    REQUIRE(mentions(colony.director.add_target("crate", 0, TargetValues().named("stuff", "stoen")).message(), "`stone`"));
}

} // namespace

int main() {
    a_behaviour_sees_its_picks_its_destination_and_its_exit();
    an_ordered_haul_is_performed_to_its_end();
    steps_that_finish_by_themselves_need_no_behaviour();
    a_step_with_no_behaviour_fails_and_its_exit_holds_nobody();
    a_guest_knows_its_leader();
    a_dropped_order_leaves_the_running_behaviour_alone();
    an_unknown_name_of_a_value_is_refused();
}
