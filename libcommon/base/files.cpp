#include "base/files.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <memory>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/limits.hpp"
#include "base/path.hpp"
#include "base/platform.hpp"

namespace reme {
namespace {

using Status = struct stat;

std::optional<Status> status_of(const std::string& path) {
    Status status{};
    if (stat(path.c_str(), &status) != 0) return std::nullopt;
    return status;
}

void write_all(const Descriptor& file, std::string_view bytes, Sync sync, const std::string& path) {
    while (!bytes.empty()) {
        const auto written = write(file.get(), bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) throw_errno("write", path);
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    if (sync == Sync::yes && fsync(file.get()) != 0) throw_errno("write", path);
}

// Makes a new or renamed entry durable. Some file systems cannot sync a folder, which is no reason to fail.
void sync_entry(const std::string& path) {
    const Descriptor folder{open(parent_of(path).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (folder) fsync(folder.get());
}

// The temporary file has one name for each target, so that the next write takes over what a killed one left. Writers
// of one target take turns.
Descriptor claim(const std::string& temporary, const std::string& path) {
    for (;;) {
        Descriptor file{open(temporary.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0666)};
        if (!file && errno == EACCES && exists(temporary) && unlink(temporary.c_str()) == 0) continue;
        if (!file) throw_errno("write", path);
        while (flock(file.get(), LOCK_EX) != 0 && errno == EINTR) {
        }
        Status own{};
        if (fstat(file.get(), &own) != 0) throw_errno("write", path);
        if (status_of(temporary).value_or(Status{}).st_ino != own.st_ino) continue;
        if (own.st_size > 0 && ftruncate(file.get(), 0) != 0) throw_errno("write", path);
        return file;
    }
}

// Of a last line that a crash cut short, and that is among these lines again.
std::size_t repeated_tail(const std::string& path, std::string_view lines) {
    const auto text = read_file(path);
    const auto tail = std::string_view{text}.substr(text.rfind('\n') + 1);
    const auto again = split_lines(lines);
    return std::any_of(again.begin(), again.end(),
                       [&](auto line) { return line.size() > tail.size() && line.starts_with(tail); })
               ? tail.size()
               : 0;
}

// Returns the old file, still open.
Descriptor replace_file(const std::string& path, std::string_view bytes, Sync sync) {
    make_folders(parent_of(path));
    const auto temporary = fmt::format("{}/.reme-{}.tmp", parent_of(path), hash_id({file_name(path)}));
    const Descriptor file = claim(temporary, path);
    Descriptor old;
    try {
        if (const auto status = status_of(path)) fchmod(file.get(), status->st_mode & 0777);
        write_all(file, bytes, sync, path);
        old = Descriptor{open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
        if (rename(temporary.c_str(), path.c_str()) != 0) throw_errno("write", path);
    } catch (const Error&) {
        unlink(temporary.c_str());
        throw;
    }
    if (sync == Sync::yes) sync_entry(path);
    return old;
}

}  // namespace

Descriptor::~Descriptor() {
    if (number_ >= 0) close(number_);
}

MappedFile::MappedFile(const std::string& path) {
    const Descriptor file{open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW)};
    Status status{};
    if (!file || fstat(file.get(), &status) != 0) throw_errno("read", path);
    const auto size = static_cast<std::size_t>(status.st_size);
    if (size == 0) return;
    const void* address = mmap(nullptr, size, PROT_READ, MAP_SHARED, file.get(), 0);
    if (address == MAP_FAILED) throw_errno("read", path);
    bytes_ = {static_cast<const char*>(address), size};
}

MappedFile::~MappedFile() {
    if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

bool exists(const std::string& path) { return status_of(path).has_value(); }

bool is_folder(const std::string& path) { return S_ISDIR(status_of(path).value_or(Status{}).st_mode); }

bool is_symbolic_link(const std::string& path) {
    Status status{};
    return lstat(path.c_str(), &status) == 0 && S_ISLNK(status.st_mode);
}

std::uint64_t file_size(const std::string& path) { return status_of(path).value_or(Status{}).st_size; }

std::int64_t modified_seconds(const std::string& path) { return status_of(path).value_or(Status{}).st_mtime; }

FileTimes file_times(const std::string& path) {
    const Status status = status_of(path).value_or(Status{});
    return times_of(status);
}

Strings list_folder(const std::string& path) {
    const std::unique_ptr<DIR, int (*)(DIR*)> folder{opendir(path.c_str()), closedir};
    if (!folder && errno != ENOENT && errno != ENOTDIR) throw_errno("list", path);
    Strings names;
    while (const dirent* entry = folder ? readdir(folder.get()) : nullptr)
        if (const std::string_view name = entry->d_name; name != "." && name != "..") names.emplace_back(name);
    std::sort(names.begin(), names.end());
    return names;
}

void make_folders(const std::string& path, unsigned mode) {
    if (is_folder(path)) return;
    make_folders(parent_of(path));
    if (mkdir(path.c_str(), mode) != 0 && !(errno == EEXIST && is_folder(path))) throw_errno("make the folder", path);
    sync_entry(path);
}

std::string read_all(int descriptor, std::string_view name) {
    Status status{};
    const bool sized = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    const std::size_t limit = sized ? max_whole_file_bytes : max_record_bytes;
    const auto too_large = [&] { return Error{"{} is larger than {} MiB", name, limit >> 20}; };
    if (sized && static_cast<std::size_t>(status.st_size) > limit) throw too_large();
    std::string bytes(sized ? static_cast<std::size_t>(status.st_size) + 1 : 65536, '\0');
    for (std::size_t size = 0;;) {
        if (size > limit) throw too_large();
        if (size == bytes.size()) bytes.resize(std::min(size * 2, limit + 1));
        const auto count = read(descriptor, bytes.data() + size, bytes.size() - size);
        if (count < 0 && errno != EINTR) throw_errno("read", name);
        if (count > 0) size += static_cast<std::size_t>(count);
        if (count == 0) {
            bytes.resize(size);
            return bytes;
        }
    }
}

std::string read_file(const std::string& path) {
    const Descriptor file{open(path.c_str(), O_RDONLY | O_CLOEXEC)};
    if (!file) throw_errno("read", path);
    return read_all(file.get(), path);
}

std::optional<std::string> read_file_if_any(const std::string& path) {
    const Descriptor file{open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
    if (!file && (errno == ENOENT || errno == ENOTDIR)) return std::nullopt;
    if (!file) throw_errno("read", path);
    return read_all(file.get(), path);
}

void write_file(const std::string& path, std::string_view bytes, Sync sync) { replace_file(path, bytes, sync); }

std::optional<std::string> exchange_file(const std::string& path, std::string_view bytes) {
    const Descriptor old = replace_file(path, bytes, Sync::yes);
    return old ? std::optional{read_all(old.get(), path)} : std::nullopt;
}

void copy_file(const std::string& from, const std::string& to) {
    write_file(to, MappedFile{from}.bytes());
    if (const auto original = status_of(from)) chmod(to.c_str(), original->st_mode & 0777);
}

void append_lines(const std::string& path, std::string_view lines, Sync sync) {
    make_folders(parent_of(path));
    const Descriptor file{open(path.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW, 0666)};
    if (!file) throw_errno("write", path);
    auto size = lseek(file.get(), 0, SEEK_END);
    char last = '\n';
    if (size > 0 && pread(file.get(), &last, 1, size - 1) != 1) throw_errno("read", path);
    if (const auto torn = last == '\n' ? 0 : repeated_tail(path, lines); torn > 0) {
        if (ftruncate(file.get(), size -= static_cast<off_t>(torn)) != 0) throw_errno("write", path);
        last = '\n';
    }
    try {
        write_all(file, std::string{last == '\n' ? "" : "\n"}.append(lines), sync, path);
    } catch (const Error&) {
        if (ftruncate(file.get(), size) != 0) throw_errno("write", path);
        throw;
    }
    if (size == 0 && sync == Sync::yes) sync_entry(path);
}

void remove_temporary_files(const std::string& folder) {
    for (const auto& name : list_folder(folder))
        if (name.starts_with(".reme-") && name.ends_with(".tmp")) remove_file(folder + "/" + name);
}

void remove_file(const std::string& path) {
    if (unlink(path.c_str()) != 0 && errno != ENOENT) throw_errno("remove", path);
}

void remove_folder(const std::string& path) {
    if (is_symbolic_link(path) || !is_folder(path)) return remove_file(path);
    for (const auto& name : list_folder(path)) remove_folder(fmt::format("{}/{}", path, name));
    if (rmdir(path.c_str()) != 0) throw_errno("remove", path);
}

TemporaryFolder::TemporaryFolder() : path_{resolve_path(variable("TMPDIR").value_or("/tmp")) + "/reme-XXXXXX"} {
    if (mkdtemp(path_.data()) == nullptr) throw_errno("make the folder", path_);
}

TemporaryFolder::~TemporaryFolder() {
    try {
        remove_folder(path_);
    } catch (const Error&) {
        return;  // the system clears its temporary folder in time
    }
}

}  // namespace reme
