// A director, and the agents and targets that it hands out.

#ifndef APPETITE_DIRECTOR_HPP
#define APPETITE_DIRECTOR_HPP

#include "state.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace appetite {

/// One agent of a director's. Destroying it despawns it, and calls `end` at once. So make it the last
/// member of the object that its behaviours use. An empty one refuses everything.
///
/// It may outlive its director. A behaviour may give any command, or destroy its own agent: `end` is then called
/// from inside that call, and the behaviour lasts until it returns. Behaviours and generators can be added and
/// removed at any time but inside a consideration.
class Agent {
public:
    Agent() = default;
    Agent(Agent&& other) noexcept = default;
    Agent& operator=(Agent other) noexcept {
        state_.swap(other.state_);
        member_.swap(other.member_);
        return *this;
    }
    ~Agent() {
        // Emptied first, since `end` may use this very object.
        if (auto member = std::move(member_)) std::exchange(state_, nullptr)->despawn(*member);
    }

    explicit operator bool() const { return member_ != nullptr; }
    Id id() const { return member_ && !member_->is_gone ? member_->id : none; }

    /// Serves an action from its next start on, and switches it on if `remove_behavior` switched it off.
    template <class Derived, class = typename Derived::Payload>
    Result<> add_behavior(const Name& action, Derived behavior) {
        auto name = crowd().find(APPETITE_SORT_ACTION, action);
        if (!name) return Result<>(name);
        member_->behaviors[name.value()] = [original = std::move(behavior)](const Run<>& run) {
            return detail::DirectorState::instantiate(original, run);
        };
        return crowd().withdraw(id(), action, false);
    }
    /// A function is a behaviour with only an `update`.
    template <class Payload = void, class Function, class = std::invoke_result_t<Function&, const Run<Payload>&>>
    Result<> add_behavior(const Name& action, Function update, std::nullptr_t = nullptr) {
        return add_behavior(action, detail::Updating<Payload, Function>(std::move(update)));
    }
    /// Cancels its run, interruptible or not, and switches the action off. Removing what is not there is fine.
    /// The behaviour still performs the run's exit step, and `end` comes after that.
    Result<> remove_behavior(const Name& action) {
        auto name = crowd().find(APPETITE_SORT_ACTION, action);
        if (!name) return Result<>(name);
        if (!member_->behaviors.count(name.value())) return {};
        Result<> result = crowd().withdraw(id(), action, true);
        if (result) member_->behaviors.erase(name.value());
        return result;
    }

    /// Replaces any other of that kind. It is called in the next frame, and then once in each `interval` seconds,
    /// at a point that depends on the agent's id, so that the cost is spread evenly.
    template <class Derived, class Payload = typename Derived::Payload>
    Result<> add_generator(const Name& kind, double interval, Derived generator) {
        std::shared_ptr<GoalGenerator<Payload>> held = std::make_shared<Derived>(std::move(generator));
        return add_generator<Payload>(kind, interval, [held](Goals<Payload>& goals) { held->generate(goals); });
    }
    /// A function will do, if it needs no memory.
    template <class Payload, class Function, class = std::invoke_result_t<Function&, Goals<Payload>&>>
    Result<> add_generator(const Name& kind, double interval, Function generate, std::nullptr_t = nullptr) {
        if (!std::isfinite(interval) || interval < 0) {
            return {APPETITE_STATUS_BAD_ARGUMENT, "a generator's interval must be 0 or more seconds"};
        }
        auto name = crowd().find(APPETITE_SORT_KIND, kind);
        if (!name) return Result<>(name);
        auto generator = std::make_shared<detail::Generator>();
        generator->interval = interval;
        generator->generate = [function = std::move(generate)](detail::GoalList& list) mutable {
            Goals<Payload> goals(list);
            function(goals);
        };
        member_->generators[name.value()] = std::move(generator);
        return {};
    }
    /// Drops its goals too. Memories that it never listed stay.
    Result<> remove_generator(const Name& kind) {
        auto name = crowd().find(APPETITE_SORT_KIND, kind);
        if (!name) return Result<>(name);
        Result<> result;
        if (!state_->remembers(id(), name.value())) {
            result = crowd().remove_goals(id(), kind);
        } else if (auto generator = detail::DirectorState::find(member_->generators, name.value())) {
            result = state_->remove_listed(id(), name.value(), *generator);
        }
        member_->generators.erase(name.value());
        return result;
    }

