// Appetite for C++17: Utility AI for game characters. MIT OR Apache-2.0. docs/cpp.md is the guide.
//
// The first half gives the C library ownership and errors as values: Brain, Crowd, Save and so on.
// Their methods are the functions of the same name in appetite.h, and are described there.
// The second half calls your code: a Director ticks Agents, which have Behaviors and GoalGenerators.
// Nothing here needs exceptions or RTTI.

#ifndef APPETITE_HPP
#define APPETITE_HPP

#include "appetite.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace appetite {

using Id = uint64_t;
using Position = std::array<float, 3>;
using Event = AppetiteEvent;
using Reason = AppetiteReason;
using Sense = AppetiteSense;

/// In place of the id of an agent or a target.
inline constexpr Id none = APPETITE_NONE;

/// Success, or a status and a message.
template <class Value = void> class Result;

template <> class Result<void> {
public:
    Result() = default;
    Result(AppetiteStatus status, std::string message) : status_(status), message_(std::move(message)) {}
    /// From what a C function has just returned.
    Result(AppetiteStatus status) : Result(status, status == APPETITE_STATUS_OK ? "" : appetite_last_error()) {}

    explicit operator bool() const { return status_ == APPETITE_STATUS_OK; }
    AppetiteStatus status() const { return status_; }
    const std::string& message() const { return message_; }

    /// If it is a failure, prints the message and aborts.
    void expect() const {
        if (*this) return;
        std::fprintf(stderr, "appetite: %s\n", message_.c_str());
        std::abort();
    }

private:
    AppetiteStatus status_ = APPETITE_STATUS_OK;
    std::string message_;
};

/// A value, or why there is none. Taking the value of a failure aborts, as `expect` does.
template <class Value> class [[nodiscard]] Result : public Result<> {
public:
    Result(Value value) : value_(std::move(value)) {}
    /// A success is refused here, so that a result that tests true always has a value.
    Result(const Result<>& failure)
        : Result<>(failure ? Result<>(APPETITE_STATUS_BAD_ARGUMENT, "there is no value") : failure) {}

    const Value& value() const& { return expect(), *value_; }
    Value& value() & { return expect(), *value_; }
    Value value() && { return expect(), std::move(*value_); }
    const Value* operator->() const { return &value(); }
    Value* operator->() { return &value(); }

private:
    std::optional<Value> value_;
};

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
    TargetValues& capacity(uint32_t agents) { return capacity_ = agents, *this; }

private:
    friend class Crowd;
    std::optional<Position> position_;
    std::optional<uint32_t> capacity_;
    std::vector<std::pair<Name, float>> fields_;
};

/// A struct of the C library's, zeroed and with its `size` set.
template <class Struct> Struct sized() {
    Struct it{};
    it.size = sizeof it;
    return it;
}

namespace detail {

/// Owns a handle. One that was moved from is null, which every call refuses.
template <class Raw, auto release> class Handle {
public:
    explicit Handle(Raw* owned = nullptr) : raw_(owned) {}
    /// For the functions of appetite.h.
    Raw* raw() const { return raw_.get(); }

private:
    struct Release {
        void operator()(Raw* owned) const { release(owned); }
    };
    std::unique_ptr<Raw, Release> raw_;
};

// Each of these calls a C function that answers through its last parameters.

template <class Value, class Function, class... Arguments>
Result<Value> ask(Function function, Arguments... arguments) {
    Value value{};
    if constexpr (std::is_class_v<Value>) value = sized<Value>();
    if (Result<> result = function(arguments..., &value); !result) return result;
    return value;
}

template <class Owner, class Function, class... Arguments>
Result<Owner> make(Function function, Arguments... arguments) {
    decltype(std::declval<Owner>().raw()) raw = nullptr;
    if (Result<> result = function(arguments..., &raw); !result) return result;
    return Owner(raw);
}

template <class Item, class Function, class... Arguments>
Result<> fill(std::vector<Item>& items, Function function, Arguments... arguments) {
    for (size_t count = items.capacity();;) {
        items.resize(count);
        AppetiteStatus status = function(arguments..., items.data(), items.size(), &count);
        if (status == APPETITE_STATUS_SHORT_BUFFER) continue;
        items.resize(status == APPETITE_STATUS_OK ? count : 0);
        return status;
    }
}

template <class Item, class Function, class... Arguments>
Result<std::vector<Item>> list(Function function, Arguments... arguments) {
    std::vector<Item> items;
    if (Result<> result = fill(items, function, arguments...); !result) return result;
    return items;
}

} // namespace detail

