#pragma once
#include <string_view>
#include <vector>

namespace reme {

// Whether a value that a pattern has found is a secret.

// $TOKEN, <your key>, {password}, %s, None, getenv("KEY").
bool is_placeholder(std::string_view value);

// Also what is code unless it is in quotes: os.environ[, config.password, lexer->next(, DEFAULT_KEY, *cursor++.
bool only_refers(std::string_view value);

// Letters with a digit or a sign.
bool looks_random(std::string_view value);

// ERC-20, sha256, 4096-bit.
bool is_term(std::string_view value);

// "wrong", "required", "case-sensitive".
bool describes_password(std::string_view value);

// The secret parts of what was found.
using Check = std::vector<std::string_view> (*)(std::string_view found);

// By its name in shapes.txt:
//   all            whatever was found
//   given          but no placeholder
//   value          nor code
//   argument       nor a plain word of the sentence that names the flag
//   password       what looks random
//   near_password  the same, but no path, address or name from code
//   word           a password that may be a plain word
//   phrase         plain words that form no sentence
//   seed           twelve or more of those
//   key            long and random
//   card           digits with the check digit of a payment card
//   cookies        the values among name=value that look random
//   fields         the values of YAML's name: value
Check check_named(std::string_view name);

}  // namespace reme
