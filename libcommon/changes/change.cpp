#include "changes/change.hpp"

#include <array>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "changes/fields.hpp"
#include "secrets/redaction.hpp"

namespace reme {
namespace {

constexpr std::array<std::string_view, 8> action_names{"CREATE",  "CORROBORATE", "REFINE", "CORRECT",
                                                       "RETRACT", "MOVE",        "REDO",   "SKIP"};
constexpr std::array<std::string_view, 5> op_names{"add", "confirm", "replace", "remove", "move"};

std::string_view op_name(Edit::Op op) { return op_names[static_cast<std::size_t>(op)]; }

Edit parse_edit(const Value& record) {
    if (!record.is_map()) throw Error{"an edit is a JSON object"};
    return {choice_field<Edit::Op>(record, "op", op_names),
            redact(text_field(record, "section")),
            text_field(record, "old"),
            redact(text_field(record, "text")),
            text_field(record, "source"),
            redact(text_field(record, "quote")),
            text_field(record, "to"),
            kind_field(record)};
}

Value edit_record(const Edit& edit) {
    return without_empty_fields(Value::map({{"op", op_name(edit.op)},
                                            {"section", edit.section},
                                            {"old", edit.old},
                                            {"text", edit.text},
                                            {"source", edit.source},
                                            {"quote", edit.quote},
                                            {"to", edit.to},
                                            {"kind", name_in(kind_names, edit.kind)}}));
}

}  // namespace

std::string_view action_name(Action action) { return action_names[static_cast<std::size_t>(action)]; }

std::string Change::id() const {
    auto id = hash_id({action_name(action), path});
    for (const auto& edit : edits)
        id = hash_id({id, op_name(edit.op), edit.old, edit.text + edit.to, edit.source, edit.quote});
    return id.substr(0, 12);
}

Change skip_change(std::string reason, Strings blocks) {
    return {.summary = std::move(reason), .blocks = std::move(blocks)};
}

Change parse_change(const Value& record) {
    if (!record.is_map()) throw Error{"a change is a JSON object with an action"};
    Change change{.action = choice_field<Action>(record, "action", action_names),
                  .path = text_field(record, "path"),
                  .name = one_line(redact(text_field(record, "name"))),
                  .description = one_line(redact(text_field(record, "description"))),
                  .project = one_line(text_field(record, "project")),
                  .model = one_line(text_field(record, "model")),
                  .blocks = record["blocks"].texts(),
                  .doubt = one_line(redact(text_field(record, "hold")))};
    change.summary = one_line(redact(text_field(record, record["reason"].text().empty() ? "summary" : "reason")));
    if (!record["tags"].is_null()) change.tags = record["tags"].texts();
    if (change.tags) std::erase_if(*change.tags, [](const std::string& tag) { return redact(tag) != tag; });
    for (const auto& edit : list_field(record, "edits")) change.edits.push_back(parse_edit(edit));
    return change;
}

std::vector<Change> parse_changes(const std::vector<JsonRecord>& records) { return parse_each(records, parse_change); }

Record record_of(const Change& change, const std::vector<Citation>& citations, const std::string& run,
                 const std::string& held_because) {
    return {std::string{action_name(change.action)},      change.path, change.summary, citations, held_because,
            change.model.empty() ? "none" : change.model, run,         change.id()};
}

Value change_record(const Change& change) {
    Value record =
        without_empty_fields(Value::map({{"action", action_name(change.action)},
                                         {"path", change.path},
                                         {"name", change.name},
                                         {"description", change.description},
                                         {"project", change.project},
                                         {"edits", Value::list_of(change.edits, edit_record)},
                                         {change.action == Action::skip ? "reason" : "summary", change.summary},
                                         {"model", change.model},
                                         {"hold", change.doubt},
                                         {"blocks", change.blocks}}));
    if (change.tags) record.set("tags", *change.tags);
    return record;
}

}  // namespace reme
