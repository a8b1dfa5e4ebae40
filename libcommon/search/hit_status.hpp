#pragma once

#include "search/hit.hpp"

namespace reme {

// Gives a hit's lines the status of the statements that they are, or that they say again.
class HitStatus {
public:
    HitStatus(const Workspace& workspace, const Snapshot& snapshot, const StatementTable& table, Date today);
    HitStatus(const HitStatus&) = delete;
    HitStatus& operator=(const HitStatus&) = delete;
    ~HitStatus() = default;

    // Fills in `outdated`, and for a digest note the days. `note_text` is the whole file.
    void mark(Hit& hit, const std::string& note_text);

private:
    NotePointer note_at(const std::string& path);
    void mark_statements(Hit& hit, const std::string& note_text);
    void mark_sayings(Hit& hit);
    bool is_of_project(const StatementEntry& entry, const Hit& hit);

    const Workspace& workspace_;
    const StatementTable& table_;
    std::map<std::string, NotePointer> notes_;
    StatusLookup lookup_;
};

}  // namespace reme
