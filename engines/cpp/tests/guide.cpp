// The example that docs/engines/cpp.md opens with.

#include <appetite.hpp>

#include <string>

const char* const guard_brain = R"(
    inputs.awake = { lazy = true }
    targets.noise.within = 30

    [actions.investigate]
    target = "noise"
    when = "awake"
    consider.distance = "falling"
    steps = ["walk", "look"]
)";

struct Noise { appetite::Id id; float at; std::string cause; };
struct Castle { float guard = 0; std::vector<Noise> noises; std::string found; };

struct Listen : appetite::GoalGenerator<Noise> {
    Castle& castle;
    explicit Listen(Castle& home) : castle(home) {}

    void generate(Goals& goals) override {
        for (const Noise& noise : castle.noises) {
            if (castle.found.find(noise.cause) == std::string::npos) goals.add(noise.id, noise).at({noise.at, 0});
        }
    }
};

struct Investigate : appetite::Behavior<Noise> {
    Castle& castle;
    explicit Investigate(Castle& home) : castle(home) {}

    void update(const Run& run) override {
        const Noise& noise = run.payload();
        if (run.step() == "look") castle.found += noise.cause + "!";
        if (castle.guard == noise.at) run.done();
        castle.guard += std::clamp(noise.at - castle.guard, -1.0f, 1.0f);
    }
};

int main() {
    Castle castle{0, {{1, 9, "thief"}, {2, 3, "cat"}}, ""};
    appetite::Director director;
    auto brain = director.crowd().add_brain(appetite::Brain::parse(guard_brain).value());

    appetite::Agent guard = director.spawn(brain.value()).value();
    guard.read_inputs([&] { guard.set_position({castle.guard, 0}); });
    guard.consider("awake", [&] { return castle.guard < 20; }).expect();
    guard.add_generator("noise", 0.5, Listen(castle)).expect();
    guard.add_behavior("investigate", Investigate(castle)).expect();

    for (int frame = 0; frame < 20; ++frame) director.frame(1).expect();
    return castle.found == "cat!thief!" ? 0 : 1;
}
