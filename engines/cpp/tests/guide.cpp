// The example that docs/engines/cpp.md opens with.

#include <appetite.hpp>

#include <algorithm>
#include <cassert>
#include <map>
#include <string>

const char* const guard_brain = R"(
    targets.noise.within = 30

    [actions.investigate]
    target = "noise"
    consider.distance = "falling"
    steps = ["walk", "look"]
)";

struct Noise { float x; std::string cause; };

float guard_x = 0;
std::map<appetite::Id, Noise> noises = {{1, {9, "thief"}}, {2, {3, "cat"}}};
std::string found;

struct Listen : appetite::GoalGenerator<Noise> {
    void generate(Goals& goals) override {
        for (const auto& [id, noise] : noises) goals.add(id, noise).at({noise.x, 0});
    }
};

struct Investigate : appetite::Behavior<Noise> {
    void update(const Run& run) override {
        const Noise& noise = run.payload();
        if (run.step() == "walk") {
            guard_x += std::clamp(noise.x - guard_x, -1.0f, 1.0f);
            if (guard_x == noise.x) run.done();
        } else {
            found += noise.cause + "!";
            noises.erase(run.target());
            run.done();
        }
    }
};

int main() {
    appetite::Director director;
    auto brain = director.crowd().add_brain(appetite::Brain::parse(guard_brain).value());

    appetite::Agent guard = director.spawn(brain.value()).value();
    guard.read_inputs([&] { guard.set_position({guard_x, 0}); });
    guard.add_generator("noise", 0.5, Listen()).expect();
    guard.add_behavior("investigate", Investigate()).expect();

    for (int frame = 0; frame < 20; ++frame) director.frame(1).expect();
    assert(found == "cat!thief!");
}
