#pragma once
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash.hpp"

namespace reme {

// Numbers distinct strings from 0, in the order first seen. Indexing looks up every token, so this is one flat array
// and one buffer rather than a node for each string.
class StringTable {
public:
    std::uint32_t size() const { return static_cast<std::uint32_t>(ends_.size() - 1); }

    std::string_view operator[](std::uint32_t number) const {
        return {texts_.data() + ends_[number], ends_[number + 1] - ends_[number]};
    }

    std::uint32_t number_of(std::string_view text) {
        const auto hash = static_cast<std::uint32_t>(hash_bytes(text));
        std::size_t at = hash & (slots_.size() - 1);
        for (; slots_[at].number != vacant; at = (at + 1) & (slots_.size() - 1))
            if (slots_[at].hash == hash && (*this)[slots_[at].number] == text) return slots_[at].number;
        slots_[at] = {hash, size()};
        texts_ += text;
        ends_.push_back(static_cast<std::uint32_t>(texts_.size()));
        if (ends_.size() * 2 > slots_.size()) grow();
        return size() - 1;
    }

private:
    static constexpr std::uint32_t vacant = ~0U;

    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t number = vacant;
    };

    void grow() {
        std::vector<Slot> larger(slots_.size() * 2);
        for (const Slot slot : slots_) {
            if (slot.number == vacant) continue;
            std::size_t at = slot.hash & (larger.size() - 1);
            while (larger[at].number != vacant) at = (at + 1) & (larger.size() - 1);
            larger[at] = slot;
        }
        slots_ = std::move(larger);
    }

    std::vector<Slot> slots_ = std::vector<Slot>(1024);
    std::string texts_;
    std::vector<std::uint32_t> ends_{0};
};

}  // namespace reme
