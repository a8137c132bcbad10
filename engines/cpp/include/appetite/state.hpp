// How a director calls a game's code. None of this is for games to use.

#ifndef APPETITE_STATE_HPP
#define APPETITE_STATE_HPP

#include "behavior.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace appetite {

namespace detail {

/// A behaviour at work, whatever its payload's type.
struct ActiveBehavior {
    explicit ActiveBehavior(Run<> first) : run(std::move(first)) {}
    virtual ~ActiveBehavior() = default;
    virtual void start() = 0;
    virtual void update() = 0;
    virtual void end(Reason reason) = 0;
    virtual bool is_interruptible() const = 0;

    Run<> run;
    /// The lock as the crowd was last told it. It is unknown after a load, which brings back the saved lock.
    std::optional<bool> is_locked = false;
};

struct Generator {
    std::function<void(GoalList&)> generate;
    double interval = 0;
    /// With no time, the generator is called in the next frame, even for a paused agent, whose resumed run needs its payload.
    std::optional<double> next_time;
    std::map<Id, Box> payloads;
};

/// All that an agent has been given.
struct AgentState {
    Id id = none;
    uint32_t generation = 0;
    Box payload;
    /// Each behaviour begins a run, or gives null if the payload is not of its type.
    std::map<AppetiteName, std::function<std::shared_ptr<ActiveBehavior>(const Run<>&)>> behaviors;
    std::map<AppetiteName, std::shared_ptr<Generator>> generators;
    /// By kind, which is 0 for an input, and name.
    std::map<std::pair<AppetiteName, AppetiteName>, std::shared_ptr<Sensor>> considerations;
    std::shared_ptr<std::function<void()>> read_inputs;
    std::shared_ptr<ActiveBehavior> running;
    bool is_gone = false;
};

/// What a director shares with its agents and targets, so that they may be destroyed in any order.
///
/// The game's code may add, replace or destroy anything. So whatever is being called is held by a local
/// shared pointer, and no iterator is kept across a call.
struct DirectorState {
    struct Watched {
        Watcher watcher;
        std::string name;
    };
    /// An event is tied to its agent early, since the id may be used again before it is handled.
    struct Pending {
        Event event;
        std::shared_ptr<AgentState> member;
        /// Read early too, since the crowd forgets them at its next tick.
        std::shared_ptr<const StartDetails> details;
    };

    template <class Derived> struct Active final : ActiveBehavior {
        using Base = Behavior<typename Derived::Payload>;
        Active(const Run<>& first, const Derived& original) : ActiveBehavior(first), copy(original) {}
        void start() override { behavior.start(typename Base::Run(run)); }
        void update() override { behavior.update(typename Base::Run(run)); }
        void end(Reason reason) override { behavior.end(typename Base::Run(run), reason); }
        bool is_interruptible() const override { return behavior.is_interruptible(typename Base::Run(run)); }

        Derived copy;
        // Through the base, so that the overrides may be private.
        Base& behavior = copy;
    };

    static constexpr double seconds_between_polls = 0.25;
    /// A memory lasts for seconds, so asking in every frame whether it is gone would be a waste.
    static constexpr unsigned frames_between_sweeps = 32;

    std::shared_ptr<Crowd> crowd;
    std::map<Id, std::shared_ptr<AgentState>> members;
    std::map<std::pair<AppetiteName, Id>, Box> targets;
    /// The payloads of what may only be remembered: a target that was removed, a stimulus, or a goal that was told.
    std::map<std::pair<AppetiteName, Id>, Box> remembered;
    std::vector<Watched> watched;
    std::deque<Pending> pending;
    std::vector<std::function<Result<>(Crowd&)>> postponed;
    std::function<void(const Event&)> observer;
    std::vector<Id> due;
    Result<> first_error;
    Id next_agent = 1;
    Id next_target = 1;
    double time = 0;
    double next_poll = 0;
    unsigned frames = 0;
    bool is_in_frame = false;

