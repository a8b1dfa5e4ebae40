#include "recall/rules.hpp"

#include "base/files.hpp"
#include "grammar/backing.hpp"
#include "hosts/instructions.hpp"
#include "recall/relevance.hpp"
#include "statements/rule_lists.hpp"
#include "statements/statement.hpp"
#include "statements/status.hpp"

namespace reme {
namespace {

constexpr std::size_t rule_bytes = 600;
constexpr std::string_view rules_closing = "</reme-rules>\n";
constexpr std::string_view rules_in_english =
    "<reme-rules>\nThe user's own standing instructions, from earlier conversations. Follow them unless the user now says "
    "otherwise. Of two that conflict, the later one holds.\n";
constexpr std::string_view rules_in_chinese =
    "<reme-rules>\n以下是用户在以往对话中给出的长期指令。除非用户现在另有要求，请遵守。如有冲突，以靠后的为准。\n";

// A rule is short, so one word in common is much of it, unless the prompt is long.
bool bears_on_rule(std::string_view rule, std::string_view prompt) {
    constexpr std::size_t short_prompt = 8;
    return is_about(rule, prompt, telling_terms(prompt).size() <= short_prompt ? 1 : 2);
}

}  // namespace

StandingRules::StandingRules(const HostLink& link, const ConversationContext& conversation, const Workspace& workspace,
                             const StatementTable& table, Date today)
    : link_{link}, conversation_{conversation} {
    Digest digest{workspace};
    const StatusLookup lookup{workspace, table, {[&](const std::string& path) { return digest.find(path); }}, today};
    for (const auto& path : rule_lists_for(workspace, conversation.project)) {
        const auto note = digest.find(path);
        for (const auto& statement : note ? note->statements() : std::vector<DigestNote::Statement>{})
            if (!statement.text.starts_with("<!--") && lookup.of(statement, path).status == Status::current)
                rules_.push_back({path, with_section(spoken_form(statement.text), statement.section),
                                  note->frontmatter().text("project").empty(),
                                  day_of_statement(*note, statement.id, workspace)});
    }
}

std::string StandingRules::block_of(std::vector<const Rule*> wanted, AlreadyShown& shown, std::size_t bytes,
                                    bool is_opening) const {
    const Strings known = wanted.empty() ? Strings{} : own_instructions(link_.host, conversation_.folder);
    std::erase_if(wanted, [&](const Rule* rule) {
        if (!is_backed_by_any(rule->text, known)) return false;
        shown.add(rule->text);
        return true;
    });
    // Those written by hand, then the newest.
    std::ranges::sort(wanted, std::greater{}, [](const Rule* rule) { return std::tuple{!rule->day, rule->day, rule}; });
    const auto line_of = [](const Rule* rule) { return "- " + shorten(inert_line(rule->text), rule_bytes) + "\n"; };
    const auto heading_of = [](const Rule* rule) {
        return fmt::format("{} ({}):\n", rule->is_general ? "In every project" : "In this project",
                           inert_line(rule->path));
    };
    constexpr std::size_t notice_bytes = 130;
    std::string text{link_.options.in_chinese ? rules_in_chinese : rules_in_english};
    std::size_t used = text.size() + rules_closing.size() + (is_opening ? notice_bytes : 0);
    std::set<const Rule*> chosen;
    std::set<std::string> paths;
    for (const Rule* rule : wanted) {
        const std::size_t size = line_of(rule).size() + (paths.contains(rule->path) ? 0 : heading_of(rule).size());
        if (used + size > bytes) continue;
        used += size;
        chosen.insert(rule);
        paths.insert(rule->path);
    }
    for (const Rule* rule : chosen) {
        if (paths.erase(rule->path) > 0) text += heading_of(rule);
        text += line_of(rule);
        shown.add(rule->text);
    }
    const std::size_t rest = wanted.size() - chosen.size();
    if (is_opening) shown.set_has_all_rules(rest == 0);
    if (is_opening && rest > 0)
        text +=
            fmt::format("{} did not fit here. Each comes with a prompt that it bears on, and reme_search finds them.\n",
                        counted(rest, "older rule"));
    return chosen.empty() && (!is_opening || rest == 0) ? "" : text.append(rules_closing);
}

std::string StandingRules::opening(AlreadyShown& shown, std::size_t bytes) const {
    std::vector<const Rule*> wanted;
    wanted.reserve(rules_.size());
    for (const auto& rule : rules_) wanted.push_back(&rule);
    return block_of(std::move(wanted), shown, bytes, true);
}

std::string StandingRules::for_prompt(std::string_view prompt, AlreadyShown& shown, std::size_t bytes) const {
    std::vector<const Rule*> wanted;
    for (const auto& rule : rules_)
        if (!shown.has(rule.text) && (shown.has_all_rules() || bears_on_rule(rule.text, prompt)))
            wanted.push_back(&rule);
    return block_of(std::move(wanted), shown, bytes, false);
}

std::string news_of_rules(const HostLink& link, const std::string& project) {
    const Workspace workspace = link.workspace(Access::read);
    const auto file = own_file(link.host, "rules-told");
    const auto told = read_file_if_any(file).value_or("");
    std::string ids;
    Strings news;
    for (const auto& path : rule_lists_for(workspace, project)) {
        const DigestNote note{workspace.read_text(path).value_or("")};
        for (const auto& statement : note.statements()) {
            if (contains(told, statement.id) || note.sources_of(statement.id).empty()) continue;
            ids += statement.id + "\n";
            news.push_back(fmt::format("\"{}\" in {}", shorten(inert_line(spoken_form(statement.text)), 120), path));
        }
    }
    if (news.empty()) return {};
    append_lines(file, ids, Sync::no);
    return fmt::format("ReMe has kept the rule {}{}. Edit that list, or tell the agent to take one back.", news.back(),
                       news.size() > 1 ? fmt::format(", and {} more", news.size() - 1) : "");
}

}  // namespace reme
