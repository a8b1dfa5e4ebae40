#include "history/record.hpp"

#include <fmt/core.h>

#include "base/pattern.hpp"

namespace reme {
namespace {

constexpr std::size_t max_summary_bytes = 72;

void read_citation_trailer(std::string_view key, const std::string& value, Citation& citation) {
    if (key == "Quote") citation.quote = value;
    if (key == "Kind") citation.traits.kind = enum_named<StatementKind>(kind_names, value);
    if (key == "Voice") citation.traits.voice = enum_named<Voice>(voice_names, value);
    if (key == "Until") citation.traits.last_day = Date::parse(value);
    if (key == "Statement" || key == "Replaces")
        for (const auto id : split(value, ' '))
            (key == "Statement" ? citation.statements : citation.replaced).emplace_back(id);
}

void read_trailer(std::string_view key, const std::string& value, Record& record) {
    if (key == "Source") record.citations.push_back({value});
    if (key == "To") record.citations.push_back({.to = value});
    if (key == "Undoes") record.undoes.push_back(value);
    if (!record.citations.empty()) read_citation_trailer(key, value, record.citations.back());
    for (const auto& [name, field] : {std::pair{"Action", &record.action},
                                      {"Held", &record.held_because},
                                      {"Model", &record.model},
                                      {"Run", &record.run},
                                      {"Change", &record.change}})
        if (key == name) *field = value;
}

}  // namespace

std::string Record::message() const {
    auto text = fmt::format("{} {}: {}\n\n", action, one_line(path), shorten(summary, max_summary_bytes));
    const auto trailer = [&](std::string_view key, std::string_view value) {
        if (!value.empty()) text += fmt::format("Reme-{}: {}\n", key, one_line(value));
    };
    trailer("Action", action);
    for (const auto& citation : citations) {
        trailer("Source", citation.source);
        trailer("To", citation.to);
        trailer("Quote", citation.quote);
        trailer("Statement", join(citation.statements, " "));
        trailer("Replaces", join(citation.replaced, " "));
        trailer("Kind", name_in(kind_names, citation.traits.kind));
        trailer("Voice", name_in(voice_names, citation.traits.voice));
        trailer("Until", text_of(citation.traits.last_day));
    }
    for (const auto& commit : undoes) trailer("Undoes", commit);
    trailer("Held", held_because);
    trailer("Model", model);
    trailer("Run", run);
    trailer("Change", change);
    return text;
}

// A squashed merge has the message further down, and indented.
Record parse_record(std::string_view message) {
    static const Pattern subject{R"(^[A-Z]{4,} (.+?):(?: (.*))?$)"};
    constexpr std::string_view trailer = "Reme-";
    constexpr std::string_view revert = "This reverts commit ";
    Record record;
    const auto lines = split_lines(message);
    const auto names_change = [](std::string_view line) { return trim(line).starts_with("Reme-Change: "); };
    if (std::count_if(lines.begin(), lines.end(), names_change) > 1) return record;  // several, squashed together
    for (auto line : lines) {
        line = trim(line);
        if (const auto colon = line.find(": "); line.starts_with(trailer) && colon != std::string_view::npos) {
            read_trailer(line.substr(trailer.size(), colon - trailer.size()), std::string{line.substr(colon + 2)},
                         record);
        } else if (line.starts_with(revert)) {
            record.undoes.emplace_back(line.substr(revert.size(), 40));
        } else if (const auto found = record.path.empty() ? subject.find(line) : Pattern::Groups{}; !found.empty()) {
            record.path = found[1];
            record.summary = found[2];
        }
    }
    if (record.action.empty()) record.path = record.summary = "";
    return record;
}

}  // namespace reme
