#include "judge/model/model_judge.hpp"

#include "changes/fields.hpp"
#include "grammar/phrases.hpp"
#include "judge/prompts.hpp"
#include "secrets/redaction.hpp"
#include "workspace/project.hpp"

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
                                                    {"date", lines[first].pending->day.text()},
                                                    {"project", project_name(note.project)},
                                                    {"asked_to_remember", note.remembered ? Value{true} : Value{}},
                                                    {"earlier_lines", earlier},
                                                    {"lines", numbered}})));
    }
    return notes;
}

// A subject gets a unit for each day, so that what is said later can correct it, and for each project.
void add_units(const Value& reply, const std::vector<Line>& lines, std::vector<Unit>& units) {
    for (const auto& record : reply["units"].items()) {
        Unit wanted{one_line(redact(record["name"].text())), choice_field<Bucket>(record, "bucket", bucket_names),
                    redact(record["summary"].text())};
        if (wanted.name.empty() || record["lines"].items().empty())
            throw Error{"each unit needs a name and at least one line"};
        for (const auto& id : record["lines"].items()) {
            const auto number = static_cast<std::size_t>(id.integer().value_or(0));
            if (number < 1 || number > lines.size()) throw Error{"there is no line with the id {}", id.text()};
            const Line& line = lines[number - 1];
            const Source& note = line.pending->note;
            wanted.day = line.pending->day;
            wanted.project = record["everywhere"].boolean().value_or(false) ? "" : note.project;
            auto unit = std::find_if(units.begin(), units.end(), [&](const Unit& other) {
                return other.bucket == wanted.bucket && other.day == wanted.day && other.project == wanted.project &&
                       subject_key(other.name) == subject_key(wanted.name);
            });
            if (unit == units.end()) unit = units.insert(unit, wanted);
            add_once(unit->evidence, {note.path, std::string{line.text}});
            add_once(unit->blocks, line.source_block().id);
        }
    }
}

}  // namespace

// In as few calls as the model's context allows.
std::vector<Unit> ModelJudge::extract(const std::vector<PendingNote>& notes, const std::string& hint,
                                      Draft& /*draft*/) {
    std::size_t bytes = 0;
    for (const auto& pending : notes) bytes += pending.new_bytes();
    std::vector<Unit> units;
    model_.fit(bytes, [&](std::size_t piece_bytes) {
        units.clear();
        for (const auto& lines : split_into_calls(notes, piece_bytes)) {
            const auto& project = lines.front().pending->note.project;
            const bool one_project = std::all_of(
                lines.begin(), lines.end(), [&](const Line& line) { return line.pending->note.project == project; });
            const Value input = Value::map({{"date", lines.back().pending->day.text()},
                                            {"project", one_project ? project_name(project) : ""},
                                            {"hint", hint},
                                            {"notes", notes_for(lines)}});
            model_.ask({"extract", embedded::extract_txt, embedded::extract_json, Purpose::dream}, input,
                       [&](const Value& reply) {
                           auto more = units;
                           add_units(reply, lines, more);
                           units = std::move(more);
                       });
        }
    });
    return units;
}

}  // namespace reme
