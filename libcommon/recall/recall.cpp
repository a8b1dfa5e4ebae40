#include "recall/recall.hpp"

#include "base/path.hpp"
#include "base/pattern.hpp"
#include "dialog/deeds.hpp"
#include "dialog/dialog.hpp"
#include "recall/handover.hpp"
#include "recall/hit_filter.hpp"
#include "recall/past_work.hpp"
#include "recall/relevance.hpp"
#include "recall/rules.hpp"
#include "statements/rule_lists.hpp"
#include "statements/statement.hpp"
#include "vectors/local_embedder.hpp"
#include "vectors/meanings.hpp"
#include "workspace/day_index.hpp"
#include "workspace/project.hpp"

namespace reme {
namespace {

// Some hits have been given already, or only seem relevant, so more are ranked than are wanted.
constexpr std::size_t spare_hits = 10;
constexpr std::size_t min_passage_bytes = 80;

class Recall {
public:
    Recall(const HostLink& link, const ConversationContext& conversation, const std::string& prompt, const Clock& clock,
           AlreadyShown& shown, std::size_t bytes)
        : link_{link},
          conversation_{conversation},
          prompt_{prompt},
          asking_{asking_of(prompt)},
          clock_{clock},
          shown_{shown},
          block_{link, "auto-recall", shown_, bytes} {}

    void from_workspace(const Strings& queries, const Workspace& workspace, const StatementTable& table) {
        if (asking_ == Asking::recap && add_hand_overs(workspace)) return;
        if (queries.empty()) return;
        // Any chore is like the chores before it, so only a question goes by meaning.
        if (auto embedder = wants_evidence() ? local_embedder(workspace) : std::nullopt)
            meanings_
                .emplace(*embedder,
                         [&](const std::string&) { link_.log("recall_by_words", 0, "EmbeddingModelFailed"); })
                .prepare(queries);
        std::vector<std::vector<Hit>> found;
        std::vector<Quotation> work;
        with_index(workspace, Freshness::refresh, {}, [&](Index& index) {
            found.clear();
            work.clear();
            for (const auto& query : queries) found.push_back(hits_for(query, index, workspace, table));
            if (conversation_.project.empty()) return;
            const PastWork past{index, workspace, conversation_, clock_};
            for (const auto& error : errors_in(prompt_)) work.push_back(past.repair_for(error));
            for (const auto& path : paths_in(prompt_)) work.push_back(past.last_change_to(path));
        });
        for (const auto& passage : work)
            if (!is_full()) block_.add(passage);
        std::vector<Standard> standards;
        for (std::size_t part = 0; part < found.size(); ++part)
            standards.push_back(standard_for(queries[part], found[part]));
        // In turns, so that each part of the prompt gets its best.
        for (std::size_t rank = 0; rank < limit() + spare_hits; ++rank) {
            for (std::size_t part = 0; part < found.size(); ++part) {
                const auto& hits = found[part];
                if (rank < hits.size() && !is_full() && !is_own(hits[rank], workspace))
                    block_.add(quotation_from(hits[rank], queries[part], standards[part], workspace, shown_));
            }
        }
    }

    // A service answers in the layout of the search job.
    void from_service(const std::string& query) {
        static const Pattern heading{R"((?m)^={10} (.+:\d+-\d+) \[.*\] ={10}$)"};
        static const Pattern day{R"(/(\d{4}-\d\d-\d\d)[/.])"};
        static const Pattern date{R"( date=([\d-]+))"};
        static const Pattern links{R"((?s)\n +(?:out|in)links(?: \(\d+\))?:\n.*)"};
        const HostOptions& own = link_.options;
        Value arguments = Value::map({{"query", query},
                                      {"limit", own.search_limit + spare_hits},
                                      {"min_score", own.min_score},
                                      {"current_only", true}});
        if (!conversation_.project.empty()) arguments.set("project", conversation_.project);
        const auto answer = link_.call_service("search", arguments, own.request_seconds);
        const auto headings = heading.find_all(answer);
        for (std::size_t i = 0; i < headings.size() && !is_full(); ++i) {
            const auto citation = headings[i][1];
            const std::size_t begin = end_in(answer, headings[i][0]);
            const std::size_t end = i + 1 < headings.size() ? begin_in(answer, headings[i + 1][0]) : answer.size();
            const auto text = links.replace(std::string_view{answer}.substr(begin, end - begin), "");
            if (!is_about(text, query) || (!shown_.is_compacted() && contains(citation, conversation_.id + ".jsonl")))
                continue;
            if (!shown_.is_compacted() && day.occurs_in(citation) &&
                is_own_at_service(citation.substr(0, citation.rfind(':'))))
                continue;
            Quotation passage = {std::string{citation}, {}, lines_worth_telling(text, query)};
            for (const auto& found : {day.find(citation), date.find(headings[i][0])})
                if (!found.empty()) passage.date = Date::parse(found[1]);
            block_.add(passage);
        }
    }

