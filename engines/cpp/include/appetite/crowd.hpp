// A crowd, its saves and its threads. Each method is described at its function in appetite.h.

#ifndef APPETITE_CROWD_HPP
#define APPETITE_CROWD_HPP

#include "brain.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace appetite {

/// Text, which is looked up at each use, or a number from `Crowd::find` or an event, which is not.
class Name {
public:
    Name(const char* text) : text_(text ? text : "") {}
    Name(std::string text) : text_(std::move(text)) {}
    Name(AppetiteName number) : number_(number) {}

private:
    friend class Crowd;
    std::string text_;
    AppetiteName number_ = 0;
};

/// What is said of a target or a goal.
class TargetValues {
public:
    TargetValues& at(Position position) { return position_ = position, *this; }
    TargetValues& field(Name name, float value) { return fields_.emplace_back(std::move(name), value), *this; }
    /// By the name of one of the field's `values`.
    TargetValues& named(Name field, std::string value) {
        return named_.emplace_back(std::move(field), std::move(value)), *this;
    }
    TargetValues& capacity(uint32_t agents) { return capacity_ = agents, *this; }

private:
    friend class Crowd;
    std::optional<Position> position_;
    std::optional<uint32_t> capacity_;
    std::vector<std::pair<Name, float>> fields_;
    std::vector<std::pair<Name, std::string>> named_;
};

/// News of a target for everybody within `radius`, such as a gunshot or a footstep, for `emit`.
class Stimulus {
public:
    Stimulus(Name kind, Id id, Position at, float radius) : kind_(std::move(kind)) {
        raw_.id = id;
        raw_.radius = radius;
        std::copy_n(at.data(), 3, raw_.position);
    }

    /// How much each hearer gains: above 0, and at most 1, which is the default.
    Stimulus& awareness(float gain) { return raw_.has_awareness = true, raw_.awareness = gain, *this; }
    Stimulus& field(Name name, float value) { return values_.field(std::move(name), value), *this; }
    /// By the name of one of the field's `values`.
    Stimulus& named(Name field, std::string value) { return values_.named(std::move(field), std::move(value)), *this; }

private:
    friend class Crowd;
    friend class Director;
    Name kind_;
    TargetValues values_;
    AppetiteStimulus raw_ = sized<AppetiteStimulus>();
};

/// Whether an agent would see a target if it looked now.
struct ExplainedSight {
    float distance = 0;
    /// Empty if it is in sight. Otherwise "too_far", "outside_cone" or "when".
    std::string unseen;
    std::string because;
    /// All of this in a sentence.
    std::string text;
};

/// An order for `give_order`. As it is made, it replaces all others, and nothing can win over it.
class Order {
public:
    explicit Order(Name action) : action_(std::move(action)) {}

    Order& on(Id target) { return target_ = target, *this; }
    /// Lets an option of another action and a higher priority win over it.
    Order& priority(float priority) { return options_.has_priority = true, options_.priority = priority, *this; }
    /// Makes it wait behind the agent's other orders.
    Order& queued() { return options_.is_queued = true, *this; }

private:
    friend class Crowd;
    Name action_;
    Id target_ = none;
    AppetiteOrderOptions options_ = sized<AppetiteOrderOptions>();
};

/// A crowd's state, by name. It outlives patches to the brains.
class Save : public detail::Handle<AppetiteSave, appetite_save_free> {
public:
    using Handle::Handle;

    static Result<Save> read(const char* path) { return detail::make<Save>(appetite_save_read, path); }
    static Result<Save> from_bytes(const uint8_t* bytes, size_t count) {
        return detail::make<Save>(appetite_save_from_bytes, bytes, count);
    }
    Result<> write(const char* path) const { return appetite_save_write(raw(), path); }
    auto to_bytes() const { return detail::list<uint8_t>(appetite_save_to_bytes, raw()); }

    /// `remapper` takes a kind, which is null for an agent, and an old id.
    template <class Remapper> Result<Save> remap(Remapper remapper) const {
        AppetiteRemapper relay = [](void* user, const char* kind, Id id) noexcept -> Id {
            return (*static_cast<Remapper*>(user))(kind, id);
        };
        return detail::make<Save>(appetite_save_remap, raw(), relay, &remapper);
    }
};

/// A copy of a whole crowd in memory, for rollback.
class Snapshot : public detail::Handle<AppetiteSnapshot, appetite_snapshot_free> {
public:
    using Handle::Handle;
    Snapshot() : Snapshot(detail::make<Snapshot>(appetite_snapshot_new).value()) {}
};

