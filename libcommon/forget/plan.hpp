#pragma once
#include <optional>
#include <vector>

#include "forget/dialog_edit.hpp"
#include "forget/documents.hpp"
#include "forget/forget.hpp"
#include "forget/history_edit.hpp"
#include "forget/scrubber.hpp"
#include "history/holds.hpp"
#include "history/rewrite.hpp"
#include "study/forgetting.hpp"

namespace reme {

struct NoteEdit {
    NoteFile before;
    std::optional<NoteFile> after;
};

// A file that was kept when a note was replaced or deleted.
struct CopyEdit {
    std::string folder;
    std::string path;
    std::optional<StoredFile> after;
};

// All that a forgetting would change. Making one only reads.
class ForgetPlan {
public:
    // `repository` is null if there is none.
    ForgetPlan(const ForgetRequest& request, const Workspace& workspace, const Clock& clock,
               const Repository* repository);

    ForgetReport report() const;
    // Of its commit.
    std::string message() const;

    // Whether a topic of the agenda holds the words, or comes from a note that goes.
    bool takes_topic(const Value& record) const;

    WordRun words;
    std::vector<DialogEdit> dialogs;
    std::vector<NoteEdit> notes;
    std::vector<Hold> holds;
    Strings chats;  // transcripts of the chat job that hold the words, or cite a note that changes
    std::vector<DocumentEdit> documents;
    std::vector<CopyEdit> copies;
    std::optional<StudyForgetting> study;
    std::set<std::string> statements;  // the ids of those that go
    std::optional<HistoryEdit> history;

private:
    void learn(const std::vector<NoteFile>& present);
    void plan_notes(const std::vector<NoteFile>& present);
    void plan_holds();
    void plan_copies();
    RewriteRules rules() const;
    std::optional<StoredFile> scrub_file(StoredFile file) const;
    Strings out_of_reach() const;

    const ForgetRequest& request_;
    const Workspace& workspace_;
    const Repository* repository_;
    Scrubber scrubber_;
};

}  // namespace reme
