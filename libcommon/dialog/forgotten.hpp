#pragma once
#include <map>
#include <set>
#include <string>
#include <vector>

#include "dialog/message.hpp"
#include "workspace/state.hpp"

namespace reme {

// What the user has had forgotten, so that it does not come back. It holds hashes and times, never the text. Each
// machine appends to a file of its own under .state/forgotten/, and a second copy of each lies beside the dialogs.
class Forgotten {
public:
    explicit Forgotten(const Workspace& workspace);

    // Takes forgotten messages out, and sentences with forgotten words, and returns how many messages that touched.
    // What is dated after the forgetting, by its own time or by `day`, or is given to `remember`, is said anew.
    std::size_t keep_out(std::vector<Message>& messages, const std::string& session, std::optional<Date> day) const;

    bool has_words() const { return !words_.empty(); }
    bool occurs_in(std::string_view text) const { return words_forgotten_at(text).has_value(); }
    // The forgotten words that the text has, each with the time when they last were; and the same for a session.
    std::map<std::string, std::int64_t> times_of_words(std::string_view text) const;
    std::optional<Instant> time_of_session(const std::string& session) const;

    bool has_statement(const std::string& id) const { return times_.contains(id); }

    // For a commit that held forgotten text, and may not have been rewritten.
    bool has_commit(const std::string& id) const { return times_.contains(id); }
    // Grows with each forgetting.
    std::size_t size() const { return size_; }

    // These gather what save() writes.
    void add_words(const Strings& words);
    void add_session(const std::string& session);
    void add_message(const Message& message, const std::string& session);
    void add_statement(const std::string& id);
    void add_commit(const std::string& id);
    void save(Instant now);

    // Makes each copy of a file as long as the other.
    void mend_copies() const;

private:
    struct Words {
        std::size_t count;
        std::string salt;
        std::string hash;
        std::int64_t time;
    };

    std::optional<std::int64_t> time_of(const std::string& hash) const;
    std::optional<std::int64_t> words_forgotten_at(std::string_view text) const;

    std::string longer_copy(const std::string& name) const;
    std::set<std::string> names() const;

    State state_;
    std::string folders_[2];
    std::map<std::string, std::int64_t> times_;
    std::vector<Words> words_;
    std::size_t size_ = 0;
    Strings unsaved_;
};

}  // namespace reme
