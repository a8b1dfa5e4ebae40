#include "jobs/step.hpp"

#include "base/files.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"

namespace reme {

Value Chunk::record() const {
    Value record = Value::map({{"chunk_type", type}, {"chunk", payload}, {"done", false}});
    for (const char* key :
         {"session_id", "block_id", "tool_call_id", "tool_call_name", "media_type", "input_tokens", "output_tokens"})
        record.set(key, fields[key]);
    record.set("metadata", fields.has("metadata") ? fields["metadata"] : Value::map());
    return record;
}

Date parse_day(const std::string& text) {
    static const Pattern day{R"(^\s*(\d{4})-(\d\d?)-(\d\d?)(?:[T ].*)?$)"};
    const auto found = day.find(text);
    const auto part = [&](std::size_t i) { return static_cast<int>(*parse_integer(found[i])); };
    const auto date = found.empty() ? std::nullopt : Date::of(part(1), part(2), part(3));
    if (!date) throw Error{"date must be YYYY-MM-DD, not '{}'", shorten(text, 40)};
    return *date;
}

void require_no_failures(const Strings& failures) {
    if (!failures.empty()) throw Error{"{}", join(failures, "; ")};
}

std::optional<std::size_t> Step::count(std::string_view key) const {
    const auto number = data[key].integer().value_or(0);
    return number > 0 ? std::optional{static_cast<std::size_t>(number)} : std::nullopt;
}

std::optional<Date> Step::date(std::string_view key) const {
    return trim(text(key)).empty() ? std::nullopt : std::optional{parse_day(text(key))};
}

bool Step::allows(const Workspace& workspace, std::string_view path) const {
    const Strings allowed = data[allowed_paths_key].texts();
    return !is_confined() || std::any_of(allowed.begin(), allowed.end(), [&](const std::string& place) {
        return is_under(workspace.file(path), workspace.file(workspace.path_of(place)));
    });
}

void Step::require_allowed(const Workspace& workspace, const std::string& path) const {
    if (!allows(workspace, path)) throw Error{"no permission to access {}", path.empty() ? "." : path};
}

std::string Step::path(const Workspace& workspace, std::string_view key, Access access, Extension extension) const {
    auto found = note_path(workspace, text(key), access, extension);
    require_allowed(workspace, found);
    // A link is itself what a move or a delete takes away.
    if (is_confined() && access == Access::write && is_symbolic_link(workspace.root + "/" + found))
        require_allowed(workspace, parent_of(found));
    return found;
}

Engine Step::engine(const Workspace& workspace, const Clock* clock) const {
    const auto& component = settings["as_llm"].text();
    return {EngineChoice::automatic,
            context.config,
            workspace,
            clock != nullptr ? *clock : context.clock,
            {component.empty() ? "default" : component, settings["language"].text()}};
}

void Step::reply(Value answer, const Value& metadata) const {
    response.answer = std::move(answer);
    for (const auto& key : metadata.keys()) response.metadata.set(key, metadata[key]);
}

}  // namespace reme
