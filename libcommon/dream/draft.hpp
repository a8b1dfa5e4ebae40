#pragma once
#include <map>
#include <memory>
#include <set>
#include <string>

#include "dream/digest_note.hpp"
#include "dream/ledger.hpp"
#include "dream/source.hpp"
#include "language/figures.hpp"

namespace reme {

// What every stage of a dream works with.
struct DreamSetting {
    const Workspace& workspace;
    const Clock& clock;
    Strings further_sources;  // folders
    bool review_everything = false;
    bool dry_run = false;
};

struct CitableSource {
    Source note;
    QuoteFinder quotes;
    KnownFigures figures;
};

// The digest as it would be after the changes accepted so far. It writes nothing. Copies share what was read.
class Draft {
public:
    explicit Draft(const DreamSetting& setting) : setting_{&setting}, ledger_{setting.workspace, setting.clock} {}

    const DreamSetting& setting() const { return *setting_; }
    const Workspace& workspace() const { return setting_->workspace; }
    Ledger& ledger() { return ledger_; }

    // Null if there is no such note.
    std::shared_ptr<const DigestNote> find(const std::string& path);

    // Of the notes in the three buckets, sorted.
    const std::set<std::string>& paths();

    void put(const std::string& path, const DigestNote& note);

    // Has the note read from its file again.
    void forget(const std::string& path) { notes_.erase(path); }

    // Throws unless the path names a note that a change may cite.
    const CitableSource& source(const std::string& path);

    // Notes that this run is going to make, which links may already name.
    std::set<std::string> planned;

    bool is_link_target(const std::string& path);

private:
    const DreamSetting* setting_;
    Ledger ledger_;
    std::map<std::string, std::shared_ptr<const DigestNote>> notes_;
    std::optional<std::set<std::string>> paths_;
    std::map<std::string, std::shared_ptr<const CitableSource>> sources_;
};

// Whether work in a project may see and change the note. A note without one is for everywhere.
bool is_open_to(const DigestNote& note, const std::string& project);

}  // namespace reme
