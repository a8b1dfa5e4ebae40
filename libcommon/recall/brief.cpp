#include "recall/brief.hpp"

#include "agenda/interests_file.hpp"
#include "base/files.hpp"
#include "recall/handover.hpp"
#include "recall/rules.hpp"
#include "statements/digest_note.hpp"
#include "statements/rule_lists.hpp"
#include "statements/status.hpp"
#include "workspace/day_index.hpp"
#include "workspace/git_files.hpp"

namespace reme {
namespace {

constexpr std::size_t max_bytes = 2800;  // besides the rules
constexpr std::size_t max_hand_overs = 3;
constexpr std::size_t max_preferences = 12;
constexpr std::size_t max_procedures = 6;
constexpr std::size_t max_notes_read = 500;

// The newest first.
Strings notes_in(const Workspace& workspace, const char* bucket) {
    std::vector<std::pair<std::int64_t, std::string>> order;
    for (auto& path : workspace.notes_under(workspace.folders.digest + "/" + bucket))
        order.emplace_back(-modified_seconds(workspace.root + "/" + path), std::move(path));
    std::sort(order.begin(), order.end());
    Strings paths;
    for (auto& [time, path] : order)
        if (paths.size() < max_notes_read) paths.push_back(std::move(path));
    return paths;
}

// A personal note also holds facts of people's lives, which are for recall to bring when they matter.
void add_preferences(const Workspace& workspace, const StatementTable& table, const std::string& project, Date today,
                     ContextBlock& block) {
    Digest digest{workspace};
    const StatusLookup lookup{workspace, table, {[&](const std::string& path) { return digest.find(path); }}, today};
    std::size_t count = 0;
    for (const auto& path : notes_in(workspace, "personal")) {
        const auto note = digest.find(path);
        if (!note || is_rule_list(*note) || !has(Strings{"", project}, note->frontmatter().text("project"))) continue;
        Quotation passage{path};
        for (const auto& statement : note->statements()) {
            const StatementTraits traits = lookup.traits_of(statement, path);
            if (traits.kind <= StatementKind::preference && traits.voice.value_or(Voice::typed) == Voice::typed &&
                lookup.of(statement, path).status == Status::current && count++ < max_preferences)
                passage.lines.push_back(statement.text);
        }
        if (!passage.lines.empty()) passage.date = last_confirmed(workspace, path);
        block.add(passage);
        if (count >= max_preferences) return;
    }
}

// A short one in full, and a long one by what it is for.
void add_procedures(const Workspace& workspace, const std::string& project, ContextBlock& block) {
    constexpr std::size_t short_bytes = 300;
    std::size_t count = 0;
    for (const auto& path : project.empty() ? Strings{} : notes_in(workspace, "procedure")) {
        if (frontmatter_at(workspace, path).text("project") != project) continue;
        const DigestNote note{workspace.read_text(path).value_or("")};
        Quotation passage{path, last_confirmed(workspace, path)};
        for (const auto& statement : note.statements())
            passage.lines.push_back(with_section(statement.text, statement.section));
        if (join(passage.lines, "").size() > short_bytes)
            passage.lines = {
                shorten(note.frontmatter().text("name") + ": " + note.frontmatter().text("description"), short_bytes)};
        if (block.add(passage) && ++count == max_procedures) return;
    }
}

// The project's own loose ends, and any that are due. What only a document or a guess gave is left to reme-proactive.
void add_agenda(const Workspace& workspace, const std::string& project, Date today, ContextBlock& block) {
    constexpr std::size_t max_topics = 4;
    Agenda agenda;
    try {
        agenda = read_agenda(workspace, today, today, {.limit = 100, .min_confidence = 0.7, .project = project});
    } catch (const Error&) {
        return;  // reme doctor names the damaged file
    }
    std::size_t count = 0;
    for (const auto& [topic, why] : agenda.items) {
        if (topic.project.empty() && !is_due(topic, today)) continue;
        const auto when = due_text(topic, today);
        const auto line = fmt::format("Unfinished: {}{}", topic.title, when.empty() ? "" : " (" + when + ")");
        if (block.add({topic.evidence, topic.last_evidence_at, {line}}) && ++count == max_topics) return;
    }
}

}  // namespace

std::string brief(const HostLink& link, const ConversationContext& conversation, const Clock& clock) {
    const Workspace workspace = link.workspace(Access::read);
    AlreadyShown shown{link, conversation.id};
    const StatementTable table = link.statements(workspace);
    const std::size_t bytes = link.options.context_bytes;
    const auto rules = StandingRules{link, conversation, workspace, table, clock.today()}.opening(shown, bytes * 3 / 5);
    ContextBlock block{link, "brief", shown, std::min(bytes - rules.size(), max_bytes)};
    if (const std::size_t held = count_review_branches(workspace.root); held > 0)
        block.add_notice(link.options.in_chinese
                             ? fmt::format("有 {} 项记忆更改等待审核，可用 `reme-review pending` 查看。", held)
                             : fmt::format("Held for the user's review: {}. `reme-review pending` lists what waits.",
                                           counted(held, "change")));
    const auto hand_overs =
        conversation.project.empty()
            ? std::vector<HandOver>{}
            : last_hand_overs({conversation.project, max_hand_overs, {}, &conversation}, workspace, clock);
    if (!hand_overs.empty()) block.add_whole(quotation_of(hand_overs.front(), true));
    add_agenda(workspace, conversation.project, clock.today(), block);
    add_preferences(workspace, table, conversation.project, clock.today(), block);
    for (std::size_t i = 1; i < hand_overs.size(); ++i) block.add_whole(quotation_of(hand_overs[i], false));
    add_procedures(workspace, conversation.project, block);
    shown.save();
    return rules + block.finish(clock.now());
}

std::string brief_for_subagent(const HostLink& link, const ConversationContext& conversation, const Clock& clock) {
    const Workspace workspace = link.workspace(Access::read);
    AlreadyShown shown{link, conversation.id};
    const StandingRules rules{link, conversation, workspace, link.statements(workspace), clock.today()};
    auto text = rules.opening(shown, link.options.context_bytes);
    shown.save();
    return text;
}

}  // namespace reme
