#pragma once
#include <string>
#include <vector>

#include "base/text.hpp"
#include "grammar/phrases.hpp"

namespace reme {

struct Topic {
    Phrase phrase;
    double weight = 0;
};

// What the sentences are about, the most prominent first. A short form of a name counts for its long form.
std::vector<Topic> rank_topics(const std::vector<const Parsed*>& sentences);
std::vector<Topic> rank_topics(const Strings& sentences);

// The names that stand out among the topics: people, firms, products.
Strings tags_from(const std::vector<Topic>& topics);

// Its main clause: "Thumbnail worker crashes on large uploads".
std::string name_of_problem(const Parsed& sentence);

}  // namespace reme