/// One choice, with every option and every value behind it. The texts last as long as it does.
class Explanation : public detail::Handle<AppetiteExplanation, appetite_explanation_free> {
public:
    using Handle::Handle;

    auto info() const { return detail::ask<AppetiteExplanationInfo>(appetite_explanation_info, raw()); }
    auto option(size_t index) const {
        return detail::ask<AppetiteOptionInfo>(appetite_explanation_option, raw(), index);
    }
    auto consideration(size_t option, size_t index) const {
        return detail::ask<AppetiteConsiderationInfo>(appetite_explanation_consideration, raw(), option, index);
    }
};

/// What an agent can do, and how much it wants each thing. The texts last as long as it does.
class Brain : public detail::Handle<AppetiteBrain, appetite_brain_free> {
public:
    using Handle::Handle;
    /// Gives the contents of an included file, if there is one.
    using Resolver = std::function<std::optional<std::string>(const char* path)>;

    static Result<Brain> load(const char* path) { return detail::make<Brain>(appetite_brain_load, path); }
    static Result<Brain> parse(const char* text) { return detail::make<Brain>(appetite_brain_parse, text); }
    static Result<Brain> parse_with(const char* path, std::string_view contents, const Resolver& resolver = {}) {
        std::optional<std::string> included;
        auto resolve = [&](const char* wanted, const char** text, size_t* length) {
            if (resolver) included = resolver(wanted);
            if (included) *text = included->data(), *length = included->size();
            return included.has_value();
        };
        AppetiteResolver relay = [](void* user, const char* wanted, const char** text, size_t* length) noexcept {
            return (*static_cast<decltype(resolve)*>(user))(wanted, text, length);
        };
        return detail::make<Brain>(appetite_brain_parse_with, path, contents.data(), contents.size(), relay, &resolve);
    }

    Result<Brain> with_name(const char* name) const {
        return detail::make<Brain>(appetite_brain_with_name, raw(), name);
    }
    Result<Brain> with_layer(std::string_view text) const {
        return detail::make<Brain>(appetite_brain_with_layer, raw(), text.data(), text.size());
    }

    auto decide(const AppetiteSituation& situation) const {
        return detail::ask<AppetiteChoice>(appetite_brain_decide, raw(), &situation);
    }
    auto explain(const AppetiteSituation& situation) const {
        return detail::make<Explanation>(appetite_brain_explain, raw(), &situation);
    }

    auto info() const { return detail::ask<AppetiteBrainInfo>(appetite_brain_info, raw()); }
    auto input(size_t index) const { return detail::ask<AppetiteValueInfo>(appetite_brain_input, raw(), index); }
    auto kind(size_t index) const { return detail::ask<AppetiteKindInfo>(appetite_brain_kind, raw(), index); }
    auto action(size_t index) const { return detail::ask<AppetiteActionInfo>(appetite_brain_action, raw(), index); }
    auto group(size_t index) const { return detail::ask<AppetiteGroupInfo>(appetite_brain_group, raw(), index); }
    auto field(size_t kind, size_t index) const {
        return detail::ask<AppetiteValueInfo>(appetite_brain_field, raw(), kind, index);
    }
    auto step(size_t action, size_t index) const {
        return detail::ask<AppetiteStepInfo>(appetite_brain_step, raw(), action, index);
    }
};

/// Notices when a brain's file has changed.
class Watcher : public detail::Handle<AppetiteWatcher, appetite_watcher_free> {
public:
    using Handle::Handle;

    static Result<Watcher> watch(const char* path) { return detail::make<Watcher>(appetite_watcher_new, path); }
    Result<Brain> load() { return detail::make<Brain>(appetite_watcher_load, raw()); }
    /// Nothing, unless the file has changed.
    std::optional<Result<Brain>> poll() {
        auto brain = detail::make<Brain>(appetite_watcher_poll, raw());
        if (brain && !brain->raw()) return std::nullopt;
        return brain;
    }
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
    Result<> set_target(const Name& kind, Id id, const TargetValues& values = {}) { return put({}, kind, id, values); }
    Result<> set_goal(Id agent, const Name& kind, Id id, const TargetValues& values = {}) {
        return put(agent, kind, id, values);
    }
    Result<> remove_target(const Name& kind, Id id) { return appetite_crowd_remove_target(raw(), number(kind), id); }
    Result<> remove_goal(Id agent, const Name& kind, Id id) {
        return appetite_crowd_remove_goal(raw(), agent, number(kind), id);
    }
    Result<> finish(Id agent, uint64_t ticket, AppetiteOutcome outcome = APPETITE_OUTCOME_DONE) {
        return appetite_crowd_finish(raw(), agent, ticket, outcome, nullptr);
    }
    Result<> order(Id agent, const Name& action, Id target = none) {
        return appetite_crowd_order(raw(), agent, number(action), target);
    }
    Result<> claim(Id agent, const Name& kind, Id target) {
        return appetite_crowd_claim(raw(), agent, number(kind), target);
    }
    Result<> cancel(Id agent) { return appetite_crowd_cancel(raw(), agent); }
    Result<> lock(Id agent, bool is_locked) { return appetite_crowd_lock(raw(), agent, is_locked); }
    Result<> pause(Id agent, bool is_paused) { return appetite_crowd_pause(raw(), agent, is_paused); }
    Result<> wake(Id agent) { return appetite_crowd_wake(raw(), agent); }
    Result<> enable(Id agent, const Name& name, bool is_on) {
        return appetite_crowd_enable(raw(), agent, number(name), is_on);
    }