    /// `read` is called before each tick in which the agent is due, to set its inputs, position and facing.
    void read_inputs(std::function<void()> read) {
        if (member_) member_->read_inputs = read ? std::make_shared<std::function<void()>>(std::move(read)) : nullptr;
    }
    /// Answers for a lazy input, with a number or a bool. It runs inside the tick, where the crowd refuses all calls.
    /// It can still ask `run`, `sense_positions` and `sense_memories`. For a named value, it gives the name's index.
    /// An exception that leaves it ends the program.
    template <class Function> Result<> consider(const Name& input, Function answer) {
        return add_sensor(0, crowd().find(APPETITE_SORT_INPUT, input),
                          [answer](const Sense&) mutable { return static_cast<float>(answer()); });
    }
    /// Answers for a lazy field, given the target's id.
    template <class Function> Result<> consider_target(const Name& kind, const Name& field, Function answer) {
        return add_field_sensor(
            kind, field, [answer](const Sense& sense) mutable { return static_cast<float>(answer(sense.target)); });
    }
    /// Answers for a lazy field, given where the agent and the target are, as for a line of sight or a point of a grid.
    /// For a target with no position, the field reads as it was last set.
    template <class Function> Result<> consider_ray(const Name& kind, const Name& field, Function answer) {
        return add_field_sensor(kind, field, [answer](const Sense& sense) mutable {
            SensePositions ends = sense_positions().value();
            return ends.target ? static_cast<float>(answer(ends.agent, *ends.target)) : sense.last_set;
        });
    }
    /// Answers for a lazy field, given the payload. Where there is no `Payload`, the field reads as it was last set.
    template <class Payload, class Function>
    Result<> consider_goal(const Name& kind, const Name& field, Function answer) {
        return add_field_sensor(kind, field,
                                [answer, state = state_.get(), member = member_.get()](const Sense& sense) mutable {
                                    detail::Box box = state->payload(*member, sense.kind, sense.target);
                                    const Payload* payload = box.as<Payload>();
                                    return payload ? static_cast<float>(answer(*payload)) : sense.last_set;
                                });
    }

    /// What `Director::payload` gives for this agent's id, such as a pointer to its owner.
    template <class Payload> void set_payload(Payload payload) {
        if (member_) member_->payload = detail::Box::of(std::move(payload));
    }
    /// The run that its behaviour is performing. A consideration may ask this.
    std::optional<Run<>> run() const {
        return member_ && member_->running ? std::optional(member_->running->run) : std::nullopt;
    }
    /// What it would choose now, with its considerations asked.
    Result<Explanation> explain() const {
        return crowd().explain(id(), [state = state_](const Sense& sense) { return state->sense(sense); });
    }
    /// Whether it would see a shared target if it looked now, and why not, with its considerations asked.
    Result<ExplainedSight> explain_sight(const Name& kind, Id target) const {
        return crowd().explain_sight(id(), kind, target,
                                     [state = state_](const Sense& sense) { return state->sense(sense); });
    }
    /// A shout: passes its memory of a target on to those within `radius` who know less, with the payload.
    Result<> tell(const Name& kind, Id target, float radius) {
        if (Result<> result = crowd().tell(id(), kind, target, radius); !result) return result;
        AppetiteName name = crowd().number(kind);
        state_->remember({name, target}, state_->payload(*member_, name, target));
        return {};
    }

    // The crowd's commands and questions, for this agent.

    Result<> set(const Name& input, float value) { return crowd().set(id(), input, value); }
    Result<> set_named(const Name& input, const char* value) { return crowd().set_named(id(), input, value); }
    Result<> set_position(Position position) { return crowd().set_position(id(), position); }
    Result<> set_facing(Position direction) { return crowd().set_facing(id(), direction); }
    Result<> order(const Name& action, Id target = none) { return crowd().order(id(), action, target); }
    Result<> give_order(const Order& order) { return crowd().give_order(id(), order); }
    Result<> claim(const Name& kind, Id target) { return crowd().claim(id(), kind, target); }
    Result<> release(const Name& kind, Id target) { return crowd().release(id(), kind, target); }
    Result<> cancel() { return crowd().cancel(id()); }
    Result<> cancel_all() { return crowd().cancel_all(id()); }
    Result<> lock(bool is_locked) { return crowd().lock(id(), is_locked); }
    Result<> pause(bool is_paused) { return crowd().pause(id(), is_paused); }
    Result<> wake() { return crowd().wake(id()); }
    Result<> enable(const Name& name, bool is_on) { return crowd().enable(id(), name, is_on); }
    Result<> bar(const Name& action, Id target, double seconds) { return crowd().bar(id(), action, target, seconds); }
    Result<> unbar() { return id() == none ? Crowd::absent().unbar() : crowd().unbar(id()); }
    Result<> unbar(const Name& kind, Id target = none) {
        return id() == none ? Crowd::absent().unbar() : crowd().unbar(id(), kind, target);
    }
    Result<> reset_cooldown(const Name& action) { return crowd().reset_cooldown(id(), action); }
    Result<> swap(const Name& brain) { return crowd().swap(id(), brain); }
    Result<float> get(const Name& input) const { return crowd().get(id(), input); }
    Result<AppetiteAgentInfo> info() const { return crowd().agent(id()); }
    Result<AppetiteCone> cone(const Name& kind) const { return crowd().cone(id(), kind); }
    Result<std::optional<Memory>> memory(const Name& kind, Id target) const { return crowd().memory(id(), kind, target); }
    Result<std::vector<Memory>> memories(const Name& kind) const { return crowd().memories(id(), kind); }
    Result<std::vector<Pick>> picks() const { return crowd().picks(id()); }
    Result<std::vector<Id>> party() const { return crowd().party(id()); }
    Result<std::vector<AppetiteWaitingOrder>> orders() const { return crowd().orders(id()); }

private:
    friend class Director;