/// Threads that a game lends to ticks.
class Threads : public detail::Handle<AppetiteThreads, appetite_threads_free> {
public:
    using Handle::Handle;
    static Result<Threads> start(size_t count = 0) { return detail::make<Threads>(appetite_threads_new, count); }
};

/// Answers for a lazy value.
using Sensor = std::function<float(const Sense&)>;

/// The two ends of a ray.
struct SensePositions {
    Position agent;
    /// For a field whose target has a position. In a kind with `sight`, it is where the shared target truly is.
    std::optional<Position> target;
};

/// From inside a sensor or a consideration: where the agent that asks is, and the target that it asks about.
inline Result<SensePositions> sense_positions() {
    auto found = detail::ask<AppetiteSensePositions>(appetite_sense_positions);
    if (!found) return Result<>(found);
    return SensePositions{detail::to_position(found->agent),
                          found->has_target ? std::optional(detail::to_position(found->target)) : std::nullopt};
}

/// From inside a sensor or a consideration: what the agent that asks remembers of a kind.
inline auto sense_memories(const char* kind) { return detail::list<Memory>(appetite_sense_memories, kind); }

/// More for a tick.
struct TickOptions {
    /// The most agents that take a turn. The others stay due.
    std::optional<size_t> budget;
    const Threads* threads = nullptr;
};

/// Brains, agents and targets that are ticked together.
class Crowd : public detail::Handle<AppetiteCrowd, appetite_crowd_free> {
public:
    explicit Crowd(uint64_t seed = 0) : Handle(detail::make<Handle>(appetite_crowd_new, seed).value()) {}

    auto find(AppetiteSort sort, const Name& name) const {
        const char* text = name.number_ ? spell(name.number_) : name.text_.c_str();
        return detail::ask<AppetiteName>(appetite_crowd_find, raw(), sort, text);
    }
    const char* spell(AppetiteName name) const { return appetite_crowd_spell(raw(), name); }

    auto add_brain(const Brain& brain) {
        return detail::ask<AppetiteName>(appetite_crowd_add_brain, raw(), brain.raw());
    }
    Result<> remove_brain(const Name& brain) { return appetite_crowd_remove_brain(raw(), number(brain)); }
    Result<> reload(const Brain& brain) { return appetite_crowd_reload(raw(), brain.raw()); }
    auto brain(const Name& name) const { return detail::make<Brain>(appetite_crowd_brain, raw(), number(name)); }

    // Ticks and events.

    Result<AppetiteTickReport> tick(double seconds, const TickOptions& options = {}, Sensor sensor = {}) {
        auto given = sized<AppetiteTickOptions>();
        given.has_budget = options.budget.has_value();
        given.budget = options.budget.value_or(0);
        given.threads = options.threads ? options.threads->raw() : nullptr;
        given.sensor = sensor ? consult : nullptr;
        given.user = &sensor;
        return detail::ask<AppetiteTickReport>(appetite_crowd_tick, raw(), seconds, &given);
    }
    std::optional<Event> next_event() {
        Event event{};
        size_t count = 0;
        appetite_crowd_take_events(raw(), &event, sizeof event, 1, &count);
        return count ? std::optional(event) : std::nullopt;
    }

    // Commands.

