#include "sync/outgoing.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "dialog/forgotten.hpp"
#include "history/holds.hpp"
#include "history/shared.hpp"
#include "secrets/redaction.hpp"

namespace reme {
namespace {

void add_texts(const Value& value, std::string& texts) {
    if (value.is_string()) texts.append(value.text()).append("\n\n");
    for (const auto& item : value.items()) add_texts(item, texts);
}

struct Leak {
    std::string commit;
    std::string path;  // empty for its message
    Strings secrets;
};

CommitRange outgoing(const Workspace& workspace, const Log& log, const Strings& theirs, bool with_holds) {
    CommitRange range{{log.head()}, theirs};
    for (const auto& hold : with_holds ? pending_holds(log, workspace) : std::vector<Hold>{})
        range.tips.push_back(hold.tip);
    return range;
}

// One that the remote has in the same file is no news to it.
std::vector<Leak> leaks_in(const CommitRange& range, const Repository& repository, const Workspace& workspace) {
    const Log log{repository};
    const Forgotten forgotten{workspace};
    std::vector<Leak> leaks;
    for_each_version(repository, range, [&](const StoredFile& file, const std::string& commit) {
        if (forgotten.has_commit(commit))
            throw Error{"commit {} holds text that was forgotten, so nothing was sent; {}", commit.substr(0, 7),
                        why_not_rewritable(repository).value_or("forget it again with --purge-history")};
        Strings secrets = secrets_in_file(file.path, file.bytes);
        for (const auto& known : secrets.empty() || file.path.empty() ? Strings{} : range.known)
            std::erase_if(secrets, [text = log.read(known, file.path).value_or("")](const auto& secret) {
                return contains(text, secret);
            });
        if (!secrets.empty()) leaks.push_back({commit, file.path, std::move(secrets)});
    });
    return leaks;
}

bool is_own_place(const Workspace& workspace, const std::string& path) {
    const Folders& folders = workspace.folders;
    const Strings own{folders.daily, folders.digest, folders.session, folders.resource, std::string{study_folder}};
    return path.empty() || std::ranges::any_of(own, [&](const auto& folder) { return is_under(path, folder); });
}

RewriteRules rules_against(const std::vector<Leak>& leaks) {
    const auto clean = [&](const std::string& path, std::string text) {
        for (const auto& leak : leaks) {
            for (const auto& secret : leak.path == path ? leak.secrets : Strings{}) {
                const auto quoted = to_json(secret);
                text = replace_all(text, path.ends_with(".jsonl") ? quoted.substr(1, quoted.size() - 2) : secret,
                                   redacted_mark);
            }
        }
        return text;
    };
    const auto clean_file = [clean](StoredFile file) {
        const auto text = decode_text(file.bytes);
        if (const auto rest = clean(file.path, text); rest != text) file.bytes = encode_like(rest, file.bytes);
        return std::optional{std::move(file)};
    };
    return {clean_file, [clean](const std::string& message) { return clean({}, message); }, "Take out a secret\n"};
}

}  // namespace

Strings secrets_in_file(const std::string& path, const std::string& bytes) {
    const auto text = is_under(path, ".state") || bytes.starts_with("%PDF") ? "" : decode_text(bytes);
    if (contains(text, {"\0", 1})) return {};
    if (!path.ends_with(".jsonl")) return secrets_in(text);
    Strings secrets;
    for (const auto line : split_lines(text)) {
        std::string texts;
        add_texts(try_parse_json(line).value_or(line), texts);
        for (const auto& secret : secrets_in(texts)) add_once(secrets, secret);
    }
    return secrets;
}

void clear_for_sending(const Workspace& workspace, History& history, const Strings& theirs, bool with_holds) {
    const Repository& repository = *history.repository();
    const Log log{repository};
    if (log.head().empty()) return;
    auto leaks = leaks_in(outgoing(workspace, log, theirs, with_holds), repository, workspace);
    if (leaks.empty()) return;
    auto hindrance = why_not_rewritable(repository);
    const auto foreign =
        std::ranges::find_if(leaks, [&](const Leak& leak) { return !is_own_place(workspace, leak.path); });
    if (foreign != leaks.end()) {
        leaks.erase(leaks.begin(), foreign);
        hindrance = "that file is not ReMe's to edit; take it out of the history with git";
    } else if (!hindrance) {
        history.replace(rewrite_commits(repository, rules_against(leaks), shared_tips(repository, workspace)));
        leaks = leaks_in(outgoing(workspace, log, theirs, with_holds), repository, workspace);
    }
    if (!leaks.empty())
        throw Error{"{} in commit {} seems to hold a secret, so nothing was sent; {}",
                    leaks[0].path.empty() ? "the message" : leaks[0].path, leaks[0].commit.substr(0, 7),
                    hindrance.value_or("another remote has it; erase it with reme-memory forget --purge-history")};
}

}  // namespace reme