    // Questions.

    auto agents() const { return detail::list<Id>(appetite_crowd_agents, raw()); }
    /// Reuses your vector, since it is asked in every frame.
    Result<> due(double seconds, std::vector<Id>& agents) const {
        return detail::fill(agents, appetite_crowd_due, raw(), seconds);
    }
    auto agent(Id id) const { return detail::ask<AppetiteAgentInfo>(appetite_crowd_agent, raw(), id); }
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
    friend class Target;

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

    Result<> put(std::optional<Id> agent, const Name& kind, Id id, const TargetValues& given) {
        std::vector<AppetiteName> fields;
        std::vector<float> values;
        for (const auto& [name, value] : given.fields_) {
            fields.push_back(number(name));
            values.push_back(value);
        }
        auto it = sized<AppetiteTarget>();
        it.kind = number(kind);
        it.id = id;
        it.is_goal = agent.has_value();
        it.agent = agent.value_or(none);
        it.has_position = given.position_.has_value();
        if (given.position_) std::copy_n(given.position_->data(), 3, it.position);
        it.has_capacity = given.capacity_.has_value();
        it.capacity = given.capacity_.value_or(0);
        it.fields = fields.data();
        it.values = values.data();
        it.field_count = fields.size();
        return appetite_crowd_set_target(raw(), &it);
    }
};

// Behaviours as code.

namespace detail {

struct Stage;

/// A shared value of any type.
class Box {
public:
    Box() = default;
    template <class Value> static Box of(Value value) {
        Box box;
        box.value_ = std::make_shared<Value>(std::move(value));
        box.type_ = &tag<Value>;
        return box;
    }
    explicit operator bool() const { return value_ != nullptr; }
    bool is_like(const Box& other) const { return type_ == other.type_; }
    template <class Value> const Value* as() const {
        return type_ == &tag<Value> ? static_cast<const Value*>(value_.get()) : nullptr;
    }

private:
    // Its address stands for the type. It is not const, or a linker might fold all the tags into one.
    template <class> static inline char tag = 0;
    std::shared_ptr<const void> value_;
    const char* type_ = nullptr;
};

} // namespace detail

/// One step of one action of one agent. Copy it to report later, as when an animation ends.
template <class Payload = void> class Run;

template <> class Run<void> {
public:
    Id agent() const { return raw_.agent; }
    /// Or `none`.
    Id target() const { return raw_.target; }
    uint64_t ticket() const { return raw_.ticket; }
    /// The views of `action` and `step` end in a NUL, and last as long as the crowd.
    std::string_view action() const { return crowd().spell(raw_.action); }
    /// The action's name, if it has no steps.
    std::string_view step() const { return crowd().spell(raw_.step ? raw_.step : raw_.action); }
    /// The seconds for which this step has been updated, this frame included.
    double step_elapsed() const { return step_elapsed_; }
    /// The seconds of the frame in `update`, and 0 elsewhere.
    double dt() const { return dt_; }
    /// The `meta` of the action, or of the step, as JSON. Empty if there is none. It is looked up afresh.
    std::string meta() const { return find_meta(false); }
    std::string step_meta() const { return find_meta(true); }

    /// For a behaviour that serves any action: the payload, or null if there is none of this type.
    template <class Payload> const Payload* payload_if() const { return payload_.as<Payload>(); }

    /// Whether the agent is still at this step.
    bool is_current() const {
        auto info = crowd().agent(agent());
        return info && info->run.action && info->run.ticket == ticket();
    }
    /// These finish the step, and are harmless if it is over already.
    Result<> done() const { return crowd().finish(agent(), ticket(), APPETITE_OUTCOME_DONE); }
    Result<> fail() const { return crowd().finish(agent(), ticket(), APPETITE_OUTCOME_FAILED); }

    /// For any other command or question.
    Crowd& crowd() const { return *crowd_; }

private:
    friend struct detail::Stage;
    Run(std::shared_ptr<Crowd> crowd, AppetiteRun raw) : crowd_(std::move(crowd)), raw_(raw) {}

    std::string find_meta(bool of_step) const {
        auto info = crowd().agent(agent());
        if (!info) return {};
        Brain brain = crowd().brain(info->brain).value();
        for (size_t index = 0; auto it = brain.action(index); ++index) {
            if (it->name != action()) continue;
            auto its_step = brain.step(index, raw_.step_index);
            const char* json = !of_step ? it->meta : its_step ? its_step->meta : nullptr;
            return json ? json : "";
        }
        return {};
    }

    std::shared_ptr<Crowd> crowd_;
    AppetiteRun raw_;
    detail::Box payload_;
    double step_elapsed_ = 0;
    double dt_ = 0;
};

