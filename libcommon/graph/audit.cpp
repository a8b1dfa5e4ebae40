#include "graph/audit.hpp"

#include <map>
#include <set>
#include <tuple>

#include "base/files.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"
#include "base/spelling.hpp"
#include "graph/attachments.hpp"
#include "index/walk.hpp"
#include "statements/digest_note.hpp"
#include "statements/statement.hpp"
#include "workspace/markdown_link.hpp"
#include "workspace/names.hpp"
#include "workspace/state.hpp"

namespace reme {
namespace {

class Auditor {
public:
    Auditor(const Workspace& workspace, const Snapshot& snapshot)
        : workspace_{workspace}, snapshot_{snapshot}, links_{snapshot, workspace.links} {
        for (const NoteId id : snapshot.all_notes()) notes_.push_back(snapshot.details(id));
        std::sort(notes_.begin(), notes_.end(), [](const auto& a, const auto& b) { return a.path < b.path; });
        for (const auto& note : notes_)
            for (const auto name : {file_stem(note.path), std::string_view{note.name}})
                add_once(by_name_[slug_of(name)], note.path);
    }

    std::vector<Finding> run() && {
        for (const auto& note : notes_) check_links(note);
        for (const auto& finding : std::vector{findings_})
            if (is_under(finding.path, workspace_.folders.digest)) check_sources(finding.path);
        for (const auto& note : notes_) {
            const NoteKind kind = snapshot_.row(*snapshot_.find(note.path)).kind;
            if (!note.problem.empty())
                findings_.push_back(
                    {kind == NoteKind::skipped ? Finding::Kind::skipped : Finding::Kind::bad_frontmatter,
                     note.path,
                     0,
                     {},
                     {},
                     note.problem});
            if (kind != NoteKind::daily && kind != NoteKind::skipped && notes_.size() > 1 &&
                !connected_.contains(note.path) && !is_under(note.path, study_folder))
                findings_.push_back({Finding::Kind::orphan,
                                     note.path,
                                     0,
                                     {},
                                     {},
                                     note.path + ": orphan: no link leads to it or from it"});
        }
        find_symbolic_links();
        std::stable_sort(findings_.begin(), findings_.end(), [](const auto& a, const auto& b) {
            return std::tie(a.path, a.line) < std::tie(b.path, b.line);
        });
        return std::move(findings_);
    }

private:
    // They are not followed, since one may lead anywhere.
    void find_symbolic_links() {
        const Scope scope{workspace_, Area::notes};
        for (const auto& path : symbolic_links_in(workspace_, scope))
            if (is_folder(workspace_.root + "/" + path) ? scope.has_folder(path) : scope.has_file(path))
                findings_.push_back({.kind = Finding::Kind::skipped,
                                     .path = path,
                                     .message = path + ": skipped, as it is a symbolic link; move what it leads to "
                                                       "here, or name it in .remeignore"});
    }

    // A sync brings daily notes without the dialogs and documents that they came from.
    bool may_be_on_another_machine(const NoteDetails& note, const std::string& target) const {
        return has_synced_ && is_under(note.path, workspace_.folders.daily) &&
               (is_under(target, workspace_.dialog_folder()) || is_under(target, workspace_.folders.resource));
    }

    // The note of that name elsewhere, else one whose name is a few letters off.
    std::string likely_target(const std::string& target) {
        const auto name = slug_of(is_markdown(target) ? file_stem(target) : file_name(target));
        auto [place, is_new] = candidates_.try_emplace(name);
        if (is_new) {
            std::size_t least = std::min<std::size_t>(name.size() / 3, 2) + 1;
            for (auto other = by_name_.lower_bound(name.substr(0, 1));
                 other != by_name_.end() && other->first[0] == name[0]; ++other) {
                if (other->first.size() + 2 < name.size() || other->first.size() > name.size() + 2) continue;
                if (const auto distance = edit_distance(name, other->first); distance < least)
                    std::tie(least, place->second) = std::pair{distance, other->second};
            }
        }
        const auto nearer = [&](const std::string& a, const std::string& b) {
            return edit_distance(a, target) < edit_distance(b, target);
        };
        const Strings& paths = place->second;
        return paths.empty() ? "" : *std::min_element(paths.begin(), paths.end(), nearer);
    }

