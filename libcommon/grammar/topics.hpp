#pragma once
#include <string>
#include <vector>

#include "base/text.hpp"
#include "grammar/remarks.hpp"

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

// A few of the sentence's own words that name the trouble: "pnpm build stalls". Empty if it has none.
std::string name_of_problem(const Parsed& sentence);

// "Release Ferrybook" for "To release Ferrybook, run ...".
std::string name_of_method(const Parsed& sentence, const std::string& fallback);

}  // namespace reme