    std::string finish(Instant now) const { return block_.finish(now); }

private:
    // Outside a project there is no code to look at, so any question is one for the memory.
    bool wants_evidence() const {
        return asking_ >= Asking::question || (asking_ == Asking::aside && conversation_.project.empty());
    }

    // What was done in a project, and why, is in the agent's reports.
    bool asks_about_work() const { return wants_evidence() && !conversation_.project.empty(); }

    // A passage so like the prompt bears on it, whatever its words. An aside is mostly about what is at hand.
    float convincing_likeness() const { return asking_ == Asking::aside ? 0.6F : 0.5F; }

    std::size_t limit() const { return wants_evidence() ? link_.options.question_limit : link_.options.search_limit; }

    bool is_full() const { return block_.passage_count() >= limit() || block_.room() < min_passage_bytes; }

    Standard standard_for(const std::string& query, const std::vector<Hit>& hits) const {
        const auto was_asked = [asked = comparable(query)](const Hit& hit) {
            return contains(comparable(hit.text), asked);
        };
        const auto bears = [&](const Hit& hit) {
            return (hit.likeness >= convincing_likeness() || is_about(hit.name + "\n" + hit.text, query)) &&
                   (conversation_.project.empty() || !lacks_identifier(hit.text, query));
        };
        if (wants_evidence() && (std::ranges::any_of(hits, bears) || std::ranges::any_of(hits, was_asked)))
            return Standard::lenient;
        if (conversation_.project.empty()) return Standard::close;
        return has(errors_in(prompt_), query) ? Standard::same_error : Standard::settled;
    }

    bool add_hand_overs(const Workspace& workspace) {
        const auto periods = periods_in(prompt_, clock_.today());
        HandOverRequest request{conversation_.project, link_.options.search_limit, {}, &conversation_};
        if (!periods.empty()) request.days = periods.front();
        auto hand_overs = last_hand_overs(request, workspace, clock_);
        if (hand_overs.empty() && std::exchange(request.days, std::nullopt) && !conversation_.project.empty()) {
            hand_overs = last_hand_overs(request, workspace, clock_);
            if (!hand_overs.empty())
                block_.add_notice("No conversation of this project is from then. These are the latest.");
        }
        for (const auto& hand_over : hand_overs) block_.add_whole(quotation_of(hand_over, true));
        return !hand_overs.empty() && !conversation_.project.empty();
    }

    bool is_open(std::string_view project) const {
        return project.empty() || project == conversation_.project ||
               (names(prompt_, project_name(project)) && !link_.options.excludes(std::string{project}, ""));
    }

