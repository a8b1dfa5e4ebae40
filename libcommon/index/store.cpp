#include "index/store.hpp"

#include "base/hash.hpp"

namespace reme {
namespace {

constexpr std::string_view segment_suffix = ".segment";

Snapshot decode_manifest(std::string_view bytes, std::uint64_t layout, const std::string& folder) {
    ByteReader outer{bytes};
    const auto content = outer.text();
    ByteReader reader{content};
    if (outer.number() != hash_bytes(content) || reader.number() != layout) throw DamagedIndex{};
    Snapshot snapshot{{}, reader.number()};
    while (!reader.done()) {
        Part& part = snapshot.parts.emplace_back();
        part.file = reader.text();
        if (contains(part.file, "/")) throw DamagedIndex{};
        part.segment = Segment::from_file(folder + "/" + part.file);
        for (auto count = reader.number(); count > 0; --count) {
            part.dead.push_back(reader.small_number());
            if (part.dead.back() >= part.segment->note_count()) throw DamagedIndex{};
        }
    }
    return snapshot;
}

}  // namespace

IndexStore::IndexStore(const Workspace& workspace, Area area)
    : folder_{workspace.file(fmt::format("{}/index/{}", workspace.folders.metadata, area_name(area)))},
      layout_{hash_bytes(fmt::format("{}\n{}\n{}", index_format, workspace.folders.daily, workspace.folders.digest))} {}

std::string IndexStore::read_manifest() const {
    try {
        return read_file_if_any(folder_ + "/manifest").value_or("");
    } catch (const Error&) {
        return {};
    }
}

Snapshot IndexStore::load() const {
    // A writer may remove a segment between our reading the manifest and opening it.
    for (int attempt = 0; attempt < 5; ++attempt) {
        manifest_ = read_manifest();
        if (manifest_.empty()) break;
        try {
            return decode_manifest(manifest_, layout_, folder_);
        } catch (const DamagedIndex&) {
            if (unchanged()) break;
        }
    }
    return {};
}

bool IndexStore::unchanged() const { return read_manifest() == manifest_; }

Lock IndexStore::lock() const {
    Lock lock{folder_ + "/lock"};
    make_ignored_folder(folder_);
    return lock;
}

std::optional<Lock> IndexStore::try_lock() const {
    auto lock = Lock::attempt(folder_ + "/lock");
    if (lock) make_ignored_folder(folder_);
    return lock;
}

Part IndexStore::save_segment(std::string_view bytes) const {
    auto name = random_id().append(segment_suffix);
    write_file(folder_ + "/" + name, bytes, Sync::no);
    return {Segment::from_file(folder_ + "/" + name), name, {}};
}

void IndexStore::publish(const Snapshot& snapshot) const {
    std::string content;
    put_number(content, layout_);
    put_number(content, snapshot.stamp_sum);
    Strings used;
    for (const auto& part : snapshot.parts) {
        used.push_back(part.file);
        put_text(content, part.file);
        put_number(content, part.dead.size());
        for (const auto note : part.dead) put_number(content, note);
    }
    std::string manifest;
    put_text(manifest, content);
    put_number(manifest, hash_bytes(content));
    write_file(folder_ + "/manifest", manifest, Sync::no);
    manifest_ = manifest;

    remove_temporary_files(folder_);
    for (const auto& name : list_folder(folder_))
        if (name.ends_with(segment_suffix) && !has(used, name)) remove_file(folder_ + "/" + name);
}

}  // namespace reme
