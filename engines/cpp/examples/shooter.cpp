// A small shooter. Ada's combat generator keeps attack, flank and chase goals for the raiders that she knows
// of. Halfway through the fight she is mind-controlled: she gains a generator and a behaviour, and loses her own.

#include <appetite.hpp>

#include <cmath>
#include <cstdio>
#include <map>
#include <vector>

namespace {

const char* const soldier_brain = R"(
    inputs.clip = [0, 6]
    groups.controlled = false

    [targets.combat]
    fields = { attack = [0, 1], flank = [0, 1], chase = [0, 1] }

    [targets.ally]
    fields.alive = { lazy = true }

    [actions.attack]
    target = "combat"
    consider.distance = { range = [0, 40], invert = true, floor = 0.5 }
    require = "target.attack and clip > 0"

    [actions.flank]
    target = "combat"
    weight = 0.4
    require = "target.flank"

    [actions.chase]
    target = "combat"
    weight = 0.3
    require = "target.chase"

    [actions.reload]
    when = "clip == 0"

    [actions.betray]
    groups = ["controlled"]
    target = "ally"
    priority = 1
    require = "target.alive and clip > 0"

    [actions.patrol]
    weight = 0.1
)";

using appetite::Id;
using appetite::Position;

struct Body {
    Id id;
    const char* name;
    Position position;
    int health;
    bool is_in_cover;
};

struct World {
    double time = 0;
    Body ada{1, "Ada", {0, 0}, 10, false};
    Body ben{2, "Ben", {-3, 0}, 10, false};
    std::vector<Body> raiders{
        {3, "the scout", {8, 0}, 3, false}, {4, "the gunner", {9, 6}, 4, true}, {5, "the runner", {4, -9}, 4, false}};
    int clip = 6;

    void tell(const char* what, const char* whom = "") const { std::printf("%5.1f s  %s%s\n", time, what, whom); }
};

float distance(Position from, Position to) { return std::hypot(to[0] - from[0], to[1] - from[1]); }

/// Returns whether the body has arrived.
bool walk(Body& body, Position to, double seconds) {
    float left = distance(body.position, to);
    float stride = 4 * static_cast<float>(seconds);
    float share = left <= stride ? 1 : stride / left;
    for (size_t axis = 0; axis < 2; ++axis) body.position[axis] += (to[axis] - body.position[axis]) * share;
    return left <= stride;
}

/// The payload of a goal: whom it is about, and where to aim or go.
struct Mark {
    Body* body;
    Position place;
};

/// One goal for each raider: attack it in the open, flank it in cover, chase it to where it was last seen.
class Combat : public appetite::GoalGenerator<Mark> {
public:
    explicit Combat(World& world) : world_(world) {}

    void generate(Goals& goals) override {
        for (Body& raider : world_.raiders) {
            if (raider.health <= 0) continue;
            if (distance(world_.ada.position, raider.position) < 12) {
                last_seen_[raider.id] = raider.position;
                const char* tactic = raider.is_in_cover ? "flank" : "attack";
                goals.add(raider.id, {&raider, raider.position}).at(raider.position).field(tactic, 1);
            } else if (auto trail = last_seen_.find(raider.id); trail != last_seen_.end()) {
                goals.add(raider.id, {&raider, trail->second}).at(trail->second).field("chase", 1);
            }
        }
    }

private:
    World& world_;
    std::map<Id, Position> last_seen_;
};

class Shoot : public appetite::Behavior<Mark> {
public:
    explicit Shoot(World& world) : world_(world) {}

    void start(const Run& run) override { world_.tell("Ada opens fire on ", run.payload().body->name); }

    void update(const Run& run) override {
        Body& victim = *run.payload().body;
        if (run.step_elapsed() < next_shot_ || world_.clip == 0 || victim.health <= 0) return;
        next_shot_ += 0.5;
        --world_.clip;
        --victim.health;
    }

