#pragma once
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "changes/draft.hpp"
#include "changes/unit.hpp"
#include "judge/builtin/mentions.hpp"
#include "remarks/remarks.hpp"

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

    // Learns the fullest form of each name, and who is a person.
    void learn(const std::vector<const Remark*>& remarks);

    Subject for_phrase(const Phrase& phrase, const Parsed& sentence) const;

    // What a sentence is about, if it names that.
    std::optional<Subject> of_sentence(const Parsed& sentence) const;

private:
    void add(const Subject& subject);

    const Subject* find(std::string_view phrase) const;

    std::map<std::string, Subject> by_name_;
    std::map<std::string, std::string> full_names_;  // of those whose note goes by a first name
    Mentions mentions_;
    KnownNames known_names_;
};

}  // namespace reme
