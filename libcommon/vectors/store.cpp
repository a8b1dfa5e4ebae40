#include "vectors/store.hpp"

#include <atomic>
#include <cmath>
#include <cstring>
#include <map>

#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "vectors/dot.hpp"
#include "vectors/local_model.hpp"

// A file is a Header and then rows: a RowHead and the bytes of a vector.

namespace reme {
namespace {

constexpr std::size_t rows_per_file = 2048;
constexpr std::size_t max_small_files = 16;

struct Header {
    std::uint64_t checksum = 0;  // of all that follows it
    std::uint64_t dimensions = 0;
};

struct RowHead {
    std::uint64_t key = 0;
    double scale = 0;  // turns the bytes into a vector of length one
};

std::size_t padded(std::size_t dimensions) {
    return (dimensions + vector_lane_bytes - 1) / vector_lane_bytes * vector_lane_bytes;
}

std::string row_of(std::uint64_t key, const Vector& vector) {
    float largest = 0;
    for (const float value : vector) largest = std::max(largest, std::abs(value));
    std::string row(sizeof(RowHead) + padded(vector.size()), '\0');
    double squares = 0;
    for (std::size_t i = 0; i < vector.size() && largest > 0; ++i) {
        const auto byte = std::lround(vector[i] / largest * 127);
        row[sizeof(RowHead) + i] = static_cast<char>(byte);
        squares += static_cast<double>(byte * byte);
    }
    const RowHead head{key, squares > 0 ? 1 / std::sqrt(squares) : 0};
    std::memcpy(row.data(), &head, sizeof head);
    return row;
}

RowHead head_of(std::string_view row) {
    RowHead head;
    std::memcpy(&head, row.data(), sizeof head);
    return head;
}

const std::int8_t* values_of(std::string_view row) {
    return reinterpret_cast<const std::int8_t*>(row.data() + sizeof(RowHead));
}

std::string folder_of(const Workspace& workspace) {
    return workspace.file(workspace.folders.metadata + "/index/vectors");
}

}  // namespace

struct VectorStore::File {
    File(const std::string& folder, std::string file_name) : name{std::move(file_name)}, mapped{folder + "/" + name} {
        if (mapped.bytes().size() > sizeof header) std::memcpy(&header, mapped.bytes().data(), sizeof header);
        row_bytes = sizeof(RowHead) + padded(std::min<std::size_t>(header.dimensions, 1 << 20));
        count = header.dimensions == 0 ? 0 : (mapped.bytes().size() - sizeof header) / row_bytes;
    }

    bool is_sound() const {
        return count > 0 && header.checksum == hash_bytes(mapped.bytes().substr(sizeof header.checksum));
    }
    std::string_view row(std::size_t number) const {
        return mapped.bytes().substr(sizeof header + number * row_bytes, row_bytes);
    }