template <class Payload> class Run : public Run<> {
public:
    /// What the target carries, or carried last if it is gone.
    const Payload& payload() const { return *payload_if<Payload>(); }

private:
    friend struct detail::Stage;
    explicit Run(const Run<>& run) : Run<>(run) {}
};

/// Performs an action, on targets that carry a `Payload` if you name one.
/// Each run gets a fresh copy, so its fields can hold that run's state.
template <class Carried = void> class Behavior {
public:
    using Payload = Carried;
    using Run = appetite::Run<Payload>;

    Behavior() = default;
    Behavior(const Behavior&) = default;
    Behavior& operator=(const Behavior&) = default;
    virtual ~Behavior() = default;

    virtual void start(const Run&) {}
    /// Called in every frame, that of the start included.
    virtual void update(const Run&) {}
    /// Called exactly once for each `start`, whatever ends the run.
    virtual void end(const Run&, Reason) {}
    /// Asked before each tick. While it says no, the agent is locked.
    virtual bool is_interruptible(const Run&) const { return true; }
};

namespace detail {

struct Goal {
    Id id;
    Box payload;
    TargetValues values;
};

struct GoalList {
    // A deque, so that what `add` returns stays valid.
    std::deque<Goal> goals;
    std::optional<Id> pursued;
};

} // namespace detail

/// The list that a generator fills.
template <class Payload> class Goals {
public:
    explicit Goals(detail::GoalList& list) : list_(list) {}

    /// An id that was listed last time is the same goal. Go on with `.at`, `.field` and `.capacity`.
    TargetValues& add(Id id, Payload payload) {
        list_.goals.push_back({id, detail::Box::of(std::move(payload)), {}});
        return list_.goals.back().values;
    }
    /// The one that the agent is acting on, in case you want to keep it.
    std::optional<Id> pursued() const { return list_.pursued; }

private:
    detail::GoalList& list_;
};

/// Keeps all of one agent's goals of one kind.
template <class Carried> class GoalGenerator {
public:
    using Payload = Carried;
    using Goals = appetite::Goals<Payload>;

    GoalGenerator() = default;
    GoalGenerator(const GoalGenerator&) = default;
    GoalGenerator& operator=(const GoalGenerator&) = default;
    virtual ~GoalGenerator() = default;

    /// Lists every goal afresh. One that is left out is dropped.
    virtual void generate(Goals& goals) = 0;
};

namespace detail {

/// A behaviour at work, whatever its payload's type.
struct Performance {
    explicit Performance(Run<> first) : run(std::move(first)) {}
    virtual ~Performance() = default;
    virtual void start() = 0;
    virtual void update() = 0;
    virtual void end(Reason reason) = 0;
    virtual bool is_interruptible() const = 0;

