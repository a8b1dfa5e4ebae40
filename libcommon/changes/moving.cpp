#include "changes/moving.hpp"

#include "base/path.hpp"
#include "changes/editing.hpp"
#include "changes/unit.hpp"
#include "grammar/phrases.hpp"
#include "grammar/topics.hpp"
#include "statements/rule_lists.hpp"
#include "statements/statement.hpp"
#include "text/figures.hpp"
#include "workspace/sections.hpp"

namespace reme {
namespace {

class Mover {
public:
    Mover(const Change& change, Draft& draft)
        : change_{change}, draft_{draft}, old_{draft.find(change.path)}, note_{*old_} {}

    CheckedChange run() {
        for_each_edit(change_, [this](const Edit& edit) { take(edit); });
        if (checked_.citations.empty()) return {};
        const auto heir = checked_.citations.back().to;
        const bool emptied = note_.statements().empty();
        if (emptied) bequeath(targets_.at(heir), heir);

        Digest digest = draft_.scratch();
        for (auto& [path, target] : targets_) {
            if (!emptied && !draft_.find(path)) target.set_field(split_from_field, "[[" + change_.path + "]]");
            digest.put(path, DigestNote{with_links_moved(target.text(), path, {})});
        }
        digest.put(change_.path, note_);
        if (emptied) digest.remove(change_.path, heir);
        checked_.notes = digest.take_edits();
        return checked_;
    }

private:
    const std::string& project() const { return old_->frontmatter().text("project"); }

    DigestNote start_note(const std::string& path) {
        const bool is_first = !std::exchange(made_one_, true);
        Change created{
            .name = is_first && !change_.name.empty() ? change_.name : as_title(replace_all(file_stem(path), "-", " ")),
            .description = is_first ? change_.description : "",
            .tags = change_.tags.value_or(old_->frontmatter().fields["memory_tags"].texts()),
            .project = project(),
            .model = change_.model};
        if (created.description.empty()) created.description = created.name;
        KnownFigures known;
        known.add(old_->text(), std::nullopt);
        for (const auto& figure : figures_in(created.name + "\n" + created.description))
            if (!known.contains(figure))
                checked_.held_because = fmt::format("the figure {} is not in the note", figure);
        return new_note(created, draft_.workspace());
    }

    DigestNote& target_at(const std::string& path) {
        if (const auto known = targets_.find(path); known != targets_.end()) return known->second;
        if (path.empty() || path == change_.path) throw Error{"it needs a \"to\", the path of another note"};
        check_path(path, draft_.workspace());
        const auto existing = draft_.find(path);
        if (existing && existing->frontmatter().text("project") != project())
            throw Error{"{} is not of the same project as this note", path};
        const auto is_personal = [&](const std::string& place) {
            return bucket_of(draft_.workspace(), place) == Bucket::personal;
        };
        if (is_personal(path) && !is_personal(change_.path)) into_personal_ = true;
        DigestNote& target = targets_.try_emplace(path, existing ? *existing : start_note(path)).first->second;
        if (is_rule_list(target) && !is_rule_list(*old_)) throw Error{"only rules can move into the list {}", path};
        return target;
    }

    void take(const Edit& edit) {
        if (edit.op != Edit::Op::move) throw Error{"MOVE takes only move edits"};
        if (trim(edit.old).empty()) throw Error{"it needs an \"old\""};
        DigestNote& target = target_at(edit.to);
        if (!note_.states(statement_id(edit.old)) && target.states(statement_id(edit.old))) return;
        if (checked_.citations.empty() || checked_.citations.back().to != edit.to)
            checked_.citations.push_back({.to = edit.to});
        for (const auto& statement : statements_with(note_, edit.old)) {
            if (!statement.stands_alone)
                throw Error{"\"{}\" is part of a longer paragraph, a nested list or code", shorten(statement.text, 60)};
            if (into_personal_ && !note_.sources_of(statement.id).empty() && !draft_.is_users_own(statement.id, note_))
                checked_.held_because = "it moves words that are not the user's into a personal note";
            const auto ended = target.superseded_on(statement.id);
            if (!target.states(statement.id) &&
                !(ended && may_supersede(ended, day_of_statement(note_, statement.id, draft_.workspace()))))
                target.add_lines(edit.section.empty() ? statement.section : as_plain_line(trim(edit.section, "# \t\n")),
                                 {is_list_item(statement.text) ? statement.text : "- " + statement.text});
            Strings sources = note_.sources_of(statement.id);
            for (const auto& source : sources) target.back(statement.id, source);
            for (const auto& source : sources.empty() ? note_.sources_of({}) : Strings{}) target.back({}, source);
            note_.remove_line(note_.statement(statement.id)->line);
            note_.unback(statement.id, {});
            checked_.citations.back().statements.push_back(statement.id);
        }
    }

    void bequeath(DigestNote& heir, const std::string& path) {
        for (const auto& statement : note_.superseded())
            heir.add_lines(std::string{superseded_title}, {statement.text});
        for (const auto& [source, id] : note_.backings()) heir.back(id, source);

        for (const auto& title : note_.sections()) heir.make_section(title);
        const Value& fields = note_.frontmatter().fields;
        for (const auto& key : fields.keys())
            if (key != "aliases" && key != split_from_field && !heir.frontmatter().fields.has(key))
                heir.set_field(key, fields[key]);

        Strings names = old_->frontmatter().fields["aliases"].texts();
        names.insert(names.begin(), name_of(*old_, change_.path));
        const auto keys = keys_of(heir, path);
        std::erase_if(names, [&](const std::string& name) { return has(keys, subject_key(name)); });
        if (names.empty()) return;
        Strings aliases = heir.frontmatter().fields["aliases"].texts();
        aliases.insert(aliases.end(), names.begin(), names.end());
        heir.set_field("aliases", aliases);
    }

    const Change& change_;
    Draft& draft_;
    NotePointer old_;
    DigestNote note_;
    std::map<std::string, DigestNote> targets_;
    bool made_one_ = false;
    bool into_personal_ = false;
    CheckedChange checked_;
};

}  // namespace

CheckedChange check_move(const Change& change, Draft& draft) { return Mover{change, draft}.run(); }

}  // namespace reme
