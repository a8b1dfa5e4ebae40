#include "base/path.hpp"
#include "dream/by_model.hpp"

#include "dream/check.hpp"
#include "dream/editing.hpp"
#include "dream/fields.hpp"
#include "dream/placement.hpp"
#include "dream/prompts.hpp"
#include "language/redaction.hpp"
#include "search/search.hpp"

namespace reme {
namespace {

constexpr std::size_t notes_in_full = 4;
constexpr std::size_t notes_by_name = 16;

// The note of the unit's own name first, then what a search finds, then what this run has made or will.
Strings recall(const Unit& unit, const std::string& own_path, Draft& draft) {
    SearchRequest request{.query = unit.name + "\n" + unit.summary,
                          .limit = 2 * notes_by_name,
                          .filter = {.digest_only = true},
                          .one_for_each_note = true,
                          .max_links = 0,
                          .freshness = draft.setting().dry_run ? Freshness::in_memory : Freshness::refresh,
                          .areas = {Area::notes}};
    for (const auto& evidence : unit.evidence) request.query += "\n" + evidence.quote;
    Strings paths{own_path};
    for (const auto& hit : search(draft.workspace(), request, {}).hits)
        if (paths.size() < notes_by_name && bucket_of(draft.workspace(), hit.path)) add_once(paths, hit.path);
    for (const auto& path : draft.planned) add_once(paths, path);
    std::erase_if(paths, [&](const std::string& path) {
        return draft.find(path) && !is_open_to(*draft.find(path), unit.project);
    });
    return paths;
}

Value note_in_full(const std::string& path, const DigestNote& note, const Workspace& workspace) {
    const Value statements = Value::list_of(note.statements(), [&](const DigestNote::Statement& statement) {
        const auto day = day_of_statement(note, statement.id, workspace);
        return without_empty_fields(Value::map({{"section", statement.section},
                                                {"text", redact(without_marker(statement.text))},
                                                {"as_of", day ? day->text() : ""}}));
    });
    return Value::map({{"path", path},
                       {"name", name_of(note, path)},
                       {"description", redact(note.frontmatter().text("description"))},
                       {"statements", statements}});
}

Value input_for(const Unit& unit, const std::string& hint, std::size_t room, Draft& draft) {
    const auto own_path = path_for(unit, draft);
    Value full = Value::list();
    Value named = Value::list();
    for (const auto& path : recall(unit, own_path, draft)) {
        const auto note = draft.find(path);
        const std::size_t bytes = note ? note->current_text().size() : 0;
        if (note && (path == own_path || (full.items().size() < notes_in_full && bytes <= room))) {
            room -= std::min(room, bytes);
            full.push(note_in_full(path, *note, draft.workspace()));
        } else if (path != own_path) {
            named.push(without_empty_fields(Value::map(
                {{"path", path}, {"name", note ? name_of(*note, path) : replace_all(file_stem(path), "-", " ")}})));
        }
    }
    const Value evidence = Value::list_of(unit.evidence, [&](const Evidence& item) {
        const CitableSource& source = draft.source(item.source);
        const auto match = source.quotes.find(item.quote);
        const auto block =
            std::find_if(source.note.blocks.begin(), source.note.blocks.end(),
                         [&](const SourceBlock& candidate) { return contains(candidate.text, item.quote); });
        const auto speaker = block != source.note.blocks.end()   ? block->speaker.label()
                             : match && match->only_by_assistant ? "assistant"
                                                                 : "user";
        return Value::map({{"source", item.source},
                           {"date", source.note.day ? source.note.day->text() : ""},
                           {"speaker", source.note.from_document ? "document" : speaker},
                           {"text", redact(item.quote)}});
    });
    return Value::map({{"unit", Value::map({{"name", unit.name}, {"summary", unit.summary}, {"path", own_path}})},
                       {"hint", hint},
                       {"evidence", evidence},
                       {"notes", full},
                       {"other_notes", named}});
}

}  // namespace

Change integrate_by_model(const Unit& unit, const std::string& hint, Model& model, Draft& draft) {
    Change change;
    CheckedChange checked;
    const auto accept = [&](const Value& reply) {
        change = parse_change(reply);
        // A quote that has had its say in this note is not heard again in other words.
        const auto repeated = std::erase_if(change.edits, [&](const Edit& edit) {
            return draft.ledger().has_quote(change.path, edit.source, edit.quote);
        });
        if (repeated > 0 && change.edits.empty()) change = skip_change("already proposed from this source", {});
        if (change.action == Action::skip) change = skip_change(change.summary, {});
        if (change.action == Action::create && !change.tags) change.tags.emplace();
        change.project = unit.project;
        change.model = model.name();
        change.blocks = unit.blocks;
        checked = check_change(change, draft);
    };
    model.ask({"integrate", embedded::integrate_txt, embedded::integrate_json},
              input_for(unit, hint, model.input_bytes(), draft), accept);
    assume(change, checked, draft);
    return change;
}

}  // namespace reme
