// Plays engines/scripts, as each binding does.

#include "require.hpp"

#include <appetite.hpp>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>

using namespace appetite;

namespace {

using Words = std::vector<std::string>;

std::filesystem::path folder() { return std::filesystem::path(__FILE__).parent_path() / "../../scripts"; }

Brain brain_in(const std::string& file) { return Brain::load((folder() / file).string().c_str()).value(); }

struct Game {
    struct Noted : Behavior<> {
        explicit Noted(Game& owner) : game(owner) {}
        void start(const Run& run) override {
            std::string target = run.target() == none ? "-" : std::to_string(run.target());
            note(run, "start " + std::string(run.action()) + " " + target + " " + std::string(run.step()) +
                          (run.is_resumed() ? " resumed" : ""));
        }
        void update(const Run& run) override {
            note(run, "update " + std::string(run.step()) + " " + std::to_string(std::lround(run.step_elapsed() * 1000)));
        }
        void end(const Run& run, Reason reason) override {
            note(run, "end " + std::string(run.action()) + " " + appetite_reason_name(reason));
            if (game.loops.count(run.agent())) (void)run.crowd().order(run.agent(), game.loops[run.agent()]);
        }
        void note(const Run& run, const std::string& call) { game.calls.emplace(run.agent(), call); }
        Game& game;
    };

    std::multimap<Id, std::string> calls;
    std::map<Id, std::string> loops;
    Director director;
    AppetiteName brain = 0;
    std::vector<uint8_t> save;
    std::map<Id, Target> targets;
    std::map<Id, Agent> agents;

    void spawn(Id id) {
        Agent& agent = agents[id] = director.spawn(brain, id).value();
        Brain its_brain = director.crowd().brain(brain).value();
        for (size_t index = 0; auto action = its_brain.action(index); ++index) {
            REQUIRE(agent.add_behavior(action->name, Noted(*this)));
        }
    }

    static TargetValues place(Id id) { return TargetValues().at({static_cast<float>(id), 0, 0}); }

    static Result<> list_goals(Agent& agent, const Words& words) {
        return agent.add_generator<int>(words[2], 0, [words](Goals<int>& goals) {
            for (size_t at = 4; at < words.size(); ++at) goals.add(std::stoull(words[at]), 0) = place(std::stoull(words[at]));
            if (words[3] == "keep") goals.keep_pursued();
        });
    }

    Result<> command(const Words& words) {
        const std::string& name = words[0];
        Id id = std::stoull(words[1]);
        if (name == "spawn") return spawn(id), Result<>();
        if (name == "despawn") return agents.erase(id), Result<>();
        if (name == "loop") return loops[id] = words[2], Result<>();
        Agent& agent = agents.at(id);
        if (name == "set") return agent.set(words[2], std::stof(words[3]));
        if (name == "goals") return list_goals(agent, words);
        if (name == "order") return agent.order(words[2]);
        if (name == "cancel") return agent.cancel();
        if (name == "pause" || name == "unpause") return agent.pause(name == "pause");
        auto run = agent.run();
        if (run && name == "done") return run->done();
        if (run && name == "fail") return run->fail();
        return {APPETITE_STATUS_REFUSED, "cannot play " + name};
    }

    Result<> play(const Words& words) {
        const std::string& name = words[0];
        if (name == "brain") return brain = director.crowd().add_brain(brain_in(words[1])).value(), Result<>();
        if (name == "reload") return director.crowd().reload(brain_in(words[1]));
        if (name == "save") return save = director.crowd().save()->to_bytes().value(), Result<>();
        if (name == "load") return director.load(Save::from_bytes(save.data(), save.size()).value());
        if (name == "frame") return Result<>(director.frame(std::stod(words[1])));
        if (name == "remove") return targets.erase(std::stoull(words[2])), Result<>();
        if (name != "target") return command(words);
        Id id = std::stoull(words[2]);
        targets[id] = director.add_target(words[1], 0, place(id), id).value();
        return {};
    }

    std::string take_calls() {
        std::string lines;
        for (const auto& [agent, call] : calls) lines += "> " + std::to_string(agent) + " " + call + "\n";
        return std::exchange(calls, {}).size() >= 100 ? "> many\n" : lines;
    }
};

void check(const std::filesystem::path& path) {
    Game game;
    std::ifstream file(path);
    std::string script, transcript;
    for (std::string line; std::getline(file, line);) {
        std::istringstream stream(line);
        Words words{std::istream_iterator<std::string>(stream), {}};
        if (words.empty() || line[0] == '#') continue;
        script += line + "\n";
        if (line[0] == '>') continue;
        REQUIRE(game.play(words));
        transcript += line + "\n" + (words[0] == "frame" ? game.take_calls() : "");
    }
    if (transcript != script) std::cerr << path << " gave:\n" << transcript;
    REQUIRE(transcript == script);
}

} // namespace

int main() {
    int played = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder())) {
        if (entry.path().extension() != ".txt") continue;
        check(entry.path());
        ++played;
    }
    REQUIRE(played > 0);
}