    Run<> run;
    /// Unknown after a load, which brings back the lock that was saved.
    std::optional<bool> is_locked = false;
};

struct Generator {
    std::function<void(GoalList&)> generate;
    double interval = 0;
    /// None calls it in the next frame, even for a paused agent, whose resumed run needs its payload.
    std::optional<double> next_time;
    std::map<Id, Box> payloads;
};

/// All that an agent has been given.
struct Member {
    Id id = none;
    Box payload;
    /// Each begins a run, or gives null if the payload is not of its type. An empty one was removed.
    std::map<AppetiteName, std::function<std::shared_ptr<Performance>(const Run<>&)>> behaviors;
    std::map<AppetiteName, std::shared_ptr<Generator>> generators;
    /// By kind, which is 0 for an input, and name.
    std::map<std::pair<AppetiteName, AppetiteName>, std::shared_ptr<Sensor>> considerations;
    std::shared_ptr<std::function<void()>> read_inputs;
    std::shared_ptr<Performance> running;
    bool is_gone = false;
};

/// What a director shares with its agents and targets, so that they may be destroyed in any order.
///
/// The game's code may add, replace or destroy anything. So whatever is being called is held by a local
/// shared pointer, and no iterator is kept across a call.
struct Stage {
    struct Watched {
        Watcher watcher;
        std::string name;
    };
    /// An event is tied to its agent early, since the id may be used again before it is handled.
    struct Pending {
        Event event;
        std::shared_ptr<Member> member;
    };

    template <class Derived> struct Performing final : Performance {
        using Base = Behavior<typename Derived::Payload>;
        Performing(const Run<>& first, const Derived& original) : Performance(first), copy(original) {}
        void start() override { behavior.start(typename Base::Run(run)); }
        void update() override { behavior.update(typename Base::Run(run)); }
        void end(Reason reason) override { behavior.end(typename Base::Run(run), reason); }
        bool is_interruptible() const override { return behavior.is_interruptible(typename Base::Run(run)); }

        Derived copy;
        // Through the base, so that the overrides may be private.
        Base& behavior = copy;
    };

    static constexpr double seconds_between_polls = 0.25;

    std::shared_ptr<Crowd> crowd;
    std::map<Id, std::shared_ptr<Member>> members;
    std::map<std::pair<AppetiteName, Id>, Box> targets;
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
    bool is_in_frame = false;

