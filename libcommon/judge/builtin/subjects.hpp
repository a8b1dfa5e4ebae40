#pragma once
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "changes/draft.hpp"
#include "changes/unit.hpp"
#include "grammar/remarks.hpp"
#include "judge/builtin/mentions.hpp"

namespace reme {

struct Subject {
    std::string name;
    Bucket bucket = Bucket::wiki;
    bool is_name = false;  // rather than an ordinary phrase

    bool is_person() const { return bucket == Bucket::personal; }
};

// The first longer name in the note that begins with this one; empty if it has none.
std::string full_name_in(const DigestNote& note, const std::string& first_name);

// What notes there are or could be: the digest's subjects, and those that one day's sentences bring up.
class Subjects {
public:
    Subjects(Draft& draft, const std::string& project);

    const KnownNames& known_names() const { return known_names_; }

    // Learns the fullest form of each name, who is a person, and which things come up again and again.
    void learn(const std::vector<const Remark*>& remarks);

    Subject for_phrase(const Phrase& phrase, const Parsed& sentence) const;

    // What a sentence is about. `before` is what the speaker was last talking about, for "it" and "she".
    struct Context {
        std::optional<Subject> thing;
        std::optional<Subject> person;
        bool same_turn = false;
    };
    std::optional<Subject> of_sentence(const Parsed& sentence, const Context& before) const;

private:
    void add(const Subject& subject);

    const Subject* find(std::string_view phrase) const;
    std::optional<Subject> most_prominent(const Parsed& sentence, std::size_t first_word) const;
    void learn_concepts(const std::vector<const Remark*>& remarks);

    std::map<std::string, Subject> by_name_;
    std::map<std::string, std::string> full_names_;  // of those whose note goes by a first name
    Mentions mentions_;
    KnownNames known_names_;
    std::map<std::string, int> counts_;  // of each phrase, by its key
};

}  // namespace reme
