#pragma once
#include <optional>
#include <set>

#include "base/date.hpp"
#include "base/text.hpp"
#include "hosts/link.hpp"

namespace reme {

// Lines of one note, to be shown to an agent.
struct Quotation {
    std::string citation;  // path:first-last
    std::optional<Date> date;
    Strings lines;
};

// The day of a digest note's latest source, or else of its file.
Date last_confirmed(const Workspace& workspace, const std::string& path);

// The line with its section's title, without which "what did not work" would read as advice.
std::string with_section(std::string_view line, std::string_view section);

// What one conversation has been given since it was last compacted, as hashes of lines.
class AlreadyShown {
public:
    AlreadyShown(const HostLink& link, const std::string& conversation);

    bool has(std::string_view line) const;
    void add(std::string_view line);

    // After a compaction nothing counts as given, not even what was said in the conversation itself.
    void start_over(bool is_compacted);
    bool is_compacted() const { return is_compacted_; }

    void save() const;

    // Of conversations that have long been idle.
    static void drop_old(const HostLink& link, Instant now);

private:
    Host host_;
    std::string file_;
    std::set<std::string> hashes_;
    bool is_compacted_ = false;
};

// A <reme-context> block that keeps within the user's limit, and that no text inside can close.
class ContextBlock {
public:
    ContextBlock(const HostLink& link, std::string_view source, AlreadyShown& shown, std::size_t bytes);

    // Takes the lines that fit and have not been given. Returns whether there were any.
    bool add(const Quotation& passage);

    void add_notice(std::string_view line);

    std::size_t passage_count() const { return citations_.size(); }

    // Empty if nothing was added. It records what was given, and for the status where that came from.
    std::string finish(Instant now) const;

private:
    const HostLink& link_;
    AlreadyShown& shown_;
    std::string head_;
    std::string body_;
    std::size_t room_;
    Strings citations_;
};

}  // namespace reme
