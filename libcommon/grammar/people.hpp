#pragma once
#include <string_view>

namespace reme {

// These take a lower-case base form, in English or Chinese.

// A common first name that is not also an everyday word.
bool is_given_name(std::string_view word);

// "sister", "husband".
bool is_kin_noun(std::string_view word);

// What only a person can be to someone: kin, "friend", "manager".
bool is_role_noun(std::string_view word);

}  // namespace reme