    std::string name;
    MappedFile mapped;
    Header header;
    std::size_t row_bytes = 0;
    std::size_t count = 0;
};

VectorStore::VectorStore(const Workspace& workspace, std::string space)
    : folder_{folder_of(workspace)}, space_{std::move(space)} {
    for (const auto& name : list_folder(folder_)) {
        try {
            if (name.starts_with(space_)) files_.push_back(std::make_shared<const File>(folder_, name));
        } catch (const Error&) {
            continue;  // a writer has just put its rows in another file
        }
    }
}

VectorStore::Scan::Scan(const VectorStore& store) {
    std::size_t rows = 0;
    for (const auto& file : store.files_) rows += file->count;
    keys_.reserve(rows);
    for (const auto& file : store.files_) {
        if (!file->is_sound()) continue;
        files_.push_back(file);
        starts_.push_back(keys_.size());
        for (std::size_t i = 0; i < file->count; ++i) keys_.push_back(head_of(file->row(i)).key);
    }
    table_ = std::make_unique<const KeyTable>(keys_);
    cosines_.resize(keys_.size());
}

void VectorStore::Scan::compare_with(const Vector& query) {
    const auto wanted = row_of(0, query);
    const double scale = head_of(wanted).scale;
    const DotProduct dot = best_dot_product();
    std::atomic<std::size_t> next = 0;
    in_parallel(std::min(core_count(), files_.size()), [&](std::size_t /*thread*/) {
        // The last files are the likeliest to be in the processor's cache still.
        for (std::size_t done = 0; (done = ++next) <= files_.size();) {
            const std::size_t number = files_.size() - done;
            const File& file = *files_[number];
            for (std::size_t i = 0; i < file.count && file.header.dimensions == query.size(); ++i) {
                const auto row = file.row(i);
                cosines_[starts_[number] + i] = static_cast<float>(
                    scale * head_of(row).scale * dot(values_of(wanted), values_of(row), padded(query.size())));
            }
        }
    });
}

bool VectorStore::has_length(std::size_t dimensions) const {
    return std::any_of(files_.begin(), files_.end(),
                       [&](const auto& file) { return file->header.dimensions == dimensions; });
}

void VectorStore::clear() {
    for (const auto& file : std::exchange(files_, {})) remove_file(folder_ + "/" + file->name);
}

std::vector<std::uint64_t> VectorStore::keys() const {
    std::vector<std::uint64_t> keys;
    for (const auto& file : files_)
        for (std::size_t i = 0, count = file->is_sound() ? file->count : 0; i < count; ++i)
            keys.push_back(head_of(file->row(i)).key);
    return keys;
}

Lock VectorStore::lock(const Workspace& workspace) {
    Lock lock{folder_of(workspace) + "/.lock"};
    make_ignored_folder(folder_of(workspace));
    return lock;
}

void VectorStore::write(const std::string& rows, std::size_t dimensions) {
    Header header{0, dimensions};
    std::string bytes(sizeof header, '\0');
    std::memcpy(bytes.data(), &header, sizeof header);
    bytes += rows;
    header.checksum = hash_bytes(std::string_view{bytes}.substr(sizeof header.checksum));
    std::memcpy(bytes.data(), &header, sizeof header);
    const auto name = fmt::format("{}-{}.vectors", space_, random_id());
    write_file(folder_ + "/" + name, bytes);
    files_.push_back(std::make_shared<const File>(folder_, name));
}

void VectorStore::add(std::span<const std::uint64_t> keys, const std::vector<Vector>& vectors) {
    std::string rows;
    std::size_t dimensions = 0;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (vectors[i].empty()) continue;
        rows += row_of(keys[i], vectors[i]);
        dimensions = vectors[i].size();
    }
    if (!rows.empty()) write(rows, dimensions);
}

std::string VectorStore::latest_space(const Workspace& workspace, VectorSource source) {
    const auto folder = folder_of(workspace) + "/";
    std::string latest;
    for (const auto& name : list_folder(folder))
        if (name.ends_with(".vectors") && is_local_space(name) == (source == VectorSource::local) &&
            (latest.empty() || modified_seconds(folder + name) > modified_seconds(folder + latest)))
            latest = name;
    return latest.substr(0, latest.find_first_of("-."));
}

void VectorStore::tidy(const std::function<bool(std::uint64_t)>& is_wanted, Thoroughly thoroughly) {
    std::erase_if(files_, [](const auto& file) { return !file->is_sound(); });
    std::size_t small_files = 0;
    std::size_t rows = 0;
    std::size_t wanted = 0;
    for (const auto& file : files_) {
        small_files += file->count < rows_per_file;
        rows += file->count;
        for (std::size_t i = 0; i < file->count; ++i) wanted += is_wanted(head_of(file->row(i)).key);
    }
    const bool mostly_unwanted = (thoroughly == Thoroughly::yes ? wanted : 2 * wanted) < rows;
    if (mostly_unwanted || small_files > max_small_files) {
        std::map<std::size_t, std::string> pending;  // by dimensions
        for (const auto& file : std::exchange(files_, {})) {
            if (!mostly_unwanted && file->count == rows_per_file) {
                files_.push_back(file);
                continue;
            }
            auto& kept = pending[file->header.dimensions];
            for (std::size_t i = 0; i < file->count; ++i) {
                if (is_wanted(head_of(file->row(i)).key)) kept += file->row(i);
                if (kept.size() == rows_per_file * file->row_bytes)
                    write(std::exchange(kept, {}), file->header.dimensions);
            }
        }
        for (const auto& [dimensions, kept] : pending)
            if (!kept.empty()) write(kept, dimensions);
    }
    remove_temporary_files(folder_);
    for (const auto& name : list_folder(folder_))
        if (name.ends_with(".vectors") && is_local_space(name) == is_local_space(space_) &&
            std::none_of(files_.begin(), files_.end(), [&](const auto& file) { return file->name == name; }))
            remove_file(folder_ + "/" + name);
}

}  // namespace reme