    Result<AppetiteTickReport> frame(double seconds, const TickOptions& options) {
        if (is_in_frame) return Result<>(APPETITE_STATUS_BUSY, "a frame cannot begin inside another");
        struct Guard {
            bool& flag;
            ~Guard() { flag = false; }
        } guard{is_in_frame = true};
        first_error = {};

        reload();
        each(members, [&](Id, Member& member) { generate(member); });
        react();
        each(members, [&](Id, Member& member) { lock(member); });
        read_inputs(seconds);
        auto report = crowd->tick(seconds, options, [this](const Sense& asked) { return sense(asked); });
        if (!report) return report;
        time += seconds;
        react();
        each(members, [&](Id, Member& member) { update(member, seconds); });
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

    void generate(Member& member) {
        each(member.generators, [&](AppetiteName kind, Generator& generator) {
            if (generator.next_time && time < *generator.next_time) return;
            auto info = crowd->agent(member.id);
            if (!info || (info->is_paused && generator.next_time)) return;
            generator.next_time = next_turn(member.id, generator.interval);

            GoalList list;
            if (info->run.kind == kind) list.pursued = info->run.target;
            generator.generate(list);
            if (find(member.generators, kind).get() != &generator) return;

            // A goal that is put back before the next tick interrupts nothing.
            note(crowd->remove_goal(member.id, kind, none));
            std::map<Id, Box> payloads;
            for (Goal& goal : list.goals) {
                note(crowd->set_goal(member.id, kind, goal.id, goal.values));
                payloads[goal.id] = std::move(goal.payload);
            }
            generator.payloads.swap(payloads);
        });
    }

    /// The golden ratio spreads any run of ids evenly over the interval.
    double next_turn(Id agent, double interval) const {
        if (interval == 0) return time;
        double phase = interval * std::ldexp(static_cast<double>(agent * 0x9E3779B97F4A7C15u), -64);
        return time + interval - std::fmod(time + phase, interval);
    }

    Box payload(const Member& member, AppetiteName kind, Id target) const {
        auto generator = find(member.generators, kind);
        Box own = generator ? find(generator->payloads, target) : Box();
        return own ? own : find(targets, {kind, target});
    }

    void lock(Member& member) {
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

    void update(Member& member, double seconds) {
        auto running = member.running;
        if (!running) return;
        if (auto info = crowd->agent(member.id); !info || info->is_paused) return;
        Run<>& run = running->run;
        Box newer = payload(member, run.raw_.kind, run.target());
        if (newer.is_like(run.payload_)) run.payload_ = std::move(newer);
        run.step_elapsed_ += seconds;
        run.dt_ = seconds;
        running->update();
        run.dt_ = 0;
        react();
    }

    /// A destructor cannot be refused, so from inside a consideration its command waits for the tick to end.
    void insist(std::function<Result<>(Crowd&)> command) {
        if (command(*crowd).status() == APPETITE_STATUS_BUSY) postponed.push_back(std::move(command));
    }

    void collect() {
        for (auto& command : std::exchange(postponed, {})) insist(std::move(command));
        while (auto event = crowd->next_event()) pending.push_back({*event, find(members, event->run.agent)});
    }

    void react() {
        for (collect(); !pending.empty(); collect()) {
            auto [event, member] = std::move(pending.front());
            pending.pop_front();
            if (auto observe = observer) observe(event);
            if (!member || member->is_gone) continue;
            if (event.moment == APPETITE_MOMENT_START) start(*member, event);
            if (event.moment == APPETITE_MOMENT_END) end(*member, event.reason);
            if (event.moment == APPETITE_MOMENT_STEP && member->running) {
                member->running->run.raw_ = event.run;
                member->running->run.step_elapsed_ = 0;
            }
        }
    }

    void start(Member& member, const Event& event) {
        // Only `restore` can leave a run without its end.
        end(member, APPETITE_REASON_REMOVED);
        Run<> run(crowd, event.run);
        run.payload_ = payload(member, event.run.kind, run.target());
        auto behavior = member.behaviors.find(event.run.action);
        bool has_behavior = behavior != member.behaviors.end() && behavior->second;
        if (auto running = member.running = has_behavior ? behavior->second(run) : nullptr) {
            if (event.is_resumed) running->is_locked.reset();
            return running->start();
        }
        if (!run.is_current()) return;
        // It is nobody's mistake if the target has gone since it was chosen.
        if (has_behavior && event.run.kind && !crowd->target(member.id, event.run.kind, run.target())->is_known) {
            return note(crowd->cancel(member.id));
        }
        run.fail();
        note({APPETITE_STATUS_REFUSED,
              "agent " + std::to_string(member.id) + " started \"" + std::string(run.action()) + "\", but " +
                  (has_behavior ? "its target has no payload of the behaviour's type" : "has no behaviour for it")});
    }

    static void end(Member& member, Reason reason) {
        if (auto running = std::exchange(member.running, nullptr)) running->end(reason);
    }

    /// The run ends here and now, while the object that owned the agent is still there for `end` to use.
    void despawn(Member& member) {
        insist([id = member.id](Crowd& it) { return it.despawn(id); });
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

    template <class Derived> static std::shared_ptr<Performance> perform(const Derived& behavior, const Run<>& run) {
        if constexpr (!std::is_void_v<typename Derived::Payload>) {
            if (!run.payload_if<typename Derived::Payload>()) return nullptr;
        }
        return std::make_shared<Performing<Derived>>(run, behavior);
    }
};

template <class Payload, class Function> struct Updating final : Behavior<Payload> {
    explicit Updating(Function given) : function(std::move(given)) {}
    void update(const Run<Payload>& run) override { function(run); }
    Function function;
};

} // namespace detail

/// One agent of a director's. Destroying it despawns it, and calls `end` at once. So make it the last
/// member of the object that its behaviours use. An empty one refuses everything.
class Agent {
public:
    Agent() = default;
    Agent(Agent&& other) noexcept = default;
    Agent& operator=(Agent other) noexcept {
        stage_.swap(other.stage_);
        member_.swap(other.member_);
        return *this;
    }
    ~Agent() {
        // Emptied first, since `end` may use this very object.
        if (auto member = std::move(member_)) std::exchange(stage_, nullptr)->despawn(*member);
    }

    explicit operator bool() const { return member_ != nullptr; }
    Id id() const { return member_ ? member_->id : none; }

    /// Serves an action from its next start on, and switches it on if `remove_behavior` switched it off.
    template <class Derived, class = typename Derived::Payload>
    Result<> add_behavior(const Name& action, Derived behavior) {
        auto name = crowd().find(APPETITE_SORT_ACTION, action);
        if (!name) return Result<>(name);
        auto [slot, is_new] = member_->behaviors.try_emplace(name.value());
        bool was_removed = !is_new && !slot->second;
        slot->second = [original = std::move(behavior)](const Run<>& run) {
            return detail::Stage::perform(original, run);
        };
        return was_removed ? enable(action, true) : Result<>();
    }
    /// A function is a behaviour with only an `update`.
    template <class Payload = void, class Function, class = std::invoke_result_t<Function&, const Run<Payload>&>>
    Result<> add_behavior(const Name& action, Function update, std::nullptr_t = nullptr) {
        return add_behavior(action, detail::Updating<Payload, Function>(std::move(update)));
    }
    /// Cancels its run, interruptible or not, and switches the action off.
    Result<> remove_behavior(const Name& action) {
        auto name = crowd().find(APPETITE_SORT_ACTION, action);
        if (!name) return Result<>(name);
        if (Result<> result = enable(action, false); !result) return result;
        member_->behaviors[name.value()] = nullptr;
        return info()->run.action == name.value() ? cancel() : Result<>();
    }

    /// Replaces any other of that kind. It is called in the next frame, and then once in each `interval` seconds.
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
    /// Drops its goals too.
    Result<> remove_generator(const Name& kind) {
        auto name = crowd().find(APPETITE_SORT_KIND, kind);
        if (!name) return Result<>(name);
        Result<> result = crowd().remove_goal(id(), kind, none);
        member_->generators.erase(name.value());
        return result;
    }

    /// `read` is called before each tick in which the agent is due, to set its inputs and position.
    void read_inputs(std::function<void()> read) {
        if (member_) member_->read_inputs = read ? std::make_shared<std::function<void()>>(std::move(read)) : nullptr;
    }
    /// Answers for a lazy input, with a number or a bool. It runs inside the tick, where the crowd refuses all calls.
    template <class Function> Result<> consider(const Name& input, Function answer) {
        return add_sensor(0, crowd().find(APPETITE_SORT_INPUT, input),
                          [answer](const Sense&) mutable { return static_cast<float>(answer()); });
    }
    /// Answers for a lazy field, given the target's id.
    template <class Function> Result<> consider_target(const Name& kind, const Name& field, Function answer) {
        return add_field_sensor(
            kind, field, [answer](const Sense& sense) mutable { return static_cast<float>(answer(sense.target)); });
    }
    /// Answers for a lazy field, given the payload. Where there is no `Payload`, the field reads as it was last set.
    template <class Payload, class Function>
    Result<> consider_goal(const Name& kind, const Name& field, Function answer) {
        return add_field_sensor(kind, field,
                                [answer, stage = stage_.get(), member = member_.get()](const Sense& sense) mutable {
                                    detail::Box box = stage->payload(*member, sense.kind, sense.target);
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
        return crowd().explain(id(), [stage = stage_](const Sense& sense) { return stage->sense(sense); });
    }

    // The crowd's commands and questions, for this agent.

    Result<> set(const Name& input, float value) { return crowd().set(id(), input, value); }
    Result<> set_position(Position position) { return crowd().set_position(id(), position); }
    Result<> order(const Name& action, Id target = none) { return crowd().order(id(), action, target); }
    Result<> claim(const Name& kind, Id target) { return crowd().claim(id(), kind, target); }
    Result<> cancel() { return crowd().cancel(id()); }
    Result<> lock(bool is_locked) { return crowd().lock(id(), is_locked); }
    Result<> pause(bool is_paused) { return crowd().pause(id(), is_paused); }
    Result<> wake() { return crowd().wake(id()); }
    Result<> enable(const Name& name, bool is_on) { return crowd().enable(id(), name, is_on); }
    Result<> swap(const Name& brain) { return crowd().swap(id(), brain); }
    Result<float> get(const Name& input) const { return crowd().get(id(), input); }
    Result<AppetiteAgentInfo> info() const { return crowd().agent(id()); }

private:
    friend class Director;

    Crowd& crowd() const { return stage_ ? *stage_->crowd : Crowd::absent(); }

    Result<> add_field_sensor(const Name& kind, const Name& field, Sensor sensor) {
        auto name = crowd().find(APPETITE_SORT_KIND, kind);
        if (!name) return Result<>(name);
        return add_sensor(name.value(), crowd().find(APPETITE_SORT_FIELD, field), std::move(sensor));
    }

    Result<> add_sensor(AppetiteName kind, const Result<AppetiteName>& name, Sensor sensor) {
        if (name) member_->considerations[{kind, name.value()}] = std::make_shared<Sensor>(std::move(sensor));
        return name;
    }

    std::shared_ptr<detail::Stage> stage_;
    std::shared_ptr<detail::Member> member_;
};

/// A target that the whole crowd knows. Destroying it removes it.
class Target {
public:
    Target() = default;
    Target(Target&& other) noexcept = default;
    Target& operator=(Target other) noexcept {
        stage_.swap(other.stage_);
        key_.swap(other.key_);
        return *this;
    }
    ~Target() {
        if (!stage_) return;
        stage_->insist([key = key_](Crowd& crowd) { return crowd.remove_target(key.first, key.second); });
        // Extracted first, since the payload's destructor is the game's code.
        auto removed = stage_->targets.extract(key_);
    }

    Id id() const { return stage_ ? key_.second : none; }
    /// What is not given keeps its value.
    Result<> set(const TargetValues& values) {
        return (stage_ ? *stage_->crowd : Crowd::absent()).set_target(key_.first, key_.second, values);
    }

private:
    friend class Director;
    std::shared_ptr<detail::Stage> stage_;
    std::pair<AppetiteName, Id> key_;
};

/// Owns a crowd, and calls its agents' generators, considerations and behaviours. Use it from one thread at a time.
class Director {
public:
    explicit Director(uint64_t seed = 0) { stage_->crowd = std::make_shared<Crowd>(seed); }
    Director(const Director&) = delete;
    Director& operator=(const Director&) = delete;

    /// For any command or question. Leave its ticks and events to `frame`.
    Crowd& crowd() const { return *stage_->crowd; }

    /// Adds a brain that is named by its path, unless it is there already. `frame` reloads it when the file changes.
    Result<AppetiteName> watch_brain(const std::string& path) {
        std::string name = path;
        std::replace(name.begin(), name.end(), '/', '|'); // A brain's name cannot hold a slash.
        if (auto known = crowd().find(APPETITE_SORT_BRAIN, name)) return known;
        auto watcher = Watcher::watch(path.c_str());
        if (!watcher) return Result<>(watcher);
        auto brain = watcher->load();
        if (brain) brain = brain->with_name(name.c_str());
        if (!brain) return Result<>(brain);
        auto added = crowd().add_brain(brain.value());
        if (added) stage_->watched.push_back({std::move(watcher).value(), name});
        return added;
    }

    /// Agents are numbered in order of creation, unless you give an id that is stable across saves.
    Result<Agent> spawn(const Name& brain, Id id = none) {
        if (id == none) {
            while (stage_->members.count(stage_->next_agent) || crowd().agent(stage_->next_agent)) ++stage_->next_agent;
        }
        Id chosen = id == none ? stage_->next_agent : id;
        if (stage_->members.count(chosen)) return in_use(chosen);
        stage_->collect();
        if (Result<> result = crowd().spawn(chosen, brain); !result) return result;
        if (id == none) ++stage_->next_agent;
        Agent agent;
        agent.stage_ = stage_;
        agent.member_ = stage_->members[chosen] = std::make_shared<detail::Member>();
        agent.member_->id = chosen;
        return agent;
    }

    /// Targets are numbered as agents are.
    template <class Payload>
    Result<Target> add_target(const Name& kind, Payload payload, const TargetValues& values = {}, Id id = none) {
        auto name = crowd().find(APPETITE_SORT_KIND, kind);
        if (!name) return Result<>(name);
        while (id == none) {
            Id next = stage_->next_target++;
            if (!crowd().target(none, kind, next)->is_known && !stage_->targets.count({name.value(), next})) id = next;
        }
        if (stage_->targets.count({name.value(), id})) return in_use(id);
        stage_->collect();
        if (Result<> result = crowd().set_target(kind, id, values); !result) return result;
        Target target;
        target.stage_ = stage_;
        target.key_ = {name.value(), id};
        stage_->targets[target.key_] = detail::Box::of(std::move(payload));
        return target;
    }

    /// What that agent was given with `set_payload`. Null if it has none of this type.
    template <class Payload> const Payload* payload(Id agent) const {
        auto member = detail::Stage::find(stage_->members, agent);
        return member ? member->payload.template as<Payload>() : nullptr;
    }

    /// Shows you each event, before its behaviour hears of it.
    void observe(std::function<void(const Event&)> observer) { stage_->observer = std::move(observer); }

    /// Generates goals, reads inputs, ticks the crowd, and then ends, starts and updates behaviours.
    /// One agent's error stops no other. The first is returned, as is a broken edit of a watched brain.
    Result<AppetiteTickReport> frame(double seconds, const TickOptions& options = {}) {
        return std::shared_ptr(stage_)->frame(seconds, options);
    }

    /// Loads the crowd, and has every generator called in the next frame, so that resumed runs find their payloads.
    Result<> load(const Save& save) {
        if (Result<> result = crowd().load(save); !result) return result;
        for (auto& member : stage_->members) {
            for (auto& generator : member.second->generators) generator.second->next_time.reset();
        }
        return {};
    }

private:
    static Result<> in_use(Id id) { return {APPETITE_STATUS_REFUSED, "the id " + std::to_string(id) + " is in use"}; }

    std::shared_ptr<detail::Stage> stage_ = std::make_shared<detail::Stage>();
};

} // namespace appetite

#endif
