#pragma once
#include <optional>
#include <set>

#include "base/date.hpp"
#include "base/text.hpp"
#include "hosts/link.hpp"

namespace reme {

// Where a conversation takes place.
struct ConversationContext {
    std::string id;  // the host's
    std::string project;
    std::string folder;

    bool is_session(std::string_view session) const { return !id.empty() && session.ends_with("-" + id); }
};

// Stored text as it goes into a block: on one line, with no link markup or secret, and unable to close the block.
std::string inert_line(std::string_view text);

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

    // Whether it began with all the rules that there were, so that any other is new.
    bool has_all_rules() const { return has_all_rules_; }
    void set_has_all_rules(bool has_all) { has_all_rules_ = has_all; }

    void save() const;

    // Of conversations that have long been idle.
    static void drop_old(const HostLink& link, Instant now);

private:
    Host host_;
    std::string file_;
    std::set<std::string> hashes_;
    bool is_compacted_ = false;
    bool has_all_rules_ = false;
};

// A <reme-context> block that keeps within the user's limit, and that no text inside can close.
class ContextBlock {
public:
    ContextBlock(const HostLink& link, std::string_view source, AlreadyShown& shown, std::size_t bytes);

    // Takes the lines that fit and have not been given. Returns whether there were any.
    bool add(const Quotation& passage) { return add(passage, false); }

    // For lines that belong together: those that fit, whether or not they have been given.
    bool add_whole(const Quotation& passage) { return add(passage, true); }

    void add_notice(std::string_view line);

    std::size_t passage_count() const { return citations_.size(); }
    std::size_t room() const { return room_; }

    // Empty if nothing was added. It records what was given, and for the status where that came from.
    std::string finish(Instant now) const;

private:
    bool add(const Quotation& passage, bool repeats);

    const HostLink& link_;
    AlreadyShown& shown_;
    std::string head_;
    std::string body_;
    std::size_t room_;
    Strings citations_;
};

}  // namespace reme
