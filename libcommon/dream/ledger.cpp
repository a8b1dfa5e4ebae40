#include "dream/ledger.hpp"

#include "base/hash.hpp"
#include "dream/statement.hpp"
#include "history/repository.hpp"

namespace reme {
namespace {

constexpr std::size_t max_summary_bytes = 72;

}  // namespace

std::string commit_message(const Change& change, const std::vector<Citation>& citations, const std::string& run,
                           const std::string& held_because) {
    auto message = fmt::format("{} {}: {}\n\n", action_name(change.action), change.path,
                               shorten(change.summary, max_summary_bytes));
    const auto trailer = [&](std::string_view key, std::string_view value) {
        if (!value.empty()) message += fmt::format("Reme-{}: {}\n", key, one_line(value));
    };
    trailer("Action", action_name(change.action));
    for (const auto& citation : citations) {
        trailer("Source", citation.source);
        trailer("Quote", citation.quote);
        trailer("Statement", join(citation.statements, " "));
    }
    trailer("Held", held_because);
    trailer("Model", change.model.empty() ? "none" : change.model);
    trailer("Run", run);
    trailer("Change", change.id());
    return message;
}

Ledger::Ledger(const Workspace& workspace, const Clock& clock) {
    if (Repository::exists_at(workspace.root))
        Repository{workspace.root, clock}.for_each_message([&](std::string_view message) { note_commit(message); });
}

void Ledger::note_commit(std::string_view message) {
    const auto space = message.find(' ');
    const auto path = message.substr(space + 1, message.find(": ") - space - 1);
    std::string_view source;
    for (const auto line : split_lines(message)) {
        const auto value = line.substr(line.find(' ') + 1);
        if (line.starts_with("Reme-Source: ")) source = value;
        if (line.starts_with("Reme-Quote: ")) add("quote", comparable(value), path, source);
        if (line.starts_with("Reme-Change: ")) add("change", value, {}, {});
        if (!line.starts_with("Reme-Statement: ")) continue;
        for (const auto id : split(value, ' ')) {
            add("statement", id, path, source);
            add("statement", id, path, {});
            add("statement", id, {}, source);
        }
    }
}

bool Ledger::has_quote(const std::string& path, const std::string& source, std::string_view quote) const {
    return has("quote", comparable(one_line(quote)), path, source);
}

bool Ledger::has(std::string_view kind, std::string_view what, std::string_view path, std::string_view source) const {
    return keys_.contains(hash_id({kind, what, path, source}));
}

void Ledger::add(std::string_view kind, std::string_view what, std::string_view path, std::string_view source) {
    keys_.insert(hash_id({kind, what, path, source}));
}

}  // namespace reme