    Result<> set_seed(uint64_t seed) { return appetite_crowd_set_seed(raw(), seed); }
    Result<> spawn(Id agent, const Name& brain) { return appetite_crowd_spawn(raw(), agent, number(brain)); }
    Result<> despawn(Id agent) { return appetite_crowd_despawn(raw(), agent); }
    Result<> swap(Id agent, const Name& brain) { return appetite_crowd_swap(raw(), agent, number(brain)); }
    Result<> set(Id agent, const Name& input, float value) {
        return appetite_crowd_set(raw(), agent, number(input), value);
    }
    Result<> set_shared(const Name& input, float value) {
        return appetite_crowd_set_shared(raw(), number(input), value);
    }
    Result<> set_named(Id agent, const Name& input, const char* value) {
        return appetite_crowd_set_named(raw(), agent, number(input), value);
    }
    Result<> set_shared_named(const Name& input, const char* value) {
        return appetite_crowd_set_shared_named(raw(), number(input), value);
    }
    Result<> set_position(Id agent, Position at) {
        return appetite_crowd_set_position(raw(), agent, at[0], at[1], at[2]);
    }
    Result<> set_many(const Id* agents, size_t count, const AppetiteName* inputs, size_t input_count,
                      const float* values) {
        return appetite_crowd_set_many(raw(), agents, count, inputs, input_count, values);
    }
    Result<> set_positions(const Id* agents, size_t count, const float* positions) {
        return appetite_crowd_set_positions(raw(), agents, count, positions);
    }
    Result<> set_facing(Id agent, Position direction) {
        return appetite_crowd_set_facing(raw(), agent, direction[0], direction[1], direction[2]);
    }
    Result<> set_facings(const Id* agents, size_t count, const float* facings) {
        return appetite_crowd_set_facings(raw(), agents, count, facings);
    }
    Result<> emit(const Stimulus& stimulus) {
        auto fields = look_up(stimulus.kind_, stimulus.values_);
        if (!fields) return Result<>(fields);
        AppetiteStimulus it = stimulus.raw_;
        it.kind = number(stimulus.kind_);
        fields->lend_to(it);
        return appetite_crowd_emit(raw(), &it);
    }
    Result<> tell(Id agent, const Name& kind, Id id, float radius) {
        return appetite_crowd_tell(raw(), agent, number(kind), id, radius);
    }
    Result<> set_target(const Name& kind, Id id, const TargetValues& values = {}) { return put({}, kind, id, values); }
    Result<> set_goal(Id agent, const Name& kind, Id id, const TargetValues& values = {}) {
        return put(agent, kind, id, values);
    }
    Result<> remove_target(const Name& kind, Id id) { return appetite_crowd_remove_target(raw(), number(kind), id); }
    Result<> remove_targets(const Name& kind) { return appetite_crowd_remove_targets(raw(), number(kind)); }
    Result<> remove_goal(Id agent, const Name& kind, Id id) {
        return appetite_crowd_remove_goal(raw(), agent, number(kind), id);
    }
    Result<> remove_goals(Id agent, const Name& kind) {
        return appetite_crowd_remove_goals(raw(), agent, number(kind));
    }
    Result<> retain_goals(Id agent, const Name& kind, const std::vector<Id>& ids, bool keeps_pursued) {
        return appetite_crowd_retain_goals(raw(), agent, number(kind), ids.data(), ids.size(), keeps_pursued);
    }
    Result<> remove_goals_on(const Name& kind, Id id) { return appetite_crowd_remove_goals_on(raw(), number(kind), id); }
    Result<> finish(Id agent, uint64_t ticket, AppetiteOutcome outcome = APPETITE_OUTCOME_DONE) {
        return appetite_crowd_finish(raw(), agent, ticket, outcome, nullptr);
    }
    Result<> order(Id agent, const Name& action, Id target = none) {
        return appetite_crowd_order(raw(), agent, number(action), target);
    }
    Result<> give_order(Id agent, const Order& order) {
        return appetite_crowd_give_order(raw(), agent, number(order.action_), order.target_, &order.options_);
    }
    Result<> claim(Id agent, const Name& kind, Id target) {
        return appetite_crowd_claim(raw(), agent, number(kind), target);
    }
    Result<> claim_with(Id agent, uint64_t ticket, const Name& kind, Id target) {
        return appetite_crowd_claim_with(raw(), agent, ticket, number(kind), target, nullptr);
    }
    Result<> release(Id agent, const Name& kind, Id target) {
        return appetite_crowd_release(raw(), agent, number(kind), target);
    }
    Result<> release_with(Id agent, uint64_t ticket, const Name& kind, Id target) {
        return appetite_crowd_release_with(raw(), agent, ticket, number(kind), target, nullptr);
    }
    Result<> cancel(Id agent) { return appetite_crowd_cancel(raw(), agent); }
    Result<> cancel_all(Id agent) { return appetite_crowd_cancel_all(raw(), agent); }
    Result<> lock(Id agent, bool is_locked) { return appetite_crowd_lock(raw(), agent, is_locked); }
    Result<> pause(Id agent, bool is_paused) { return appetite_crowd_pause(raw(), agent, is_paused); }
    Result<> wake(Id agent) { return appetite_crowd_wake(raw(), agent); }
    Result<> enable(Id agent, const Name& name, bool is_on) {
        return appetite_crowd_enable(raw(), agent, number(name), is_on);
    }
    Result<> withdraw(Id agent, const Name& action, bool is_withdrawn) {
        return appetite_crowd_withdraw(raw(), agent, number(action), is_withdrawn);
    }
    Result<> bar(Id agent, const Name& action, Id target, double seconds) {
        return appetite_crowd_bar(raw(), agent, number(action), target, seconds);
    }
    /// With `none` for the agent, everybody's.
    Result<> unbar(Id agent = none) { return appetite_crowd_unbar(raw(), agent, 0, none); }
    Result<> unbar(Id agent, const Name& kind, Id target = none) {
        auto name = find(APPETITE_SORT_KIND, kind);
        if (!name) return Result<>(name);
        return appetite_crowd_unbar(raw(), agent, name.value(), target);
    }
    Result<> reset_cooldown(Id agent, const Name& action) {
        return appetite_crowd_reset_cooldown(raw(), agent, number(action));
    }

