// Errors as values, and calling the C library with them.

#ifndef APPETITE_RESULT_HPP
#define APPETITE_RESULT_HPP

#include <appetite.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace appetite {

using Id = uint64_t;
using Position = std::array<float, 3>;
using Event = AppetiteEvent;
using Memory = AppetiteMemory;
using Pick = AppetitePick;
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

inline Position to_position(const float (&xyz)[3]) { return {xyz[0], xyz[1], xyz[2]}; }

template <class Function, class... Arguments>
Result<std::optional<Position>> locate(Function function, Arguments... arguments) {
    auto vector = ask<AppetiteVector>(function, arguments...);
    if (!vector) return Result<>(vector);
    return vector->exists ? std::optional(to_position(vector->xyz)) : std::nullopt;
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

} // namespace appetite

#endif