    Crowd& crowd() const { return state_ ? *state_->crowd : Crowd::absent(); }

    Result<> add_field_sensor(const Name& kind, const Name& field, Sensor sensor) {
        auto name = crowd().find(APPETITE_SORT_KIND, kind);
        if (!name) return Result<>(name);
        return add_sensor(name.value(), crowd().find(APPETITE_SORT_FIELD, field), std::move(sensor));
    }

    Result<> add_sensor(AppetiteName kind, const Result<AppetiteName>& name, Sensor sensor) {
        if (name) member_->considerations[{kind, name.value()}] = std::make_shared<Sensor>(std::move(sensor));
        return name;
    }

    std::shared_ptr<detail::DirectorState> state_;
    std::shared_ptr<detail::AgentState> member_;
};

/// A target that the whole crowd knows. Destroying it removes it, but its payload lasts while anybody remembers it,
/// and for up to 32 frames more.
class Target {
public:
    Target() = default;
    Target(Target&& other) noexcept = default;
    Target& operator=(Target other) noexcept {
        state_.swap(other.state_);
        key_.swap(other.key_);
        return *this;
    }
    ~Target() {
        if (!state_) return;
        state_->run_when_free([key = key_](Crowd& crowd) { return crowd.remove_target(key.first, key.second); });
        // Extracted first, since the payload's destructor is the game's code.
        auto removed = state_->targets.extract(key_);
        state_->run_when_free([state = state_.get(), key = key_, payload = removed.mapped()](Crowd& crowd) {
            auto remembers = crowd.remembers(none, key.first);
            if (remembers && remembers.value()) state->remember(key, payload);
            return Result<>(remembers);
        });
    }

    Id id() const { return state_ ? key_.second : none; }
    /// What is not given keeps its value.
    Result<> set(const TargetValues& values) {
        return (state_ ? *state_->crowd : Crowd::absent()).set_target(key_.first, key_.second, values);
    }

private:
    friend class Director;
    std::shared_ptr<detail::DirectorState> state_;
    std::pair<AppetiteName, Id> key_;
};

/// Owns a crowd, and calls its agents' generators, considerations and behaviours. Use it from one thread at a time.
class Director {
public:
    explicit Director(uint64_t seed = 0) { state_->crowd = std::make_shared<Crowd>(seed); }
    Director(const Director&) = delete;
    Director& operator=(const Director&) = delete;

    /// For any command or question. Leave its ticks and events to `frame`.
    Crowd& crowd() const { return *state_->crowd; }

    /// Adds a brain that is named by its path, unless it is there already. `frame` reloads it when the file changes:
    /// it looks every quarter of a second of game time. A broken edit is returned once, and the old brain runs on.
    Result<AppetiteName> load_brain(const std::string& path) {
        std::string name = path;
        std::replace(name.begin(), name.end(), '/', '|'); // A brain's name cannot hold a slash.
        if (auto known = crowd().find(APPETITE_SORT_BRAIN, name)) return known;
        auto watcher = Watcher::watch(path.c_str());
        if (!watcher) return Result<>(watcher);
        auto brain = watcher->load();
        if (brain) brain = brain->with_name(name.c_str());
        if (!brain) return Result<>(brain);
        auto added = crowd().add_brain(brain.value());
        if (added) state_->watched.push_back({std::move(watcher).value(), name});
        return added;
    }

    /// Removes a brain that has no agents, and stops watching its file.
    Result<> remove_brain(const Name& brain) {
        auto name = crowd().find(APPETITE_SORT_BRAIN, brain);
        if (!name) return Result<>(name);
        if (Result<> result = crowd().remove_brain(brain); !result) return result;
        auto& watched = state_->watched;
        auto is_it = [&](const detail::DirectorState::Watched& it) { return it.name == crowd().spell(name.value()); };
        watched.erase(std::remove_if(watched.begin(), watched.end(), is_it), watched.end());
        return {};
    }

