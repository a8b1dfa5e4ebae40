#include "changes/check.hpp"

#include "base/path.hpp"
#include "changes/editing.hpp"
#include "changes/moving.hpp"
#include "changes/redo.hpp"
#include "changes/rule_guard.hpp"
#include "changes/unit.hpp"
#include "grammar/claim.hpp"
#include "statements/paraphrase.hpp"
#include "statements/rule_lists.hpp"
#include "statements/statement.hpp"
#include "text/tokens.hpp"
#include "text/wording.hpp"
#include "workspace/names.hpp"
#include "workspace/project.hpp"
#include "workspace/sections.hpp"
#include "workspace/wikilink.hpp"

namespace reme {
namespace {

// So many statements are much of a note if they are more than half of it, and three times as many always are.
constexpr std::size_t great_loss = 3;

bool share_a_topic(std::string_view one, std::string_view other) {
    const Strings terms = content_terms_of(other);
    return std::ranges::any_of(content_terms_of(one), [&](const std::string& term) {
        return !is_framing_term(term) && !is_idle_term(term) && has(terms, term);
    });
}

void check_form(const Edit& edit, Action action) {
    if (action == Action::create && edit.op != Edit::Op::add) throw Error{"CREATE takes only add edits"};
    if (action == Action::corroborate && edit.op != Edit::Op::confirm)
        throw Error{"CORROBORATE takes only confirm edits"};
    if (edit.op == Edit::Op::move) throw Error{"only MOVE takes move edits"};
    if ((action == Action::retract) != (edit.op == Edit::Op::remove) && action != Action::correct)
        throw Error{"{}", action == Action::retract ? "RETRACT takes only remove edits"
                                                    : "only RETRACT and CORRECT take remove edits"};
    if ((edit.op == Edit::Op::add || edit.op == Edit::Op::replace) && trim(edit.text).empty())
        throw Error{"it needs a \"text\""};
    if (edit.op != Edit::Op::add && trim(edit.old).empty()) throw Error{"it needs an \"old\""};
    if (edit.source.empty() || trim(edit.quote).empty()) throw Error{"it needs a \"source\" and a \"quote\""};
    const auto section = ascii_lower(trim(edit.section, "# \t\n"));
    if (section == ascii_lower(sources_title) || section == ascii_lower(superseded_title))
        throw Error{"the section {} is written by ReMe alone", edit.section};
}

// Checks that the source says it, and may say it of this note.
CheckedEvidence check_evidence(const Edit& edit, const Change& change, const DigestNote& note, Draft& draft) {
    const CitableSource& source = draft.source(edit.source);
    const auto match = source.quotes.find(edit.quote);
    if (!match) throw Error{"the quote \"{}\" does not occur in {}", shorten(edit.quote, 60), edit.source};
    if (is_too_short(edit.quote, *match))
        throw Error{"the quote \"{}\" is too short to show anything", one_line(edit.quote)};
    for (const auto& project : {change.project, source.note.project})
        if (!is_open_to(note, project))
            throw Error{"the note belongs to the project {}, which {} cannot change",
                        note.frontmatter().text("project"), project};
    const bool personal = bucket_of(draft.workspace(), change.path) == Bucket::personal;
    if (personal && match->only_by_assistant && edit.op != Edit::Op::confirm && !source.note.remembered)
        throw Error{"the quote is the assistant's, and only the user's own words go into a personal note"};
    return {source, source.note.day.value_or(draft.context().clock.today()), attribution_of(source, *match).voice,
            match->times_said};
}

// The first figure of the text that neither the note nor one of the sources vouches for.
std::optional<std::string> unsourced_figure(std::string_view text, const KnownFigures& of_note,
                                            const std::vector<const CitableSource*>& sources) {
    for (const auto& figure : figures_in(without_links(text)))
        if (!of_note.contains(figure) && std::none_of(sources.begin(), sources.end(), [&](const auto* source) {
                return source->figures.contains(figure);
            }))
            return figure;
    return std::nullopt;
}

// A fact may change to and fro within one daily note, and then the same correction is due once more.
bool is_said_again(const Change& change, Draft& draft) {
    const Edit& edit = change.edits.front();
    const auto uses = draft.table().uses_of(edit.quote, change.path, edit.source);
    if (change.action != Action::correct || uses.empty() || !draft.workspace().has_file(edit.source)) return false;
    return draft.source(edit.source).quotes.find(edit.quote).value_or(QuoteFinder::Match{}).times_said > uses.size();
}

class Checker {
public:
    Checker(const Change& change, Draft& draft)
        : change_{change},
          draft_{draft},
          old_{draft.find(change.path)},
          note_{old_ ? *old_ : new_note(change, draft.workspace())} {
        if (old_) of_note_.add(old_->current_text() + "\n" + old_->frontmatter().text("description"), std::nullopt);
    }

