#pragma once
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace reme {

// Takes a large input apart without holding more than one piece of it.
class ByteStream {
public:
    // Fills a buffer, and gives 0 at the end.
    using Source = std::function<std::size_t(char*, std::size_t)>;

    explicit ByteStream(Source source) : source_{std::move(source)} {}

    static ByteStream of_file(const std::string& path, std::uint64_t offset = 0);
    static ByteStream of_text(std::string text);

    // What comes next, with at least one whole line if there is one within `most` bytes. It stays unread.
    std::string_view peek(std::size_t most);
    void skip(std::size_t bytes) { at_ += bytes; }

    // Returns the bytes of the lines that were ended. One that is not ended yet is visited only with `to_the_end`.
    std::uint64_t for_each_line(const std::function<void(std::string_view)>& visit, bool to_the_end);

    // The text of each item of a JSON array. Throws if the array is cut short.
    void for_each_item(const std::function<void(std::string_view)>& visit);

    std::string rest();

    // Writes the rest to a new file.
    void save_as(const std::string& path);

private:
    // Drops what is read, and returns whether more came.
    bool fill();

    Source source_;
    std::string buffer_;
    std::size_t at_ = 0;
};

}  // namespace reme
