#include "forget/dialog_edit.hpp"

#include "base/files.hpp"
#include "base/path.hpp"
#include "dialog/queue.hpp"
#include "text/wording.hpp"

namespace reme {
namespace {

// Another program's records also hold tool traffic and reasoning.
bool holds_words(const Value& value, const WordRun& words) {
    static const Strings bookkeeping{"role", "type", "id", "created_at", "reme_day", "reme_deed"};
    for (std::size_t i = 0; i < value.items().size(); ++i)
        if ((value.is_list() || !has(bookkeeping, value.keys()[i])) && holds_words(value.items()[i], words))
            return true;
    return value.is_string() && value.text() != "user" && value.text() != "assistant" && words.occurs_in(value.text());
}

}  // namespace

DialogEdit edit_dialog(const Workspace& workspace, const std::string& session, const WordRun& words,
                       const Clock& clock) {
    DialogEdit edit{session, words.empty()};
    std::size_t number = 0;
    for (const auto& [line, message] : read_dialog_lines(workspace, dialog_path(workspace, session), clock)) {
        ++number;
        const auto record = try_parse_json(line);
        if (!words.empty() && !(record ? holds_words(*record, words) : words.occurs_in(line))) {
            edit.text.append(line).push_back('\n');
            continue;
        }
        DialogEdit::Loss& loss =
            edit.losses.emplace_back(DialogEdit::Loss{number, message ? message->text : line, message});
        if (words.empty() || !message || !message->time || words.occurs_in(message->speaker.name)) continue;
        Message rest = *message;
        const auto holds = [&](std::string_view text) { return words.occurs_in(text); };
        rest.text = without_sentences(message->text, holds);
        if (rest.text.empty()) continue;
        if (words.occurs_in(rest.project)) rest.project.clear();
        if (words.occurs_in(rest.branch)) rest.branch.clear();
        edit.text.append(to_json(to_stored_record(rest, clock))).push_back('\n');
        loss.new_key = rest.key();
        loss.text = sentences_with(message->text, holds);
    }
    return edit;
}

std::map<Date, std::string> written_through_after(const DialogEdit& edit, const Workspace& workspace,
                                                  const Clock& clock) {
    std::map<std::string, std::string> new_keys;
    for (const auto& loss : edit.losses)
        if (loss.message) new_keys[loss.message->key()] = loss.new_key;
    std::map<Date, std::string> last;
    for (const auto& day : Queue{workspace, edit.session}.read_days(clock)) {
        for (std::size_t i = 0; i < day.written; ++i) {
            auto key = day.messages[i].key();
            if (new_keys.contains(key)) key = new_keys[key];
            if (!key.empty()) last[day.day] = key;
        }
    }
    return last;
}

void save_dialog(const DialogEdit& edit, const std::map<Date, std::string>& written_through,
                 const Workspace& workspace) {
    Strings lost;
    for (const auto& loss : edit.losses)
        if (loss.message) lost.push_back(loss.message->key());
    const auto file = workspace.file(dialog_path(workspace, edit.session));
    remove_temporary_files(parent_of(file));
    if (!edit.is_whole) write_file(file, edit.text);
    Queue{workspace, edit.session}.rewind(written_through, lost);
    if (!edit.is_whole) return;
    remove_file(secrets_file(workspace, edit.session));
    remove_file(file);
}

}  // namespace reme