    /// Agents are numbered in order of creation, unless you give an id that is stable across saves.
    Result<Agent> spawn(const Name& brain, Id id = none) {
        if (id == none) {
            while (state_->members.count(state_->next_agent) || crowd().agent(state_->next_agent)) ++state_->next_agent;
        }
        Id chosen = id == none ? state_->next_agent : id;
        if (state_->members.count(chosen)) return in_use(chosen);
        state_->collect();
        if (Result<> result = crowd().spawn(chosen, brain); !result) return result;
        if (id == none) ++state_->next_agent;
        Agent agent;
        agent.state_ = state_;
        agent.member_ = state_->members[chosen] = std::make_shared<detail::AgentState>();
        agent.member_->id = chosen;
        agent.member_->generation = crowd().generation(chosen).value();
        return agent;
    }

    /// Targets are numbered as agents are.
    template <class Payload>
    Result<Target> add_target(const Name& kind, Payload payload, const TargetValues& values = {}, Id id = none) {
        auto name = crowd().find(APPETITE_SORT_KIND, kind);
        if (!name) return Result<>(name);
        while (id == none) {
            Id next = state_->next_target++;
            if (!crowd().target(none, kind, next)->is_known && !state_->targets.count({name.value(), next})) id = next;
        }
        if (state_->targets.count({name.value(), id})) return in_use(id);
        state_->collect();
        if (Result<> result = crowd().set_target(kind, id, values); !result) return result;
        Target target;
        target.state_ = state_;
        target.key_ = {name.value(), id};
        state_->targets[target.key_] = detail::Box::of(std::move(payload));
        return target;
    }

    /// As `Crowd::emit`, with a payload for the hearers' behaviours. A shared target's own payload comes first.
    template <class Payload> Result<> emit(const Stimulus& stimulus, Payload payload) {
        if (Result<> result = crowd().emit(stimulus); !result) return result;
        state_->remember({crowd().number(stimulus.kind_), stimulus.raw_.id}, detail::Box::of(std::move(payload)));
        return {};
    }

    /// What that agent was given with `set_payload`. Null if it has none of this type.
    template <class Payload> const Payload* payload(Id agent) const {
        auto member = detail::DirectorState::find(state_->members, agent);
        return member ? member->payload.template as<Payload>() : nullptr;
    }

    /// What an agent's goal or a shared target carries, such as one of its picks. Null if it has none of this type.
    template <class Payload> const Payload* payload(Id agent, const Name& kind, Id target) const {
        auto member = detail::DirectorState::find(state_->members, agent);
        auto name = crowd().find(APPETITE_SORT_KIND, kind);
        return member && name ? state_->payload(*member, name.value(), target).template as<Payload>() : nullptr;
    }

    /// Shows you each event, before its behaviour hears of it. No behaviour hears of a dropped order.
    void observe(std::function<void(const Event&)> observer) { state_->observer = std::move(observer); }

    /// In this order: reloads brains, generates goals, asks `is_interruptible`, reads inputs, ticks the crowd, and then
    /// ends, starts and updates behaviours.
    /// An action fails if its target lacks the behaviour's payload. With no behaviour, it goes through the steps that
    /// finish by themselves, and fails at the first that does not. An exit step with no `seconds` is then finished at once.
    /// One agent's error stops no other. The first is returned, as is a broken edit of a watched brain.
    Result<AppetiteTickReport> frame(double seconds, const TickOptions& options = {}) {
        return std::shared_ptr(state_)->frame(seconds, options);
    }

    /// Loads the crowd, and has every generator called in the next frame, so that resumed runs find their payloads.
    /// A run resumes with a `start` at its saved step, and is cancelled if its generator no longer lists its goal.
    /// In a new game, the memory of a stimulus or a removed target has no payload, so its run needs a `Behavior<>`.
    Result<> load(const Save& save) {
        if (Result<> result = crowd().load(save); !result) return result;
        for (auto& member : state_->members) {
            if (auto generation = crowd().generation(member.first)) member.second->generation = generation.value();
            for (auto& generator : member.second->generators) generator.second->next_time.reset();
        }
        return {};
    }

private:
    static Result<> in_use(Id id) { return {APPETITE_STATUS_REFUSED, "the id " + std::to_string(id) + " is in use"}; }

    std::shared_ptr<detail::DirectorState> state_ = std::make_shared<detail::DirectorState>();
};

} // namespace appetite

#endif
