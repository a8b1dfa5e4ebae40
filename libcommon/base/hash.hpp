#pragma once
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace reme {

// XXH3. Ids made from it are stored in workspaces, so it can never change.
std::uint64_t hash_bytes(std::string_view bytes);

// Sixteen hex digits that stand for these parts in this order.
std::string hash_id(std::initializer_list<std::string_view> parts);

// Sixteen random hex digits.
std::string random_id();

}  // namespace reme
