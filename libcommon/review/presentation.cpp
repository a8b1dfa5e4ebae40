#include "review/presentation.hpp"

#include "base/json.hpp"
#include "base/unicode.hpp"
#include "changes/fields.hpp"
#include "history/diff.hpp"

namespace reme {
namespace {

constexpr std::size_t message_bytes = 400;

std::string styled(std::string_view text, std::string_view code, bool colour) {
    return colour ? fmt::format("\033[{}m{}\033[m", code, printable(text)) : printable(text);
}

std::string field(std::string_view label, std::string_view text) {
    return text.empty() ? "" : fmt::format("  {:8} {}\n", label, printable(one_line(text)));
}

bool is_held(const Entry& entry) { return !entry.branch_tip.empty(); }

std::string place_of(const PlacedLine& line) {
    return line.line == 0 ? line.path : fmt::format("{}:{}", line.path, line.line);
}

// Of a long message, the part around the quote.
std::string excerpt(const std::string& text, const std::string& quote) {
    const auto line = one_line(text);
    const auto at = ascii_lower(line).find(ascii_lower(split_by_size(quote + " ", 24).front()));
    const auto start =
        at == std::string::npos || at < message_bytes / 2 ? std::string::npos : line.find(' ', at - message_bytes / 4);
    return start > at || start == std::string::npos ? shorten(line, message_bytes)
                                                    : "…" + shorten(line.substr(start), message_bytes);
}

std::string format_origin(const Origin& origin, const Clock& clock, bool colour) {
    std::string text;
    if (origin.entry) {
        const Record& record = origin.entry->record;
        text = format_entry(*origin.entry, clock, colour) + field("model", record.model) + field("run", record.run);
    } else if (origin.source.path.empty()) {
        return "written by hand, and not committed yet\n";
    }
    if (!origin.quote.empty()) text += field("quote", "\"" + origin.quote + "\"");
    const auto* state = !origin.source_has_changed ? ""
                        : origin.source.line == 0  ? " (the quote is no longer there)"
                                                   : " (as it was then)";
    text += field("source", place_of(origin.source) + state) + field("", shorten(origin.source.text, message_bytes));
    if (origin.is_elsewhere)
        return text + field("message", origin.said.path + " is on another machine, or was deleted");
    if (!origin.message)
        return text + field("message", origin.said.path.empty() ? "" : "not found in " + origin.said.path);
    const auto time = origin.message->time ? ", " + clock.text(*origin.message->time) : "";
    return text +
           field("message", place_of(origin.said) + time + (origin.is_verbatim ? "" : " (the nearest in wording)")) +
           field("", origin.message->speaker.label() + ": " + excerpt(origin.said.text, origin.quote));
}

}  // namespace

std::string format_entry(const Entry& entry, const Clock& clock, bool colour) {
    const Record& record = entry.record;
    const auto line = fmt::format(
        "{} {} {} {}: {}{}\n", styled(is_held(entry) ? record.change : entry.commit.short_id(), "33", colour),
        clock.day_of(entry.commit.time).text(), styled(record.action, "1", colour), styled(record.path, "35", colour),
        printable(record.summary),
        entry.undone_by.empty() ? "" : fmt::format(" (undone by {})", entry.undone_by.substr(0, 7)));
    return is_held(entry) ? line + field("held", record.held_because) : line;
}

std::string format_in_full(const Entry& entry, const Past& past, bool colour) {
    const Record& record = entry.record;
    auto text = format_entry(entry, past.clock(), colour) + field("model", record.model) + field("run", record.run);
    if (!is_held(entry)) text += field("was held", record.held_because);
    for (const auto& commit : record.undoes) text += field("undoes", commit.substr(0, 7));
    for (const auto& citation : record.citations)
        if (!citation.quote.empty())
            text += field("quote", fmt::format("\"{}\" ({})", citation.quote, citation.source));
    for (const auto& [path, before, after] : past.changes_to_show(entry))
        text += fmt::format("\n{}\n{}",
                            styled(path + (!before  ? " (new)"
                                           : !after ? " (removed)"
                                                    : ""),
                                   "1", colour),
                            word_diff(before, after, colour));
    return text;
}

std::string format_provenance(const Provenance& provenance, const Clock& clock, bool colour) {
    auto text =
        fmt::format("{}: {}\n", styled(place_of(provenance.line), "35", colour), printable(provenance.line.text));
    for (const auto& origin : provenance.origins) text += "\n" + format_origin(origin, clock, colour);
    return text;
}

std::string format_decision(const Decision& decision) {
    const Record& record = decision.entry.record;
    return printable(fmt::format("{} {} {} {}: {}\n", decision.commit.empty() ? "copy" : decision.commit.substr(0, 7),
                                 decision.status, record.action, record.path, record.summary));
}

Value entry_record(const Entry& entry, const Clock& clock) {
    const Record& record = entry.record;
    const Value evidence = Value::list_of(record.citations, [](const Citation& citation) {
        return without_empty_fields(
            Value::map({{"source", citation.source}, {"quote", citation.quote}, {"to", citation.to}}));
    });
    return without_empty_fields(
        Value::map({{"commit", entry.commit.id},
                    {"time", clock.text(entry.commit.time)},
                    {"date", clock.day_of(entry.commit.time).text()},
                    {"author", entry.commit.author},
                    {"action", record.action},
                    {"path", entry.paths.size() == 1 || !record.change.empty() ? entry.paths[0] : ""},
                    {"paths", entry.paths},
                    {"summary", record.summary},
                    {"evidence", evidence},
                    {"model", record.model},
                    {"run", record.run},
                    {"change", record.change},
                    {"reason", record.held_because},
                    {"branch", is_held(entry) ? std::string{review_branch_prefix} + record.change : ""},
                    {"undoes", record.undoes},
                    {"undone_by", entry.undone_by}}));
}

Value full_entry_record(const Entry& entry, const Past& past) {
    Value record = entry_record(entry, past.clock());
    std::string diff;
    for (const auto& [path, before, after] : past.changes_to_show(entry)) diff += unified_diff(path, before, after);
    record.set("diff", diff);
    return record;
}

Value word_records(const Entry& entry, const Past& past) {
    const auto part_record = [](const DiffLine::Part& part) {
        constexpr std::string_view kinds[] = {"same", "gone", "new"};
        return Value::map({{"kind", kinds[static_cast<std::size_t>(part.kind)]}, {"text", part.text}});
    };
    const auto line_record = [&](const DiffLine& line) {
        return Value::map({{"number", line.number == 0 ? Value{} : Value{line.number}},
                           {"parts", Value::list_of(line.parts, part_record)}});
    };
    return Value::list_of(past.changes_to_show(entry), [&](const FileRevision& file) {
        return Value::map(
            {{"path", file.path}, {"lines", Value::list_of(compare_words(file.before, file.after), line_record)}});
    });
}

Value origin_record(const Provenance& provenance, const Origin& origin, const Clock& clock) {
    const auto placed = [](const PlacedLine& line) {
        if (line.path.empty()) return Value{};
        return Value::map(
            {{"path", line.path}, {"line", line.line == 0 ? Value{} : Value{line.line}}, {"text", line.text}});
    };
    Value record = placed(provenance.line);
    const Value entry = origin.entry ? entry_record(*origin.entry, clock) : Value{};
    for (const char* key : {"commit", "date", "author", "action", "summary", "model", "run", "change"})
        record.set(key, entry[key]);
    Value source = placed(origin.source);
    if (!source.is_null()) source.set("changed", origin.source_has_changed);
    Value said = origin.message ? placed(origin.said) : Value{};
    if (const auto& message = origin.message)
        said.merge(Value::map({{"id", message->id},
                               {"speaker", message->speaker.label()},
                               {"time", message->time ? Value{clock.text(*message->time)} : Value{}},
                               {"verbatim", origin.is_verbatim}}));
    record.set("quote", text_or_null(origin.quote));
    record.set("source", source);
    record.set("message", said);
    if (origin.is_elsewhere) record.set("elsewhere", origin.said.path);
    return record;
}

Value decision_record(const Decision& decision) {
    const Record& record = decision.entry.record;
    return without_empty_fields(Value::map({{"status", decision.status},
                                            {"action", record.action},
                                            {"path", record.path},
                                            {"summary", record.summary},
                                            {"change", record.change},
                                            {"undoes", decision.status == "undone" ? decision.entry.commit.id : ""},
                                            {"commit", decision.commit}}));
}

}  // namespace reme
