#pragma once
#include "base/text.hpp"

namespace reme {

// What a topic's title is about, for knowing it again in other words.
class Gist {
public:
    explicit Gist(std::string_view title);

    // "Renew the TLS certificate" and "Get the certificate renewed" are; the same errand for another client is not.
    bool is_same(const Gist& other) const;

    // Whether the sentence says that this was done or called off.
    bool is_ended_by(std::string_view sentence) const;

    bool is_answered_by(std::string_view sentence) const;

private:
    bool has_term(const std::string& term) const { return term == verb_ || has(objects_, term); }

    // The share of our objects that the other has; 0 if each names someone whom the other does not.
    double covered_by(const Gist& other) const;

    std::string verb_;  // the first word, if it is one
    Strings objects_;
    Strings names_;  // and figures
    Strings past_verbs_;
};

}  // namespace reme