    Result<AppetiteTickReport> frame(double seconds, const TickOptions& options) {
        if (is_in_frame) return Result<>(APPETITE_STATUS_BUSY, "a frame cannot begin inside another");
        struct Guard {
            bool& flag;
            ~Guard() { flag = false; }
        } guard{is_in_frame = true};
        first_error = {};

        reload();
        each(members, [&](Id, AgentState& member) {
            if (is_replaced(member)) despawn(member);
        });
        each(members, [&](Id, AgentState& member) { generate(member); });
        react();
        each(members, [&](Id, AgentState& member) { lock(member); });
        read_inputs(seconds);
        auto report = crowd->tick(seconds, options, [this](const Sense& asked) { return sense(asked); });
        if (!report) return report;
        time += seconds;
        react();
        each(members, [&](Id, AgentState& member) { update(member, seconds); });
        if (++frames % frames_between_sweeps == 0) drop_forgotten_payloads();
        if (!first_error) return first_error;
        return report;
    }

    template <class Map, class Visit> static void each(Map& map, Visit visit) {
        for (auto it = map.begin(); it != map.end();) {
            auto [key, held] = *it;
            visit(key, *held);
            it = map.upper_bound(key);
        }
    }

    template <class Map> static typename Map::mapped_type find(const Map& map, const typename Map::key_type& key) {
        auto it = map.find(key);
        return it == map.end() ? typename Map::mapped_type() : it->second;
    }

    void note(const Result<>& result) {
        if (first_error && !result) first_error = result;
    }

    void reload() {
        if (time < next_poll) return;
        next_poll = time + seconds_between_polls;
        for (auto& [watcher, name] : watched) {
            auto edited = watcher.poll();
            if (!edited) continue;
            auto brain = *edited ? (*edited)->with_name(name.c_str()) : std::move(*edited);
            note(brain ? crowd->reload(brain.value()) : Result<>(brain));
        }
    }

    void generate(AgentState& member) {
        each(member.generators, [&](AppetiteName kind, Generator& generator) {
            if (generator.next_time && time < *generator.next_time) return;
            auto info = crowd->agent(member.id);
            if (!info || (info->is_paused && generator.next_time)) return;
            generator.next_time = next_turn(member.id, generator.interval);

            GoalList list;
            if (info->run.kind == kind) list.pursued = info->run.target;
            generator.generate(list);
            if (find(member.generators, kind).get() != &generator) return;

            bool are_memories = remembers(member.id, kind);
            std::vector<Id> listed;
            std::map<Id, Box> payloads;
            if (list.keeps_pursued && list.pursued && generator.payloads.count(*list.pursued)) {
                payloads[*list.pursued] = generator.payloads[*list.pursued];
            }
            for (Goal& goal : list.goals) {
                // A goal has only the values that it is given now, but a memory keeps what was sensed.
                if (!are_memories) note(crowd->remove_goal(member.id, kind, goal.id));
                note(crowd->set_goal(member.id, kind, goal.id, goal.values));
                listed.push_back(goal.id);
                payloads[goal.id] = std::move(goal.payload);
            }
            note(are_memories ? remove_listed(member.id, kind, generator, payloads)
                              : crowd->retain_goals(member.id, kind, listed, list.keeps_pursued));
            generator.payloads.swap(payloads);
        });
    }

    bool remembers(Id agent, AppetiteName kind) const {
        auto answer = crowd->remembers(agent, kind);
        return answer && answer.value();
    }

    /// Removes what a generator listed last time, but for `kept`. What the agent has only seen or heard stays.
    Result<> remove_listed(Id agent, AppetiteName kind, const Generator& generator, const std::map<Id, Box>& kept = {}) {
        for (const auto& listed : generator.payloads) {
            if (kept.count(listed.first)) continue;
            if (Result<> result = crowd->remove_goal(agent, kind, listed.first); !result) return result;
        }
        return {};
    }

