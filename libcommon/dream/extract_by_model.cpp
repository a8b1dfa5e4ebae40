#include "dream/by_model.hpp"

#include "dream/fields.hpp"
#include "dream/prompts.hpp"
#include "language/phrases.hpp"
#include "language/redaction.hpp"

namespace reme {
namespace {

constexpr std::size_t context_blocks = 6;  // already dreamt, shown before the new ones of their note
constexpr std::size_t context_bytes = 300;

// A new block, or a piece of a very long one.
struct Line {
    const PendingNote* pending;
    std::size_t block;
    std::string_view text;

    const SourceBlock& source_block() const { return pending->note.blocks[block]; }
};

std::vector<std::vector<Line>> split_into_calls(const std::vector<PendingNote>& notes, std::size_t limit) {
    std::vector<std::vector<Line>> calls;
    std::size_t bytes = 0;
    for (const auto& pending : notes) {
        for (std::size_t block = 0; block < pending.is_new.size(); ++block) {
            if (!pending.is_new[block]) continue;
            for (const auto piece : split_by_size(pending.note.blocks[block].text, limit)) {
                if (calls.empty() || (bytes += piece.size()) > limit) {
                    calls.emplace_back();
                    bytes = piece.size();
                }
                calls.back().push_back({&pending, block, piece});
            }
        }
    }
    return calls;
}

Value notes_for(const std::vector<Line>& lines) {
    Value notes = Value::list();
    for (std::size_t first = 0, end = 0; first < lines.size(); first = end) {
        const Source& note = lines[first].pending->note;
        Strings earlier;
        for (std::size_t i = lines[first].block - std::min(lines[first].block, context_blocks); i < lines[first].block;
             ++i)
            earlier.push_back(note.blocks[i].speaker.label() + ": " + shorten(note.blocks[i].text, context_bytes));
        Value numbered = Value::list();
        for (; end < lines.size() && lines[end].pending == lines[first].pending; ++end)
            numbered.push(without_empty_fields(
                Value::map({{"id", end + 1},
                            {"speaker", note.from_document ? "document" : lines[end].source_block().speaker.label()},
                            {"under", lines[end].source_block().heading},
                            {"text", lines[end].text}})));
        notes.push(without_empty_fields(Value::map({{"name", note.name},
                                                    {"asked_to_remember", note.remembered ? Value{true} : Value{}},
                                                    {"earlier_lines", earlier},
                                                    {"lines", numbered}})));
    }
    return notes;
}

std::vector<Unit> units_in(const Value& reply, const std::vector<Line>& lines) {
    std::vector<Unit> units;
    for (const auto& record : reply["units"].items()) {
        Unit unit{one_line(redact(record["name"].text())), choice_field<Bucket>(record, "bucket", bucket_names),
                  redact(record["summary"].text())};
        if (!record["everywhere"].boolean().value_or(false)) unit.project = lines.front().pending->note.project;
        for (const auto& id : record["lines"].items()) {
            const auto number = static_cast<std::size_t>(id.integer().value_or(0));
            if (number < 1 || number > lines.size()) throw Error{"there is no line with the id {}", id.text()};
            const Line& line = lines[number - 1];
            unit.evidence.push_back({line.pending->note.path, std::string{line.text}});
            add_once(unit.blocks, line.source_block().id);
        }
        if (unit.name.empty() || unit.evidence.empty()) throw Error{"each unit needs a name and at least one line"};
        units.push_back(std::move(unit));
    }
    return units;
}

}  // namespace

std::vector<Unit> extract_by_model(const std::vector<PendingNote>& notes, const std::string& hint, Model& model,
                                   Draft& draft) {
    std::vector<Unit> units;
    for (const auto& lines : split_into_calls(notes, model.input_bytes())) {
        const Source& first = lines.front().pending->note;
        const Value input = Value::map({{"date", first.day.value_or(draft.setting().clock.today()).text()},
                                        {"project", first.project},
                                        {"hint", hint},
                                        {"notes", notes_for(lines)}});
        std::vector<Unit> found;
        model.ask({"extract", embedded::extract_txt, embedded::extract_json}, input,
                  [&](const Value& reply) { found = units_in(reply, lines); });
        for (auto& unit : found) {
            const auto same = std::find_if(units.begin(), units.end(), [&](const Unit& other) {
                return other.bucket == unit.bucket && subject_key(other.name) == subject_key(unit.name);
            });
            if (same == units.end()) {
                units.push_back(std::move(unit));
                continue;
            }
            same->evidence.insert(same->evidence.end(), unit.evidence.begin(), unit.evidence.end());
            for (const auto& block : unit.blocks) add_once(same->blocks, block);
        }
    }
    return units;
}

}  // namespace reme
