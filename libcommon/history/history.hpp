#pragma once
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/value.hpp"
#include "history/diff.hpp"
#include "history/repository.hpp"
#include "history/rewrite.hpp"
#include "workspace/state.hpp"

namespace reme {

// What becomes of a person's edits to a digest note that is about to be written.
enum class HandEdits { commit_first, include };

// One file of a change. Nothing stands for a file that does not exist.
struct NoteWrite {
    std::string path;
    FileText before;  // the text that the change was made from
    FileText after;
    std::string earlier;  // a commit, whose bytes the file gets back if it is absent now or returns to that text

    // `after`, with whatever a person has made of `before` since.
    FileText onto(const FileText& present) const;
};

// The one way to change the digest. It holds the history's lock while it lives, and journals each step before taking
// it, so that after a crash the next History finishes that step first.
class History {
public:
    History(const Workspace& workspace, const Clock& clock);
    History(const History&) = delete;
    History& operator=(const History&) = delete;

    // Brings the statement table up to date, so that the next search need not.
    ~History();

    // Throws if these files could not be committed. Writes nothing.
    void require_committable(const Strings& paths) const;

    // On their own, so that blame tells a person's lines from ours. Does nothing before there is a repository.
    void commit_hand_edits();

    // Makes the repository if need be, and commits the hand edits. Call it before the first of the writes below.
    void begin();

    // These return the commit's id, or nothing if there was no difference.
    std::string commit_as_they_are(const Strings& paths, const CommitInfo& info);
    std::string write_and_commit(const std::vector<NoteWrite>& notes, const std::string& message,
                                 HandEdits edits = HandEdits::commit_first);
    std::string hold_for_review(const std::string& id, const std::vector<FileContent>& notes,
                                const std::string& message);

    // A commit that changes no file. It may make another commit part of the history.
    std::string record(const std::string& message, const std::string& merges = {});

    // Moves the branch on to a commit that follows from its last, with the files, and then holds these changes.
    struct Proposal {
        std::string id;
        std::vector<FileContent> notes;
        std::string message;
    };
    void advance_to(const std::string& commit, const std::vector<Proposal>& proposals);

    // Puts the rewritten commits in the place of the old ones, all or none, and erases what is then unused.
    void replace(const Rewrite& rewrite);

    // With no commit, deletes it.
    void set_reference(const std::string& name, const std::string& commit);

    // Null before the first write.
    const Repository* repository() const { return repository_ ? &*repository_ : nullptr; }

private:
    struct Step {
        std::vector<NoteWrite> writes;
        Strings paths;
        CommitInfo info;
    };

    void write(const NoteWrite& note) const;
    void journal(const Step& step) const;
    std::string take(const Step& step);
    void without_files(const std::function<void()>& work);
    std::string commit_proposal(Proposal proposal);
    void advance(const Value& step);
    void finish_replacing(const Value& references);
    void finish_journal();

    const Workspace& workspace_;
    const Clock& clock_;
    State state_;
    Lock lock_;
    std::string journal_file_;
    std::optional<Repository> repository_;
};

// libgit2 never packs, so this asks git to, where it is installed.
void pack_repository(const Workspace& workspace);

}  // namespace reme
