#pragma once
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

#include "base/error.hpp"

namespace reme {

// An index file is not what was written. The index is then built again.
class DamagedIndex : public Error {
public:
    DamagedIndex() : Error{"the index is damaged; run 'reme-index rebuild'"} {}
};

inline void put_number(std::string& bytes, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
    bytes += static_cast<char>(number);
}

inline void put_text(std::string& bytes, std::string_view text) {
    put_number(bytes, text.size());
    bytes += text;
}

template <typename Row>
std::string_view bytes_of(std::span<const Row> rows) {
    return {reinterpret_cast<const char*>(rows.data()), rows.size_bytes()};
}

// Reads what put_number and put_text wrote, and never past the end.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : at_{bytes.data()}, end_{bytes.data() + bytes.size()} {}

    bool done() const { return at_ == end_; }

    std::uint64_t number() {
        std::uint64_t number = 0;
        for (int shift = 0; at_ != end_ && shift < 64; shift += 7) {
            const auto byte = static_cast<unsigned char>(*at_++);
            number |= std::uint64_t{byte & 0x7fU} << shift;
            if (byte < 0x80) return number;
        }
        throw DamagedIndex{};
    }

    std::uint32_t small_number() { return static_cast<std::uint32_t>(number()); }

    std::string_view text() {
        const auto size = number();
        if (size > static_cast<std::size_t>(end_ - at_)) throw DamagedIndex{};
        at_ += size;
        return {at_ - size, size};
    }

private:
    const char* at_;
    const char* end_;
};

}  // namespace reme
