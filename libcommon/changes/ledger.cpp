#include "changes/ledger.hpp"

#include <mutex>
#include "base/pattern.hpp"
#include "history/holds.hpp"
#include "statements/quotes.hpp"
#include "statements/statement.hpp"

namespace reme {
namespace {

// What a daily note was called if a sync has since given it a number.
std::string former_name(const std::string& source) {
    static const Pattern number{R"((?:-\d\d?)+\.md$)"};
    return number.replace(source, ".md");
}

}  // namespace

void Ledger::Facts::add(const Record& record, bool is_pending) {
    if (record.change.empty()) return;
    changes.insert(record.change);
    const bool was_made = !is_pending && record.is_change();
    for (const auto& citation : record.citations) {
        if (!citation.to.empty()) {
            proposed_moves.emplace(record.path, citation.to);
            if (was_made) moves.emplace(record.path, citation.to);
        } else if (citation.quote.empty()) {
            if (was_made) withdrawn.insert(citation.statements.begin(), citation.statements.end());
        } else {
            by_key.emplace(citation.source, entries.size());
            for (const auto& id : citation.statements) by_key.emplace(id, entries.size());
            entries.push_back({record.path, citation.source, comparable(citation.quote), citation.statements,
                               record.model == extractive_name, is_pending});
        }
    }
}

// A commit's id fixes all its past, so only what is newer than the last reading is read.
std::shared_ptr<const Ledger::Facts> Ledger::committed_facts(const Log& log) {
    static std::mutex mutex;
    static std::string tip;
    static std::shared_ptr<Facts> facts;
    const std::lock_guard lock{mutex};
    std::vector<Commit> fresh;
    auto commit = tip.empty() ? std::nullopt : log.find("HEAD");
    for (; commit && commit->id != tip && commit->merged.empty();
         commit = commit->parent.empty() ? std::nullopt : log.find(commit->parent))
        fresh.push_back(*commit);
    if (!commit || commit->id != tip) {
        fresh = log.commits();
        facts = std::make_shared<Facts>();
        tip.clear();
    } else if (!fresh.empty() && facts.use_count() > 1) {
        facts = std::make_shared<Facts>(*facts);
    }
    for (auto one = fresh.rbegin(); one != fresh.rend(); ++one) facts->add(parse_record(one->message), false);
    if (!fresh.empty()) tip = fresh.front().id;
    return facts;
}

Ledger::Ledger(const Workspace& workspace, const Clock& clock)
    : workspace_{&workspace}, stored_{std::make_shared<const Facts>()} {
    if (!Repository::exists_at(workspace.root)) return;
    const Repository repository{workspace.root, clock};
    const Log log{repository};
    stored_ = committed_facts(log);
    for (auto& hold : list_holds(log)) {
        if (!hold.has_branch) hold.record.action = reject_action;
        if (!stored_->changes.contains(hold.record.change)) held_.add(hold.record, hold.has_branch);
    }
}

bool Ledger::has_change(const std::string& id) const {
    return std::ranges::any_of(all_facts(), [&](const Facts* facts) { return facts->changes.contains(id); });
}

bool Ledger::has_move(const std::string& from, const std::string& to) const {
    return std::ranges::any_of(all_facts(), [&](const Facts* facts) {
        return facts->proposed_moves.contains({from, to});
    });
}

bool Ledger::was_withdrawn(const std::string& id) const {
    return stored_->withdrawn.contains(id) || assumed_.withdrawn.contains(id);
}

void Ledger::share_quotes(const Workspace& workspace) const {
    std::vector<Quote> quotes;
    for (const Facts* facts : {stored_.get(), &held_})
        for (const auto& entry : facts->entries)
            quotes.push_back({entry.source, entry.quote, entry.statements, heirs_of(entry.path)});
    save_quotes(workspace, quotes);
}

Strings Ledger::heirs_of(const std::string& path) const {
    Strings heirs{path};
    for (std::size_t i = 0; i < heirs.size(); ++i)
        for (const Facts* facts : all_facts())
            for (auto [move, end] = facts->moves.equal_range(heirs[i]); move != end; ++move)
                add_once(heirs, move->second);
    return heirs;
}

std::vector<const Ledger::Entry*> Ledger::entries_with(const std::string& key, const std::string& path) const {
    std::vector<const Entry*> found;
    for (const Facts* facts : all_facts())
        for (auto [place, end] = facts->by_key.equal_range(key); place != end; ++place)
            if (const Entry& entry = facts->entries[place->second];
                path.empty() || entry.path == path || has(heirs_of(entry.path), path))
                found.push_back(&entry);
    return found;
}

bool Ledger::is_from(const Entry& entry, const std::string& source) const {
    return entry.source == source ||
           (entry.source == former_name(source) &&
            !contains(comparable(workspace_->read_text(entry.source).value_or("")), entry.quote));
}

bool Ledger::has_quote(const std::string& path, const std::string& source, std::string_view quote,
                       Engines engines) const {
    auto entries = entries_with(source, path);
    if (const auto former = former_name(source); former != source)
        for (const Entry* entry : entries_with(former, path))
            if (is_from(*entry, source)) entries.push_back(entry);
    const auto wanted = comparable(one_line(quote));
    return std::any_of(entries.begin(), entries.end(), [&](const Entry* entry) {
        return entry->quote == wanted && (engines == Engines::any || !entry->extractive);
    });
}

bool Ledger::has_statement(const std::string& id, const std::string& path, const std::string& source) const {
    const auto entries = entries_with(id, path);
    return std::any_of(entries.begin(), entries.end(),
                       [&](const Entry* entry) { return source.empty() || is_from(*entry, source); });
}

bool Ledger::is_extractive(const std::string& id, const std::string& path) const {
    const auto entries = entries_with(id, path);
    return !entries.empty() &&
           std::all_of(entries.begin(), entries.end(), [](const Entry* entry) { return entry->extractive; });
}

std::vector<const Ledger::Entry*> Ledger::settled_from(const std::string& source) const {
    std::vector<const Entry*> found;
    for (const Facts* facts : {stored_.get(), &held_})
        for (auto [place, end] = facts->by_key.equal_range(source); place != end; ++place)
            if (const Entry& entry = facts->entries[place->second]; !entry.is_pending) found.push_back(&entry);
    return found;
}

}  // namespace reme
