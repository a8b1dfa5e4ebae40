#pragma once
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace reme {

// Finds the names of known subjects in a text, in the singular or the plural.
class Mentions {
public:
    // A name of several capitalised words is also found by its first, unless that is an ordinary word or is shared.
    void add(const std::string& name, const std::string& value);

    struct Mention {
        std::size_t begin;
        std::size_t end;
        std::string value;
    };

    // In order, the longest where several start together, and none inside code or a link.
    std::vector<Mention> find_in(std::string_view text) const;

    // The value of the subject that the whole phrase names; empty if none does.
    std::string lookup(std::string_view phrase) const;

private:
    struct Entry {
        std::string value;  // empty for a short form that several share
        bool needs_capital = false;
        bool is_short_form = false;
        bool is_everyday = false;  // then only a capital in mid-sentence shows it to be a name
    };

    const Entry* entry_for(std::string_view phrase) const;

    std::map<std::string, Entry> entries_;
};

// Whether it is too common to name anything, as "file", "else" or any plain plural is.
bool is_everyday_word(std::string_view word);

// Whether each of its words has a capital, as in a name.
bool is_capitalised(std::string_view name);

}  // namespace reme
