#pragma once
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/value.hpp"
#include "history/repository.hpp"
#include "workspace/state.hpp"

namespace reme {

// What becomes of a person's edits to a digest note that is about to be written.
enum class HandEdits { commit_first, include };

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
    std::string write_and_commit(const std::vector<FileContent>& notes, const std::string& message,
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

    // With no commit, deletes it.
    void set_reference(const std::string& name, const std::string& commit);

    // Null before the first write.
    const Repository* repository() const { return repository_ ? &*repository_ : nullptr; }

private:
    struct Write {
        FileContent note;
        std::string before;  // a hash of the text that it replaces
    };

    struct Step {
        std::vector<Write> writes;
        Strings paths;
        CommitInfo info;
    };

    std::string fingerprint(const std::string& path) const;
    void journal(const Step& step) const;
    std::string take(const Step& step);
    void without_files(const std::function<void()>& work);
    std::string commit_proposal(Proposal proposal);
    void advance(const Value& step);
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
