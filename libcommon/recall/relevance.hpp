#pragma once
#include "base/text.hpp"

namespace reme {

// What a prompt wants of the memory.
enum class Asking : std::uint8_t {
    order,     // nothing, as far as it says
    aside,     // a question, about what is at hand or in the middle of an order
    question,  // that stands by itself
    past,      // what was said or done
    recap,     // where the work was left
};

Asking asking_of(std::string_view prompt);

// Its terms, less those that steer any task.
Strings telling_terms(std::string_view text);

// The first few of the lines that tell of an error, and of the files that a short prompt names.
Strings errors_in(std::string_view prompt);
Strings paths_in(std::string_view prompt);

// What to look up for a prompt: its prose as a whole, and then its sentences one by one, since a long prompt is about
// several things. Pasted code and logs give only their error messages. None for "continue" and its like.
Strings queries_for(std::string_view prompt);

// Whether the text shares enough with the query to be about the same thing. A high score does not show that, since
// one everyday word is all of a short prompt.
bool is_about(std::string_view text, std::string_view query, std::size_t enough_words = 2);

// The same for a chore, where words are shared by chance all the time: the longer the query, the more it takes.
bool bears_on_chore(std::string_view text, std::string_view query);

// Whether the text has nearly all the words of an error. Paths and line numbers may differ.
bool has_error(std::string_view text, std::string_view error);

// Whether the query has an identifier, such as GetAuthor or max_age, that the text lacks.
bool lacks_identifier(std::string_view text, std::string_view query);

// Whether the prompt has the name as a word of its own.
bool names(std::string_view prompt, std::string_view name);

}  // namespace reme