    void drop_forgotten_payloads() {
        // Destroyed last, since a payload's destructor is the game's code.
        std::vector<Box> forgotten;
        for (auto it = remembered.begin(); it != remembered.end();) {
            auto answer = crowd->is_remembered(it->first.first, it->first.second);
            bool stays = answer && answer.value();
            if (!stays) forgotten.push_back(std::move(it->second));
            it = stays ? std::next(it) : remembered.erase(it);
        }
    }

    /// The golden ratio spreads any run of ids evenly over the interval.
    double next_turn(Id agent, double interval) const {
        if (interval == 0) return time;
        double phase = interval * std::ldexp(static_cast<double>(agent * 0x9E3779B97F4A7C15u), -64);
        return time + interval - std::fmod(time + phase, interval);
    }

    Box payload(const AgentState& member, AppetiteName kind, Id target) const {
        auto generator = find(member.generators, kind);
        Box own = generator ? find(generator->payloads, target) : Box();
        if (own) return own;
        Box shared = find(targets, {kind, target});
        return shared ? shared : find(remembered, {kind, target});
    }

    /// Keeps a payload for as long as anybody remembers its target.
    void remember(std::pair<AppetiteName, Id> key, Box payload) {
        // The older payload is destroyed after the map is whole again.
        if (payload) std::swap(remembered[key], payload);
    }

    void lock(AgentState& member) {
        auto running = member.running;
        if (!running) return;
        bool is_locked = !running->is_interruptible();
        if (running->is_locked == is_locked || !running->run.is_current()) return;
        running->is_locked = is_locked;
        note(crowd->lock(member.id, is_locked));
    }

    void read_inputs(double seconds) {
        note(crowd->due(seconds, due));
        for (Id id : due) {
            auto member = find(members, id);
            if (auto read = member ? member->read_inputs : nullptr) (*read)();
        }
    }

    float sense(const Sense& asked) {
        auto member = find(members, asked.agent);
        auto sensor = member ? find(member->considerations, {asked.kind, asked.name}) : nullptr;
        return sensor ? (*sensor)(asked) : asked.last_set;
    }

    void update(AgentState& member, double seconds) {
        auto running = member.running;
        if (!running) return;
        if (auto info = crowd->agent(member.id); !info || info->is_paused) return;
        Run<>& run = running->run;
        Box newer = payload(member, run.raw_.kind, run.target());
        if (newer.is_like(run.payload_)) run.payload_ = std::move(newer);
        read_step_clock(run);
        run.dt_ = seconds;
        running->update();
        run.dt_ = 0;
        react();
    }

    /// A run keeps the reading, since its step is over by the time of `end`.
    void read_step_clock(Run<>& run) const {
        auto elapsed = crowd->step_elapsed(run.agent());
        if (elapsed && run.is_current()) run.step_elapsed_ = elapsed.value();
    }

    /// A destructor cannot be refused, so from inside a consideration its command waits for the tick to end.
    void run_when_free(std::function<Result<>(Crowd&)> command) {
        if (command(*crowd).status() == APPETITE_STATUS_BUSY) postponed.push_back(std::move(command));
    }

    void collect() {
        for (auto& command : std::exchange(postponed, {})) run_when_free(std::move(command));
        while (auto event = crowd->next_event()) {
            pending.push_back({*event, find(members, event->run.agent), details_of(*event)});
        }
    }

    std::shared_ptr<const StartDetails> details_of(const Event& event) const {
        if (event.moment != APPETITE_MOMENT_START) return nullptr;
        StartDetails details{crowd->start_picks(event).value(), crowd->start_leader(event).value()};
        if (details.picks.empty() && details.leader == none) return nullptr;
        return std::make_shared<StartDetails>(std::move(details));
    }

    void react() {
        collect();
        for (size_t left = appetite_delivery_limit(pending.size()); left > 0 && !pending.empty(); --left, collect()) {
            auto [event, member, details] = std::move(pending.front());
            pending.pop_front();
            if (auto observe = observer) observe(event);
            if (!member || member->is_gone) continue;
            if (event.moment == APPETITE_MOMENT_START && is_replaced(*member)) continue;
            if (event.moment == APPETITE_MOMENT_START) start(*member, event, std::move(details));
            if (event.moment == APPETITE_MOMENT_END) end(*member, event.reason);
            if (event.moment == APPETITE_MOMENT_STEP) step(*member, event);
        }
    }