    CheckedChange run() {
        for_each_edit(change_, [this](const Edit& edit) { take(edit); });
        if (checked_.citations.empty()) return {};
        if (old_ && change_.action == Action::create) throw Error{"the note exists already; use REFINE to add to it"};
        if (old_ && !change_.description.empty()) note_.set_field("description", without_links(change_.description));
        hold_for_figures(change_.name + "\n" + change_.description, sources_);
        require_nothing_forgotten();
        hold_for_great_loss();
        checked_.notes[change_.path] = std::make_shared<const DigestNote>(std::move(note_));
        return checked_;
    }

private:
    void take(const Edit& edit) {
        check_form(edit, change_.action);
        const CheckedEvidence evidence = check_evidence(edit, change_, note_, draft_);
        const EditEffect effect = make_edit(note_, edit, change_, evidence, draft_);
        if (effect.statements.empty()) return;
        checked_.citations.push_back({edit.source, edit.quote, effect.statements, {}, traits_of(edit, evidence)});
        sources_.push_back(&evidence.source);
        of_note_.add(project_name(evidence.source.note.project), std::nullopt);  // as in "k8s-infra"
        if (edit.op == Edit::Op::confirm) return;
        hold_for_figures(edit.text, {&evidence.source});
        hold(effect.doubt);
        for (const auto& old : effect.replaced) {
            checked_.citations.back().replaced.push_back(old.id);
            if (const auto text = spoken_form(old.text); !is_about(text, edit, evidence.source.note))
                hold(fmt::format("its quote is not about \"{}\"", shorten(text, 60)));
        }
        if (evidence.voice == Voice::brought_in && bucket_of(draft_.workspace(), change_.path) == Bucket::personal)
            hold("only a document backs this personal statement");
        if (evidence.voice == Voice::assistant && bucket_of(draft_.workspace(), change_.path) == Bucket::personal)
            hold(std::string{not_typed});
        if (is_rule_list(note_) && edit.op != Edit::Op::remove &&
            !is_typed_rule(edit, evidence.source.note, draft_.context()))
            hold(std::string{not_typed});
    }

    StatementTraits traits_of(const Edit& edit, const CheckedEvidence& evidence) const {
        if (edit.op == Edit::Op::remove) return {{}, evidence.voice};
        const auto text = without_day_said(spoken_form(edit.op == Edit::Op::confirm ? edit.old : edit.text));
        const StatementKind kind = edit.kind ? *edit.kind
                                   : is_rule_list(note_)
                                       ? StatementKind::rule
                                       : kind_by_wording(text, bucket_of(draft_.workspace(), change_.path));
        return {kind, evidence.voice, last_day_of(text, kind, evidence.day)};
    }

    // Two statements that only add up to a change, such as living in Lyon and moving to Ghent, need share no word.
    static bool is_about(const std::string& old, const Edit& edit, const Source& source) {
        const auto has_quote = [quote = comparable(edit.quote)](std::string_view text) {
            return contains(comparable(text), quote);
        };
        const auto block = std::ranges::find_if(source.blocks, has_quote, &SourceBlock::text);
        const auto said = block == source.blocks.end() ? edit.quote : sentences_with(block->text, has_quote);
        return share_a_topic(old, said) ||
               (share_a_topic(old, spoken_form(edit.text)) && share_a_topic(edit.text, said)) ||
               Claim{said}.replaces(Claim{old});
    }

    void hold_for_great_loss() {
        std::size_t lost = 0;
        for (const auto& citation : checked_.citations) lost += citation.replaced.size();
        const std::size_t had = old_ && lost >= great_loss ? old_->statements().size() : 0;
        if (lost >= great_loss && (2 * lost > had || lost >= 3 * great_loss))
            hold(fmt::format("it takes away {} of the note's {}", lost, counted(had, "statement")));
    }

