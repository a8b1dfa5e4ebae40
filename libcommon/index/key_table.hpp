#pragma once
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace reme {

// Finds a key's place in a list of keys that are already good hashes. The list must outlive the table.
class KeyTable {
public:
    explicit KeyTable(std::span<const std::uint64_t> keys) : keys_{keys}, slots_(std::bit_ceil(keys.size() * 2 + 1)) {
        for (std::uint32_t i = 0; i < keys.size(); ++i) slots_[slot_for(keys[i])] = i + 1;
    }

    std::optional<std::size_t> find(std::uint64_t key) const {
        const auto number = slots_[slot_for(key)];
        return number == 0 ? std::nullopt : std::optional<std::size_t>{number - 1};
    }

private:
    std::size_t slot_for(std::uint64_t key) const {
        std::size_t at = key & (slots_.size() - 1);
        while (slots_[at] != 0 && keys_[slots_[at] - 1] != key) at = (at + 1) & (slots_.size() - 1);
        return at;
    }

    std::span<const std::uint64_t> keys_;
    std::vector<std::uint32_t> slots_;  // a key's place plus one
};

}  // namespace reme
