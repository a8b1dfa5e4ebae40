#include "dialog/byte_stream.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <memory>

#include <cstdio>
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/limits.hpp"

namespace reme {
namespace {

constexpr std::size_t chunk_bytes = 256 << 10;

}  // namespace

ByteStream ByteStream::of_file(const std::string& path, std::uint64_t offset) {
    const auto file = std::make_shared<Descriptor>(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!*file || (offset > 0 && lseek(file->get(), static_cast<off_t>(offset), SEEK_SET) < 0))
        throw_errno("read", path);
    return ByteStream{[file, path](char* target, std::size_t size) {
        for (;;) {
            if (const auto count = read(file->get(), target, size); count >= 0) return static_cast<std::size_t>(count);
            if (errno != EINTR) throw_errno("read", path);
        }
    }};
}

ByteStream ByteStream::of_text(std::string text) {
    ByteStream stream{[](char*, std::size_t) { return std::size_t{0}; }};
    stream.buffer_ = std::move(text);
    return stream;
}

bool ByteStream::fill() {
    buffer_.erase(0, std::exchange(at_, 0));
    const std::size_t old = buffer_.size();
    if (old > max_record_bytes) throw Error{"one of its records is larger than {} MiB", max_record_bytes >> 20};
    buffer_.resize(old + chunk_bytes);
    buffer_.resize(old + source_(buffer_.data() + old, chunk_bytes));
    return buffer_.size() > old;
}

std::string_view ByteStream::peek(std::size_t most) {
    while (buffer_.size() - at_ < most &&
           buffer_.find('\n', buffer_.find_first_not_of(" \t\r\n", at_)) == std::string::npos && fill()) {
    }
    return std::string_view{buffer_}.substr(at_);
}

std::uint64_t ByteStream::for_each_line(const std::function<void(std::string_view)>& visit, bool to_the_end) {
    std::uint64_t done = 0;
    for (std::size_t searched = 0;;) {
        if (const auto end = buffer_.find('\n', at_ + searched); end != std::string::npos) {
            visit(std::string_view{buffer_}.substr(at_, end - at_));
            done += end + 1 - std::exchange(at_, end + 1);
            searched = 0;
            continue;
        }
        searched = buffer_.size() - at_;
        if (searched > max_record_bytes) {  // such a line is a tool's output; its end is then no JSON, and passed over
            done += std::exchange(searched, 0);
            at_ = buffer_.size();
        }
        if (fill()) continue;
        if (to_the_end && searched > 0) visit(std::string_view{buffer_}.substr(at_));
        return done;
    }
}

void ByteStream::for_each_item(const std::function<void(std::string_view)>& visit) {
    std::size_t depth = 0;
    bool in_string = false;
    bool escaped = false;
    for (std::size_t length = 0; at_ + length < buffer_.size() || fill();) {
        const char c = buffer_[at_ + length++];
        if (in_string) {
            in_string = escaped || c != '"';
            escaped = !escaped && c == '\\';
            continue;
        }
        in_string = c == '"';
        if ((c == '[' || c == '{') && depth++ == 0) at_ += std::exchange(length, 0);
        const bool closes = depth > 0 && (c == ']' || c == '}') && --depth == 0;
        if (!closes && (c != ',' || depth != 1)) continue;
        if (const auto item = trim(std::string_view{buffer_}.substr(at_, length - 1)); !item.empty()) visit(item);
        at_ += std::exchange(length, 0);
        if (closes) return;
    }
    throw Error{"the list is cut short"};
}

void ByteStream::save_as(const std::string& path) {
    const std::unique_ptr<FILE, int (*)(FILE*)> file{std::fopen(path.c_str(), "wxe"), std::fclose};
    if (!file) throw_errno("write", path);
    for (; at_ < buffer_.size() || fill(); at_ = buffer_.size())
        if (std::fwrite(buffer_.data() + at_, buffer_.size() - at_, 1, file.get()) != 1) throw_errno("write", path);
    if (std::fflush(file.get()) != 0) throw_errno("write", path);
}

std::string ByteStream::rest() {
    while (fill()) {
    }
    return buffer_.substr(std::exchange(at_, buffer_.size()));
}

}  // namespace reme
