#include "dialog/dialog.hpp"

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/path.hpp"
#include "workspace/names.hpp"
#include "workspace/state.hpp"

namespace reme {
namespace {

std::optional<Message> message_in(std::string_view line, const Clock& clock) {
    const auto record = try_parse_json(line);
    auto message = record ? from_stored_record(*record, &clock) : std::nullopt;
    return message && !message->text.empty() ? std::move(message) : std::nullopt;
}

}  // namespace

std::string dialog_path(const Workspace& workspace, const std::string& session) {
    require_file_name(session, "the session id");
    return fmt::format("{}/{}.jsonl", workspace.dialog_folder(), session);
}

std::string secrets_file(const Workspace& workspace, const std::string& session) {
    return State{workspace}.local_file("secrets/" + hash_id({session}));
}

Strings list_sessions(const Workspace& workspace) {
    Strings sessions;
    for (const auto& name : list_folder(workspace.file(workspace.dialog_folder())))
        if (name.ends_with(".jsonl") && !name.starts_with('.') && !is_conflict_copy(name))
            sessions.emplace_back(file_stem(name));
    return sessions;
}

Dialog read_dialog(const Workspace& workspace, const std::string& session, const Clock& clock) {
    auto bytes = read_file_if_any(workspace.file(dialog_path(workspace, session))).value_or("");
    Dialog dialog{{}, bytes.size()};
    const auto text = decode_text(std::move(bytes));
    for (const auto line : split_lines(text))
        if (auto message = message_in(line, clock)) dialog.messages.push_back(std::move(*message));
    return dialog;
}

std::vector<DialogLine> read_dialog_lines(const Workspace& workspace, const std::string& path, const Clock& clock) {
    const auto text = workspace.read_text(path).value_or("");
    std::vector<DialogLine> lines;
    for (const auto line : split_lines(text)) lines.push_back({std::string{line}, message_in(line, clock)});
    return lines;
}

}  // namespace reme