    // Questions.

    auto agents() const { return detail::list<Id>(appetite_crowd_agents, raw()); }
    /// Reuses your vector, since it is asked in every frame.
    Result<> due(double seconds, std::vector<Id>& agents) const {
        return detail::fill(agents, appetite_crowd_due, raw(), seconds);
    }
    auto agent(Id id) const { return detail::ask<AppetiteAgentInfo>(appetite_crowd_agent, raw(), id); }
    auto generation(Id agent) const { return detail::ask<uint32_t>(appetite_crowd_generation, raw(), agent); }
    auto clock(Id agent) const { return detail::ask<double>(appetite_crowd_clock, raw(), agent); }
    auto step_elapsed(Id agent) const { return detail::ask<double>(appetite_crowd_step_elapsed, raw(), agent); }
    auto progress(Id agent) const { return detail::ask<AppetiteProgress>(appetite_crowd_progress, raw(), agent); }
    auto picks(Id agent) const { return detail::list<Pick>(appetite_crowd_picks, raw(), agent); }
    auto party(Id agent) const { return detail::list<Id>(appetite_crowd_party, raw(), agent); }
    auto orders(Id agent) const { return detail::list<AppetiteWaitingOrder>(appetite_crowd_orders, raw(), agent); }
    auto start_picks(const Event& start) const {
        return detail::list<Pick>(appetite_crowd_start_picks, raw(), start.run.agent, start.run.ticket);
    }
    auto start_leader(const Event& start) const {
        return detail::ask<Id>(appetite_crowd_start_leader, raw(), start.run.agent, start.run.ticket);
    }
    auto targets(Id agent, const Name& kind) const {
        return detail::list<Id>(appetite_crowd_targets, raw(), agent, number(kind));
    }
    auto goals(Id agent, const Name& kind) const {
        return detail::list<Id>(appetite_crowd_goals, raw(), agent, number(kind));
    }
    auto has_goal(Id agent, const Name& kind, Id id) const {
        return detail::ask<bool>(appetite_crowd_has_goal, raw(), agent, number(kind), id);
    }
    auto get(Id agent, const Name& input) const {
        return detail::ask<float>(appetite_crowd_get, raw(), agent, number(input));
    }
    auto is_enabled(Id agent, const Name& name) const {
        return detail::ask<bool>(appetite_crowd_is_enabled, raw(), agent, number(name));
    }
    auto target(Id agent, const Name& kind, Id id) const {
        return detail::ask<AppetiteTargetInfo>(appetite_crowd_target, raw(), agent, number(kind), id);
    }
    auto field(Id agent, const Name& kind, Id id, const Name& name) const {
        return detail::ask<float>(appetite_crowd_field, raw(), agent, number(kind), id, number(name));
    }
    auto input_name(Id agent, const Name& input) const {
        return detail::ask<AppetiteName>(appetite_crowd_input_name, raw(), agent, number(input));
    }
    auto field_name(Id agent, const Name& kind, Id id, const Name& name) const {
        return detail::ask<AppetiteName>(appetite_crowd_field_name, raw(), agent, number(kind), id, number(name));
    }
    auto field_value(const Name& kind, const Name& name, const char* value) const {
        return detail::ask<float>(appetite_crowd_field_value, raw(), number(kind), number(name), value);
    }
    auto claimants(const Name& kind, Id id) const {
        return detail::list<Id>(appetite_crowd_claimants, raw(), number(kind), id);
    }
    Result<std::vector<AppetiteNearby>> nearest(Id agent, const Name& kind, size_t most) const {
        std::vector<AppetiteNearby> found(most);
        auto count = detail::ask<size_t>(appetite_crowd_nearest, raw(), agent, number(kind), found.data(), most);
        if (!count) return Result<>(count);
        found.resize(count.value());
        return found;
    }
    auto invalid(size_t index) const { return detail::ask<AppetiteInvalid>(appetite_crowd_invalid, raw(), index); }
    Result<Explanation> explain(Id agent, Sensor sensor = {}) const {
        return detail::make<Explanation>(appetite_crowd_explain, raw(), agent, sensor ? consult : nullptr, &sensor);
    }

    // Questions about senses.