    // By target, the line of the first link to it.
    std::map<std::string, std::size_t> link_lines(const std::string& path) const {
        const auto text = workspace_.read_text(path).value_or("");
        const auto lines = split_lines(text);
        std::map<std::string, std::size_t> first;
        for (std::size_t i = 0; i < lines.size(); ++i) {
            for (const auto& link : find_wikilinks(lines[i])) first.try_emplace(std::string{link.target}, i + 1);
            for (const auto& found : find_markdown_links(lines[i])) first.try_emplace(found.link.target, i + 1);
        }
        return first;
    }

    void check_links(const NoteDetails& note) {
        std::set<std::string> reported;
        std::map<std::string, std::size_t> lines;
        for (const auto& link : note.links) {
            if (const auto id = links_.resolve(link, note.path)) {
                if (snapshot_.path(*id) != note.path) connected_.insert({note.path, std::string{snapshot_.path(*id)}});
            } else if (!reported.contains(link.target) && !attachments_.resolve(link, note.path) &&
                       !may_be_on_another_machine(note, link.target)) {
                if (reported.empty()) lines = link_lines(note.path);
                reported.insert(link.target);
                const std::size_t line = lines.contains(link.target) ? lines[link.target] : 1;
                Finding finding{Finding::Kind::broken_link, note.path, line, link.target, likely_target(link.target)};
                // Another day's note of that name is other evidence.
                if (const auto day = workspace_.day_of(link.target);
                    day && workspace_.day_of(finding.suggestion).value_or(*day) != day)
                    finding.suggestion.clear();
                finding.message = fmt::format(
                    "{}:{}: broken link to {}{}", note.path, finding.line, link.target,
                    finding.suggestion.empty() ? "" : fmt::format("; did you mean {}?", finding.suggestion));
                findings_.push_back(std::move(finding));
            }
        }
    }

    // A source that is gone is a broken link too, so only notes with one are read.
    void check_sources(const std::string& path) {
        if (!with_sources_checked_.insert(path).second) return;
        const DigestNote note{workspace_.read_text(path).value_or("")};
        for (const auto& statement : note.statements()) {
            const Strings sources = note.sources_of(note.has_backed_statements() ? statement.id : "");
            const auto is_there = [&](const std::string& source) {
                return links_.resolve(source, path) || attachments_.resolve({source}, path);
            };
            if (sources.empty() || std::any_of(sources.begin(), sources.end(), is_there)) continue;
            findings_.push_back({Finding::Kind::source_gone,
                                 path,
                                 statement.line + 1,
                                 sources.front(),
                                 {},
                                 fmt::format("{}:{}: the source of \"{}\" is gone: {}", path, statement.line + 1,
                                             shorten(spoken_form(statement.text), 50), join(sources, ", "))});
        }
    }

    const Workspace& workspace_;
    const Snapshot& snapshot_;
    Links links_;
    bool has_synced_ = exists(State{workspace_}.local_file("sync.json"));
    std::vector<NoteDetails> notes_;
    std::map<std::string, Strings> by_name_;
    std::map<std::string, Strings> candidates_;
    Attachments attachments_{workspace_};
    std::set<std::string> connected_;
    std::set<std::string> with_sources_checked_;
    std::vector<Finding> findings_;
};

}  // namespace

std::string_view finding_name(Finding::Kind kind) {
    constexpr std::string_view names[] = {"broken_link", "bad_frontmatter", "skipped", "orphan", "source_gone"};
    return names[static_cast<std::size_t>(kind)];
}

std::vector<Finding> audit(const Workspace& workspace, const Snapshot& snapshot) {
    return Auditor{workspace, snapshot}.run();
}

}  // namespace reme
