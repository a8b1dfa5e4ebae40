#pragma once
#include <optional>
#include <vector>

#include "forget/dialog_edit.hpp"
#include "forget/forget.hpp"
#include "forget/scrubber.hpp"
#include "history/holds.hpp"
#include "history/rewrite.hpp"
#include "study/forgetting.hpp"

namespace reme {

struct NoteEdit {
    NoteFile before;
    std::optional<NoteFile> after;
};

// All that a forgetting would change. Making one only reads.
class ForgetPlan {
public:
    // `repository` is null if there is none.
    ForgetPlan(const ForgetRequest& request, const Workspace& workspace, const Clock& clock,
               const Repository* repository);

    ForgetReport report() const;
    RewriteRules rules() const;

    // Whether a topic of the agenda holds the words, or comes from a note that goes.
    bool takes_topic(const Value& record) const;

    Strings words;
    std::vector<DialogEdit> dialogs;
    std::vector<NoteEdit> notes;
    std::vector<Hold> holds;
    Strings chats;     // transcripts of the chat job that hold the words, or cite a note that changes
    Strings rendered;  // resources whose text for searching holds the words
    std::optional<StudyForgetting> study;
    std::set<std::string> statements;  // the ids of those that go

private:
    void learn(const std::vector<NoteFile>& present);
    void plan_notes(const std::vector<NoteFile>& present);
    void plan_holds();
    std::size_t count_old_versions() const;
    Strings out_of_reach() const;

    const ForgetRequest& request_;
    const Workspace& workspace_;
    const Repository* repository_;
    Scrubber scrubber_;
};

}  // namespace reme
