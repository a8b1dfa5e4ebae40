#pragma once
#include "recall/context.hpp"

namespace reme {

// The rules that stand in a conversation, less those that the host's own files give it already.
class StandingRules {
public:
    StandingRules(const HostLink& link, const ConversationContext& conversation, const Workspace& workspace,
                  const StatementTable& table, Date today);

    // A <reme-rules> block of at most so many bytes, or nothing. If they do not all fit, it has the newest and says so.
    std::string opening(AlreadyShown& shown, std::size_t bytes) const;

    // Of those that have not been given: the ones that are new, or that bear on the prompt.
    std::string for_prompt(std::string_view prompt, AlreadyShown& shown, std::size_t bytes) const;

private:
    struct Rule {
        std::string path;
        std::string text;
        bool is_general = false;
        std::optional<Date> day;  // none for one that was written by hand
    };

    std::string block_of(std::vector<const Rule*> wanted, AlreadyShown& shown, std::size_t bytes,
                         bool is_opening) const;

    const HostLink& link_;
    const ConversationContext& conversation_;
    std::vector<Rule> rules_;
};

// One line for the user about the rules that ReMe has kept since it last said so; empty if there are none.
std::string news_of_rules(const HostLink& link, const std::string& project);

}  // namespace reme
