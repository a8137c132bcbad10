// Brains, their files and their explanations. Each method is described at its function in appetite.h.

#ifndef APPETITE_BRAIN_HPP
#define APPETITE_BRAIN_HPP

#include "result.hpp"

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace appetite {

/// One choice, with every option and every value behind it. The texts last as long as it does.
class Explanation : public detail::Handle<AppetiteExplanation, appetite_explanation_free> {
public:
    using Handle::Handle;

    auto info() const { return detail::ask<AppetiteExplanationInfo>(appetite_explanation_info, raw()); }
    auto option(size_t index) const {
        return detail::ask<AppetiteExplainedOption>(appetite_explanation_option, raw(), index);
    }
    auto consideration(size_t option, size_t index) const {
        return detail::ask<AppetiteExplainedConsideration>(appetite_explanation_consideration, raw(), option, index);
    }
    auto sights() const { return detail::list<AppetiteExplainedSight>(appetite_explanation_sights, raw()); }
    auto measures() const { return detail::list<AppetiteExplainedMeasure>(appetite_explanation_measures, raw()); }
    auto option_measures(size_t option) const {
        return detail::list<AppetiteExplainedMeasure>(appetite_explanation_option_measures, raw(), option);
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
        return detail::ask<AppetiteChosen>(appetite_brain_decide, raw(), &situation);
    }
    auto explain(const AppetiteSituation& situation) const {
        return detail::make<Explanation>(appetite_brain_explain, raw(), &situation);
    }

    auto info() const { return detail::ask<AppetiteBrainInfo>(appetite_brain_info, raw()); }
    auto input(size_t index) const { return detail::ask<AppetiteInputInfo>(appetite_brain_input, raw(), index); }
    auto kind(size_t index) const { return detail::ask<AppetiteKindInfo>(appetite_brain_kind, raw(), index); }
    auto action(size_t index) const { return detail::ask<AppetiteActionInfo>(appetite_brain_action, raw(), index); }
    auto group(size_t index) const { return detail::ask<AppetiteGroupInfo>(appetite_brain_group, raw(), index); }
    auto field(size_t kind, size_t index) const {
        return detail::ask<AppetiteInputInfo>(appetite_brain_field, raw(), kind, index);
    }
    auto step(size_t action, size_t index) const {
        return detail::ask<AppetiteStepInfo>(appetite_brain_step, raw(), action, index);
    }
    auto input_values(size_t index) const {
        return detail::ask<AppetiteValuesInfo>(appetite_brain_input_values, raw(), index);
    }
    auto field_values(size_t kind, size_t index) const {
        return detail::ask<AppetiteValuesInfo>(appetite_brain_field_values, raw(), kind, index);
    }
    auto action_job(size_t index) const {
        return detail::ask<AppetiteActionJobInfo>(appetite_brain_action_job, raw(), index);
    }
    auto step_job(size_t action, size_t index) const {
        return detail::ask<AppetiteStepJobInfo>(appetite_brain_step_job, raw(), action, index);
    }
    auto need(size_t action, size_t index) const {
        return detail::ask<AppetiteNeedInfo>(appetite_brain_need, raw(), action, index);
    }
    auto kind_senses(size_t index) const {
        return detail::ask<AppetiteKindSensesInfo>(appetite_brain_kind_senses, raw(), index);
    }
    auto uses_facing() const { return detail::ask<bool>(appetite_brain_uses_facing, raw()); }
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

} // namespace appetite

#endif