    // Filtering by project reads every note that matches, so it is done only if another project is in the way.
    std::vector<Hit> hits_for(const std::string& query, Index& index, const Workspace& workspace,
                              const StatementTable& table) {
        SearchRequest request{.query = query,
                              .limit = limit() + spare_hits,
                              .max_links = 0,
                              .today = clock_.today(),
                              .embedder = meanings_ ? std::optional{meanings_->embedder()} : std::nullopt,
                              .statements = table,
                              .convincing_likeness = convincing_likeness(),
                              .trusts_assistant = asks_about_work()};
        auto hits = search(index, workspace, request).hits;
        bool again = false;
        for (const auto& hit : hits) {
            const auto name = project_name(hit.project);
            again = again || !is_open(hit.project);
            // A project's notes seldom hold its name, so as a word it would only lower their scores.
            if (const auto at = ascii_lower(request.query).find(ascii_lower(name));
                names(request.query, name) && !names(hit.text, name) &&
                !queries_for(std::string{request.query}.erase(at, name.size())).empty()) {
                request.query.erase(at, name.size());
                again = true;
            }
        }
        request.filter.accepts_project = [this](std::string_view project) { return is_open(project); };
        if (again) hits = search(index, workspace, request).hits;
        // An answer is often in other words than its question, once the memory is known to have the subject.
        const bool is_known =
            asking_ == Asking::past || (!hits.empty() && hits.front().score >= link_.options.min_score);
        const double min_score = link_.options.min_score / (wants_evidence() && is_known ? 2 : 1);
        std::erase_if(hits, [&](const Hit& hit) {
            // Rules come in a block of their own.
            return hit.score < min_score || (may_be_rule_list(workspace, hit.path) &&
                                             has(rule_lists_for(workspace, conversation_.project), hit.path));
        });
        if (asks_about_work()) thin_out_work(hits);
        return hits;
    }

    // Whether it only repeats this very conversation.
    bool is_own(const Hit& hit, const Workspace& workspace) const {
        if (shown_.is_compacted() || conversation_.id.empty()) return false;
        const auto session = is_under(hit.path, workspace.dialog_folder()) ? std::string{file_stem(hit.path)}
                             : workspace.day_of(hit.path) ? frontmatter_at(workspace, hit.path).text("session_id")
                                                          : "";
        return conversation_.is_session(session);
    }

    bool is_own_at_service(std::string_view path) const {
        try {
            const Value head = Value::map({{"path", path}, {"end_line", 20}});
            return contains(link_.call_service("read", head, link_.options.request_seconds),
                            "-" + conversation_.id + ".jsonl");
        } catch (const Error&) {
            return false;  // it need not offer that tool
        }
    }

    const HostLink& link_;
    const ConversationContext& conversation_;
    const std::string& prompt_;
    Asking asking_;
    const Clock& clock_;
    AlreadyShown& shown_;
    ContextBlock block_;
    std::optional<Meanings> meanings_;
};

}  // namespace

std::string recall(const HostLink& link, const ConversationContext& conversation, const std::string& prompt,
                   const Clock& clock) {
    const Strings queries = queries_for(prompt);
    AlreadyShown shown{link, conversation.id};
    const std::size_t bytes = link.options.context_bytes;
    if (link.is_remote()) {
        Recall recall{link, conversation, prompt, clock, shown, bytes};
        if (!queries.empty()) recall.from_service(queries.front());
        return recall.finish(clock.now());
    }
    const Workspace workspace = link.workspace(Access::read);
    const StatementTable table = link.statements(workspace);
    const auto rules = StandingRules{link, conversation, workspace, table, clock.today()}.for_prompt(
        queries.empty() || asking_of(prompt) == Asking::recap ? "" : queries.front(), shown, bytes / 2);
    if (!rules.empty()) shown.save();
    Recall recall{link, conversation, prompt, clock, shown, bytes - rules.size()};
    recall.from_workspace(queries, workspace, table);
    return rules + recall.finish(clock.now());
}

std::string recall_for_failure(const HostLink& link, const ConversationContext& conversation, std::string_view output,
                               const Clock& clock) {
    const auto error = error_line_in(output);
    if (error.empty() || link.is_remote() || conversation.project.empty()) return {};
    const Workspace workspace = link.workspace(Access::read);
    Quotation repair;
    with_index(workspace, Freshness::refresh, {}, [&](Index& index) {
        repair = PastWork{index, workspace, conversation, clock}.repair_for(error);
    });
    AlreadyShown shown{link, conversation.id};
    ContextBlock block{link, "auto-recall", shown, link.options.context_bytes};
    block.add(repair);
    return block.finish(clock.now());
}

}  // namespace reme