    void start(AgentState& member, const Event& event, std::shared_ptr<const StartDetails> details) {
        // Only `restore` can leave a run without its end.
        end(member, APPETITE_REASON_REMOVED);
        Run<> run = run_of(event);
        run.details_ = std::move(details);
        run.is_resumed_ = event.is_resumed;
        read_step_clock(run);
        run.payload_ = payload(member, event.run.kind, run.target());
        auto behavior = member.behaviors.find(event.run.action);
        bool has_behavior = behavior != member.behaviors.end();
        if (auto running = member.running = has_behavior ? behavior->second(run) : nullptr) {
            if (event.is_resumed) running->is_locked.reset();
            return running->start();
        }
        if (!has_behavior) return pass_over(run);
        if (!run.is_current()) return;
        // It is nobody's mistake if the target has gone since it was chosen.
        if (event.run.kind && !crowd->target(member.id, event.run.kind, run.target())->is_known) {
            return note(crowd->cancel(member.id));
        }
        refuse(run, "its target has no payload of the behaviour's type");
    }

    void step(AgentState& member, const Event& event) {
        if (!member.running) return pass_over(run_of(event));
        Run<>& run = member.running->run;
        run.raw_ = event.run;
        run.exit_reason_ = event.reason;
        run.step_elapsed_ = 0;
    }

    Run<> run_of(const Event& event) const {
        Run<> run(crowd, event.run);
        run.exit_reason_ = event.reason;
        return run;
    }

    /// Deals with a step that no behaviour performs, so that the agent is not left standing in it.
    void pass_over(const Run<>& run) {
        if (!run.is_current() || run.finishes_by_itself()) return;
        // The run is ending anyway, perhaps for this very lack.
        if (run.exit_reason()) return note(run.done());
        refuse(run, "has no behaviour for it");
    }

    void refuse(const Run<>& run, const char* lack) {
        run.fail();
        note({APPETITE_STATUS_REFUSED,
              "agent " + std::to_string(run.agent()) + " started \"" + std::string(run.action()) + "\", but " + lack});
    }

    static void end(AgentState& member, Reason reason) {
        if (auto running = std::exchange(member.running, nullptr)) running->end(reason);
    }

    /// Whether the game has given its id to another agent, by the crowd's own commands.
    bool is_replaced(const AgentState& member) const {
        auto generation = crowd->generation(member.id);
        return generation && generation.value() != member.generation;
    }

    /// The run ends here and now, while the object that owned the agent is still there for `end` to use.
    void despawn(AgentState& member) {
        if (member.is_gone) return;
        if (!is_replaced(member)) run_when_free([id = member.id](Crowd& it) { return it.despawn(id); });
        collect();
        members.erase(member.id);
        member.is_gone = true;
        auto ending = std::find_if(pending.begin(), pending.end(), [&](const Pending& it) {
            return it.member.get() == &member && it.event.moment == APPETITE_MOMENT_END;
        });
        end(member, ending == pending.end() ? APPETITE_REASON_REMOVED : ending->event.reason);
        member.behaviors.clear();
        member.generators.clear();
        member.considerations.clear();
        member.read_inputs = nullptr;
        member.payload = {};
    }

    template <class Derived> static std::shared_ptr<ActiveBehavior> instantiate(const Derived& behavior, const Run<>& run) {
        if constexpr (!std::is_void_v<typename Derived::Payload>) {
            if (!run.payload_if<typename Derived::Payload>()) return nullptr;
        }
        return std::make_shared<Active<Derived>>(run, behavior);
    }
};

template <class Payload, class Function> struct Updating final : Behavior<Payload> {
    explicit Updating(Function given) : function(std::move(given)) {}
    void update(const Run<Payload>& run) override { function(run); }
    Function function;
};

} // namespace detail

} // namespace appetite

#endif
