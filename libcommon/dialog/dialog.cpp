#include "dialog/dialog.hpp"

#include <map>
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

std::vector<Message> messages_with_ids(const Workspace& workspace, const std::string& session,
                                       const std::set<std::string>& ids, const Clock& clock) {
    const auto text = decode_text(read_file_if_any(workspace.file(dialog_path(workspace, session))).value_or(""));
    std::set<std::size_t> starts;
    for (const auto& id : ids)
        for (auto at = find_long(text, id); at != std::string::npos; at = find_long(text, id, at + id.size()))
            starts.insert(text.rfind('\n', at) + 1);
    std::vector<Message> messages;
    for (const std::size_t start : starts)
        if (auto message = message_in(std::string_view{text}.substr(start, text.find('\n', start) - start), clock))
            messages.push_back(std::move(*message));
    return messages;
}

bool is_host_session(std::string_view session) {
    return session.starts_with("claude-code-") || session.starts_with("codex-");
}

std::optional<Message> last_message(const Workspace& workspace, const std::string& session, const Clock& clock) {
    const auto name = workspace.file(dialog_path(workspace, session));
    if (file_size(name) == 0) return std::nullopt;
    const MappedFile file{name};
    for (auto rest = trim(file.bytes()); !rest.empty();) {
        const std::size_t start = rest.rfind('\n') + 1;
        const auto record = try_parse_json(rest.substr(start));
        if (auto message = record ? from_stored_record(*record, &clock) : std::nullopt) return message;
        rest = trim(rest.substr(0, start));
    }
    return std::nullopt;
}

// No message is later than its file, so the older files need not be opened.
Strings latest_sessions(const Workspace& workspace, std::size_t limit, const Clock& clock,
                        const std::function<bool(const Message&)>& accepts) {
    constexpr std::size_t max_opened = 2000;
    const auto folder = workspace.file(workspace.dialog_folder());
    std::multimap<std::int64_t, std::string, std::greater<>> by_change;
    for (const auto& session : list_sessions(workspace))
        if (is_host_session(session))
            by_change.emplace(file_times(fmt::format("{}/{}.jsonl", folder, session)).modified, session);
    decltype(by_change) by_time;
    std::size_t opened = 0;
    for (const auto& [changed, session] : by_change) {
        if (++opened > max_opened || (by_time.size() == limit && changed / 1'000'000'000 < by_time.rbegin()->first))
            break;
        if (const auto last = last_message(workspace, session, clock); last && last->time && accepts(*last))
            by_time.emplace(last->time->seconds, session);
        if (by_time.size() > limit) by_time.erase(std::prev(by_time.end()));
    }
    Strings sessions;
    for (const auto& [time, session] : by_time) sessions.push_back(session);
    return sessions;
}

std::vector<DialogLine> read_dialog_lines(const Workspace& workspace, const std::string& path, const Clock& clock) {
    const auto text = workspace.read_text(path).value_or("");
    std::vector<DialogLine> lines;
    for (const auto line : split_lines(text)) lines.push_back({std::string{line}, message_in(line, clock)});
    return lines;
}

}  // namespace reme