    auto facing(Id agent) const { return detail::locate(appetite_crowd_facing, raw(), agent); }
    auto cone(Id agent, const Name& kind) const {
        return detail::ask<AppetiteCone>(appetite_crowd_cone, raw(), agent, number(kind));
    }
    /// Takes the `run` of an event or an agent.
    auto run_position(const AppetiteRun& run) const { return detail::locate(appetite_crowd_run_position, raw(), &run); }
    Result<std::optional<Memory>> memory(Id agent, const Name& kind, Id id) const {
        Memory found{};
        if (Result<> result = appetite_crowd_memory(raw(), agent, number(kind), id, &found); !result) return result;
        return found.target != none ? std::optional(found) : std::nullopt;
    }
    auto memories(Id agent, const Name& kind) const {
        return detail::list<Memory>(appetite_crowd_memories, raw(), agent, number(kind));
    }
    auto remembers(Id agent, const Name& kind) const {
        return detail::ask<bool>(appetite_crowd_remembers, raw(), agent, number(kind));
    }
    auto is_remembered(const Name& kind, Id id) const {
        return detail::ask<bool>(appetite_crowd_is_remembered, raw(), number(kind), id);
    }
    auto nearest_point(const Name& kind, Position to) const {
        return detail::ask<Id>(appetite_crowd_nearest_point, raw(), number(kind), to[0], to[1], to[2]);
    }
    auto point_position(const Name& kind, Id point, float height = 0) const {
        return detail::locate(appetite_crowd_point_position, raw(), number(kind), point, height);
    }
    Result<ExplainedSight> explain_sight(Id agent, const Name& kind, Id id, Sensor sensor = {}) const {
        AppetiteExplainedSight it{};
        Result<> result =
            appetite_crowd_explain_sight(raw(), agent, number(kind), id, sensor ? consult : nullptr, &sensor, &it);
        if (!result) return result;
        return ExplainedSight{it.distance, it.unseen ? it.unseen : "", it.because, it.text};
    }

    // Saving and recording.

    auto save() const { return detail::make<Save>(appetite_crowd_save, raw()); }
    Result<> load(const Save& save) { return appetite_crowd_load(raw(), save.raw()); }
    Result<> snapshot(Snapshot& into) const { return appetite_crowd_snapshot(raw(), into.raw()); }
    Result<> restore(const Snapshot& from) { return appetite_crowd_restore(raw(), from.raw()); }
    auto state_hash() const { return detail::ask<uint64_t>(appetite_crowd_state_hash, raw()); }
    Result<> start_recording(const char* path) { return appetite_crowd_start_recording(raw(), path); }
    Result<> stop_recording() { return appetite_crowd_stop_recording(raw()); }

private:
    friend class Agent;
    friend class Director;
    friend class Target;

    struct Fields {
        std::vector<AppetiteName> names;
        std::vector<float> values;

        template <class Struct> void lend_to(Struct& it) const {
            it.fields = names.data();
            it.values = values.data();
            it.field_count = names.size();
        }
    };

    explicit Crowd(Handle handle) : Handle(std::move(handle)) {}

    /// The crowd of an empty agent or target, which refuses every call.
    static Crowd& absent() {
        static Crowd crowd{Handle()};
        return crowd;
    }

    static float consult(void* sensor, const Sense* sense) noexcept { return (*static_cast<Sensor*>(sensor))(*sense); }

    // A name that cannot be looked up becomes 0, which the call that it is meant for refuses.
    AppetiteName number(const Name& name) const {
        AppetiteName found = name.number_;
        if (!found) appetite_crowd_find(raw(), APPETITE_SORT_ANY, name.text_.c_str(), &found);
        return found;
    }

    Result<Fields> look_up(const Name& kind, const TargetValues& given) const {
        Fields fields;
        for (const auto& [name, value] : given.fields_) {
            fields.names.push_back(number(name));
            fields.values.push_back(value);
        }
        for (const auto& [name, text] : given.named_) {
            auto value = field_value(kind, name, text.c_str());
            if (!value) return Result<>(value);
            fields.names.push_back(number(name));
            fields.values.push_back(value.value());
        }
        return fields;
    }

    Result<> put(std::optional<Id> agent, const Name& kind, Id id, const TargetValues& given) {
        auto fields = look_up(kind, given);
        if (!fields) return Result<>(fields);
        auto it = sized<AppetiteTarget>();
        it.kind = number(kind);
        it.id = id;
        it.is_goal = agent.has_value();
        it.agent = agent.value_or(none);
        it.has_position = given.position_.has_value();
        if (given.position_) std::copy_n(given.position_->data(), 3, it.position);
        it.has_capacity = given.capacity_.has_value();
        it.capacity = given.capacity_.value_or(0);
        fields->lend_to(it);
        return appetite_crowd_set_target(raw(), &it);
    }
};

} // namespace appetite

#endif