    // The change may have been proposed before the user had the words forgotten.
    void require_nothing_forgotten() const {
        const Forgotten& forgotten = draft_.forgotten();
        if (!forgotten.has_words()) return;
        auto text = join({change_.path, change_.name, change_.description, change_.summary}, "\n");
        for (const auto& edit : change_.edits) text += "\n" + edit.section + "\n" + edit.text;
        if (!forgotten.occurs_in(text + "\n" + join(change_.tags.value_or(Strings{}), "\n"))) return;
        for (const auto* source : sources_)
            for (const auto& block : source->note.blocks)
                if (forgotten.occurs_in(block.text)) return;
        throw Error{"it holds words that were forgotten"};
    }

    void hold_for_figures(std::string_view text, const std::vector<const CitableSource*>& sources) {
        if (const auto figure = unsourced_figure(text, of_note_, sources))
            hold(fmt::format("the figure {} is in neither the source nor the note", *figure));
    }

    void hold(std::string reason) {
        if (checked_.held_because.empty()) checked_.held_because = std::move(reason);
    }

    const Change& change_;
    Draft& draft_;
    NotePointer old_;
    DigestNote note_;
    KnownFigures of_note_;
    std::vector<const CitableSource*> sources_;
    CheckedChange checked_;
};

}  // namespace

void for_each_edit(const Change& change, const std::function<void(const Edit&)>& take) {
    for (std::size_t i = 0; i < change.edits.size(); ++i) {
        try {
            take(change.edits[i]);
        } catch (const Error& error) {
            throw Error{"edit {}: {}", i + 1, error.what()};
        }
    }
}

void check_path(const std::string& path, const Workspace& workspace) {
    if (!bucket_of(workspace, path) || !path.ends_with(".md") || normal_path(path) != path)
        throw Error{"the path must be a .md file in {0}/personal, {0}/procedure or {0}/wiki", workspace.folders.digest};
    for (const auto part : split(path, '/')) require_file_name(part, "the path's part");
    if (workspace.file(path) != workspace.root + "/" + path) throw Error{"the path goes through a symbolic link"};
}

DigestNote new_note(const Change& change, const Workspace& workspace) {
    if (change.name.empty() || change.description.empty()) throw Error{"CREATE needs a \"name\" and a \"description\""};
    const bool is_list = change.name == rule_list_name(change.project) && may_be_rule_list(workspace, change.path);
    const Value fields = Value::map({{"name", without_links(change.name)},
                                     {"kind", is_list ? rule_list_kind : ""},
                                     {"description", without_links(change.description)},
                                     {"project", change.project},
                                     {"memory_tags", change.tags ? Value{tidy_tags(*change.tags)} : Value{}},
                                     {"engine", change.model}});
    return DigestNote{fmt::format("{}\n# {}\n", format_frontmatter(fields), as_plain_line(without_links(change.name)))};
}

CheckedChange check_change(const Change& change, Draft& draft) {
    if (change.action == Action::skip) {
        if (!change.edits.empty()) throw Error{"SKIP takes no edits"};
        return {};
    }
    check_path(change.path, draft.workspace());
    if (change.edits.empty()) throw Error{"it has no edits"};
    // A redo without a model may make the very change again that it has withdrawn.
    const bool is_rebuilt = draft.context().redo && change.model == extractive_name;
    if (!is_rebuilt && draft.table().has_change(change.id()) && !is_said_again(change, draft)) return {change.id()};
    if (change.action != Action::create && !draft.find(change.path))
        throw Error{"the note does not exist; use CREATE to make it"};
    CheckedChange checked = change.action == Action::move   ? check_move(change, draft)
                            : change.action == Action::redo ? check_redo(change, draft)
                                                            : Checker{change, draft}.run();
    checked.id = change.id();
    for (const auto& [path, note] : checked.notes) checked.before[path] = draft.find(path);
    if (checked.notes.empty() || !checked.held_because.empty()) return checked;
    checked.held_because =
        change.doubt.empty() && draft.context().review_everything ? "every change is being reviewed" : change.doubt;
    return checked;
}

}  // namespace reme
