#include "forget/forget.hpp"

namespace reme {
namespace {

constexpr std::string_view removal_names[] = {"message", "daily", "digest",   "held",
                                              "chat",    "study", "document", "copy"};

std::string summary_of(const ForgetReport& report, const ForgetRequest& request) {
    std::set<std::string> things[std::size(removal_names)];
    for (const auto& [kind, path, line, text] : report.removals)
        things[static_cast<std::size_t>(kind)].insert(kind == Removal::Kind::message ? fmt::format("{}:{}", path, line)
                                                                                     : path);
    constexpr std::string_view nouns[] = {"message", "daily note", "digest note", "held change",
                                          "chat",    "study file", "document",    "kept file"};
    Strings parts;
    for (std::size_t i = 0; i < std::size(nouns); ++i)
        if (!things[i].empty()) parts.push_back(counted(things[i].size(), nouns[i]));
    if (report.old_versions > 0) parts.push_back(counted(report.old_versions, "old version") + " in git");
    if (parts.empty()) return "nothing to remove";
    return request.confirmed ? "removed from " + join(parts, ", ")
                             : fmt::format("would remove from {}; add --yes to do it", join(parts, ", "));
}

}  // namespace

std::string format_report(const ForgetReport& report, const ForgetRequest& request) {
    std::string text;
    for (const auto& [kind, path, line, said] : report.removals)
        text += fmt::format("{}{}: {}\n", path, line == 0 ? "" : fmt::format(":{}", line), shorten(said, 160));
    text += summary_of(report, request) + "\nout of reach:\n";
    for (const auto& place : report.out_of_reach) text += fmt::format("  {}\n", place);
    return text;
}

std::vector<Value> report_records(const ForgetReport& report, const ForgetRequest& request) {
    std::vector<Value> records;
    records.reserve(report.removals.size());
    for (const auto& [kind, path, line, text] : report.removals)
        records.push_back(Value::map({{"kind", removal_names[static_cast<std::size_t>(kind)]},
                                      {"path", path},
                                      {"line", line == 0 ? Value{} : Value{line}},
                                      {"text", text},
                                      {"removed", request.confirmed}}));
    if (report.old_versions > 0)
        records.push_back(
            Value::map({{"kind", "history"}, {"versions", report.old_versions}, {"removed", request.confirmed}}));
    if (report.versions_left > 0)
        records.push_back(Value::map({{"kind", "history"}, {"versions", report.versions_left}, {"removed", false}}));
    for (const auto& place : report.out_of_reach)
        records.push_back(Value::map({{"kind", "out_of_reach"}, {"text", place}}));
    return records;
}

}  // namespace reme
