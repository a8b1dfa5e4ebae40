#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/text.hpp"

namespace reme {

// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_{number} {}
    Descriptor(Descriptor&& other) noexcept : number_{std::exchange(other.number_, -1)} {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor();

    int get() const { return number_; }
    explicit operator bool() const { return number_ >= 0; }

private:
    int number_;
};

// A whole file, mapped for reading.
class MappedFile {
public:
    explicit MappedFile(const std::string& path);
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;
    ~MappedFile();

    std::string_view bytes() const { return bytes_; }

private:
    std::string_view bytes_;
};

// Whether a write must reach the disk before it returns. Only what can be rebuilt may skip that.
enum class Sync { yes, no };

bool exists(const std::string& path);
bool is_folder(const std::string& path);
bool is_symbolic_link(const std::string& path);
std::uint64_t file_size(const std::string& path);        // 0 if absent
std::int64_t modified_seconds(const std::string& path);  // 0 if absent

// In nanoseconds; 0 if absent.
struct FileTimes {
    std::int64_t modified = 0;
    std::int64_t changed = 0;
};

FileTimes file_times(const std::string& path);

// Names in the folder, sorted; none if it is absent.
Strings list_folder(const std::string& path);

// Makes missing parents too.
void make_folders(const std::string& path, unsigned mode = 0777);

std::string read_all(int descriptor, std::string_view name);
std::string read_file(const std::string& path);
std::optional<std::string> read_file_if_any(const std::string& path);

// Replaces the file atomically, keeping its permissions, and makes its folder if need be.
void write_file(const std::string& path, std::string_view bytes, Sync sync = Sync::yes);

// As write_file, and returns what the file held at the moment when it was replaced.
std::optional<std::string> exchange_file(const std::string& path, std::string_view bytes);

// As write_file, with the permissions of the original.
void copy_file(const std::string& from, const std::string& to);

// Appends whole lines, after ending or completing a last line that a crash cut short. A failed append leaves the file
// as it was. The caller holds a lock that covers the file.
void append_lines(const std::string& path, std::string_view lines, Sync sync = Sync::yes);

// Removes what a killed write_file left in the folder. The caller holds the lock that all its writers take.
void remove_temporary_files(const std::string& folder);

// Does nothing if the file is absent.
void remove_file(const std::string& path);

// With all that it holds. Symbolic links are removed, not followed.
void remove_folder(const std::string& path);

// A private folder in the system's temporary one, removed with the object.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const std::string& path() const { return path_; }

private:
    std::string path_;
};

}  // namespace reme
