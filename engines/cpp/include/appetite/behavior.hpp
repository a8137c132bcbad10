// What a game writes: behaviours, which perform runs, and generators, which list goals.

#ifndef APPETITE_BEHAVIOR_HPP
#define APPETITE_BEHAVIOR_HPP

#include "crowd.hpp"

#include <cmath>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace appetite {

namespace detail {

struct DirectorState;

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

/// What a start came with.
struct StartDetails {
    std::vector<Pick> picks;
    Id leader = none;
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
    /// The seconds since this step began, pauses aside, as of the last call to the behaviour.
    double step_elapsed() const { return step_elapsed_; }
    /// Whether the run began before a save, and a load has set it going again.
    bool is_resumed() const { return is_resumed_; }
    /// The seconds of the frame in `update`, and 0 elsewhere.
    double dt() const { return dt_; }
    /// The `meta` of the action, or of the step, as JSON. Empty if there is none. It is looked up afresh.
    std::string meta() const { return find_meta(false); }
    std::string step_meta() const { return exit_reason() ? std::string() : find_meta(true); }

    /// In an exit step, and at the end that follows one: why the run ends.
    std::optional<Reason> exit_reason() const {
        return exit_reason_ == APPETITE_REASON_NONE ? std::nullopt : std::optional(exit_reason_);
    }
    /// Who invited the agent to this run, or `none`.
    Id leader() const { return details_ ? details_->leader : none; }
    /// What the run started with for one of its needs, whatever has been released since.
    std::vector<Id> picks(std::string_view label) const {
        std::vector<Id> ids;
        if (!details_) return ids;
        for (const Pick& pick : details_->picks) {
            if (crowd().spell(pick.label) == label) ids.push_back(pick.target);
        }
        return ids;
    }
    /// Where the step takes place: at the first pick still held of its `to`, or else at the target. `none` once it is over.
    Id destination() const {
        auto now = progress();
        return now ? now->destination : none;
    }
    /// Where to go: where the agent believes the destination to be, which may be a memory or a point of a grid.
    std::optional<Position> destination_position() const {
        return is_current() ? crowd().run_position(raw_).value() : std::nullopt;
    }
    /// What the agent remembers of the target, in a kind with `forget` or `sight`.
    std::optional<Memory> memory() const {
        auto found = crowd().memory(agent(), raw_.kind, target());
        return found ? found.value() : std::nullopt;
    }
    /// How long the step takes in all, if it has `seconds` and is not over.
    std::optional<double> step_seconds() const {
        auto now = progress();
        return now && !std::isnan(now->step_seconds) ? std::optional(now->step_seconds) : std::nullopt;
    }
    /// Whether the crowd will finish this step, by `seconds` or by `meet`.
    bool finishes_by_itself() const {
        auto now = progress();
        return now && now->finishes_by_itself;
    }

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
    /// These take or give up a place, and do nothing if the step is over.
    Result<> claim(const Name& kind, Id id) const { return crowd().claim_with(agent(), ticket(), kind, id); }
    Result<> release(const Name& kind, Id id) const { return crowd().release_with(agent(), ticket(), kind, id); }

    /// For any other command or question.
    Crowd& crowd() const { return *crowd_; }

private:
    friend struct detail::DirectorState;
    Run(std::shared_ptr<Crowd> crowd, AppetiteRun raw) : crowd_(std::move(crowd)), raw_(raw) {}

    std::optional<AppetiteProgress> progress() const {
        return is_current() ? std::optional(crowd().progress(agent()).value()) : std::nullopt;
    }

    std::string find_meta(bool of_step) const {
        auto info = crowd().agent(agent());
        if (!info) return {};
        Brain brain = crowd().brain(info->brain).value();
        for (size_t index = 0; auto it = brain.action(index); ++index) {
            if (it->name != action()) continue;
            const char* json = of_step ? nullptr : it->meta;
            // By name, since a reload may have moved the step.
            for (size_t place = 0; auto candidate = brain.step(index, place); ++place) {
                if (of_step && candidate->name == step() && (!json || place == raw_.step_index)) json = candidate->meta;
            }
            return json ? json : "";
        }
        return {};
    }

    std::shared_ptr<Crowd> crowd_;
    AppetiteRun raw_;
    detail::Box payload_;
    /// Null for a run with no picks and no leader.
    std::shared_ptr<const detail::StartDetails> details_;
    Reason exit_reason_ = APPETITE_REASON_NONE;
    double step_elapsed_ = 0;
    double dt_ = 0;
    bool is_resumed_ = false;
};

template <class Payload> class Run : public Run<> {
public:
    /// What the target carries, or carried last if it is gone.
    const Payload& payload() const { return *payload_if<Payload>(); }

private:
    friend struct detail::DirectorState;
    explicit Run(const Run<>& run) : Run<>(run) {}
};

/// Performs an action, on targets that carry a `Payload` if you name one.
/// Each run gets a fresh copy, so its fields can hold that run's state. A point of a grid carries nothing.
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
    /// Asked before each tick. While it says no, the agent is locked, with the lock that `Agent::lock` sets.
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
    bool keeps_pursued = false;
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
    /// The one that the agent is acting on. Leaving it out ends that action, unless you call `keep_pursued`.
    std::optional<Id> pursued() const { return list_.pursued; }
    void keep_pursued() { list_.keeps_pursued = true; }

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

    /// Lists every goal afresh. One that is left out is dropped. Memories that it never listed stay.
    /// In a kind with `forget` or `sight`, a goal that is listed again has age 0, and keeps the values that it had.
    virtual void generate(Goals& goals) = 0;
};

} // namespace appetite

#endif