    // The goal may be gone by now, but its payload is not.
    void end(const Run& run, appetite::Reason) override {
        if (run.payload().body->health <= 0) world_.tell("Ada has downed ", run.payload().body->name);
    }

private:
    World& world_;
    double next_shot_ = 0.5;
};

class Flank : public appetite::Behavior<Mark> {
public:
    explicit Flank(World& world) : world_(world) {}

    void start(const Run& run) override { world_.tell("Ada flanks ", run.payload().body->name); }

    void update(const Run& run) override {
        auto [raider, place] = run.payload();
        if (walk(world_.ada, {place[0] + 3, place[1]}, run.dt())) raider->is_in_cover = false;
    }

private:
    World& world_;
};

class Chase : public appetite::Behavior<Mark> {
public:
    explicit Chase(World& world) : world_(world) {}

    void start(const Run& run) override { world_.tell("Ada chases ", run.payload().body->name); }

    void update(const Run& run) override {
        if (walk(world_.ada, run.payload().place, run.dt())) run.fail(); // The trail has gone cold.
    }

private:
    World& world_;
};

class Reload : public appetite::Behavior<> {
public:
    explicit Reload(World& world) : world_(world) {}

    void start(const Run&) override { world_.tell("Ada reloads"); }

    void update(const Run& run) override {
        if (run.step_elapsed() < 1) return;
        world_.clip = 6;
        run.done();
    }

    bool is_interruptible(const Run&) const override { return false; }

private:
    World& world_;
};

void take_control(appetite::Agent& ada, World& world) {
    world.tell("A psychic takes hold of Ada's mind");
    ada.remove_generator("combat").expect();
    ada.add_generator<Mark>("ally", 0.2,
                            [&world](appetite::Goals<Mark>& goals) {
                                goals.add(world.ben.id, {&world.ben, world.ben.position}).at(world.ben.position);
                            })
        .expect();
    ada.consider_goal<Mark>("ally", "alive", [](const Mark& mark) { return mark.body->health > 0; }).expect();
    ada.add_behavior("betray", Shoot(world)).expect();
    ada.enable("controlled", true).expect();
}

void release_control(appetite::Agent& ada, World& world) {
    world.tell("Ada comes to her senses");
    ada.remove_behavior("betray").expect();
    ada.remove_generator("ally").expect();
    ada.add_generator("combat", 0.2, Combat(world)).expect();
}

} // namespace

int main() {
    World world;
    appetite::Director director;
    auto soldier = director.crowd().add_brain(appetite::Brain::parse(soldier_brain).value());

    appetite::Agent ada = director.spawn(soldier.value()).value();
    ada.read_inputs([&] {
        ada.set("clip", static_cast<float>(world.clip)).expect();
        ada.set_position(world.ada.position).expect();
    });
    ada.add_generator("combat", 0.2, Combat(world)).expect();
    ada.add_behavior("attack", Shoot(world)).expect();
    ada.add_behavior("flank", Flank(world)).expect();
    ada.add_behavior("chase", Chase(world)).expect();
    ada.add_behavior("reload", Reload(world)).expect();
    ada.add_behavior("patrol", [&](const appetite::Run<>& run) { walk(world.ada, {0, 0}, run.dt()); }).expect();

    const double frame_seconds = 0.1;
    for (int frame = 0; frame < 200; ++frame, world.time += frame_seconds) {
        if (frame == 20) take_control(ada, world);
        if (frame == 45) release_control(ada, world);
        if (frame > 45) walk(world.raiders.back(), {4, -18}, frame_seconds); // The runner runs.
        director.frame(frame_seconds).expect();
    }

    bool is_won = true;
    for (const Body& raider : world.raiders) is_won = is_won && raider.health <= 0;
    world.tell(is_won ? "The raid is beaten off" : "The raiders are still out there");
    return is_won && world.ben.health < 10 ? 0 : 1;
}
