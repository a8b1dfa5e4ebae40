#pragma once
#include "dialog/transcript.hpp"
#include "hosts/link.hpp"

namespace reme {

// How far one of a host's transcripts has been read. The transcript only grows, so whatever a hook misses, a later
// one finds.
class Recording {
public:
    Recording(const HostLink& link, std::string transcript);

    // What is said from now on is never read, until the end of a skip.
    void begin_skip() const;
    void end_skip() const;

    // Puts what is unread, up to `end`, off the record for good.
    void pass_over(std::uint64_t end, const Clock& clock) const;

    // Has a later sweep read it.
    void enrol() const;

    // Stores what is new. A full batch is then written up or delivered, and at a boundary a short one too.
    void advance(bool at_boundary, const Clock& clock) const;

    // Stores what is new in every recording, and writes nothing up.
    static void store_all(const HostLink& link, const Clock& clock);

    // Advances every recording that is behind, as at a boundary, and drops those whose transcripts are gone.
    static void sweep(const HostLink& link, const Clock& clock);

    struct Waiting {
        std::size_t turns = 0;
        std::size_t sessions = 0;
    };

    // For the local workspace.
    static Waiting waiting(const HostLink& link);

private:
    struct Progress {
        std::uint64_t offset = 0;
        std::size_t turns = 0;  // stored, and not yet written up
        Strings sessions;       // that they are in
        bool is_due = false;
    };

    Progress load() const;
    void change(const std::function<void(Progress&)>& edit) const;
    std::vector<Conversation> read_from(std::uint64_t& offset, std::uint64_t end, const Clock& clock) const;
    void read_new(Progress& progress, const Clock& clock) const;
    void write_up() const;

    const HostLink& link_;
    std::string transcript_;
    std::string stem_;  // of its files
};

}  // namespace reme
