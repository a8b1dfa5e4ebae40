#include "import/sources.hpp"

#include <zip.h>
#include <memory>
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"
#include "capture/flush.hpp"
#include "dialog/byte_stream.hpp"
#include "dialog/exports.hpp"
#include "documents/zstd_stream.hpp"
#include "workspace/names.hpp"

namespace reme {
namespace {

using Visit = std::function<void(Conversation)>;

// An export's other files are about the account.
bool holds_conversations(std::string_view name) {
    static const Pattern shard{R"(conversations(?:-\d+)?\.json)"};
    return shard.matches(file_name(name));
}

// By the first line that can be read, since a crash may have spoilt one.
bool is_transcript(std::string_view start) {
    for (const auto line : split_lines(start.substr(0, std::max(start.find('\n'), std::size_t{1} << 20))))
        if (const auto record = line.starts_with('{') ? parse_leniently(line) : std::nullopt)
            return record->has("type") && !record->has("role");
    return false;
}

// A subagent's transcript has no words of the user's.
void collect(const std::string& folder, std::vector<std::pair<std::int64_t, std::string>>& found) {
    static const Pattern wanted{R"((?i)\.(?:jsonl?|jsonl\.zst|zip)$)"};
    const Strings names = list_folder(folder);
    const bool is_export = std::any_of(names.begin(), names.end(), holds_conversations);
    for (const auto& name : names) {
        auto path = fmt::format("{}/{}", folder, name);
        if (name.starts_with('.') || name == "subagents" || name == "tool-results") continue;
        if (is_folder(path) && !is_symbolic_link(path))
            collect(path, found);
        else if (wanted.occurs_in(name) && (!is_export || !name.ends_with(".json") || holds_conversations(name)))
            found.emplace_back(modified_seconds(path), std::move(path));
    }
}

// Exported conversations are passed on one at a time; loose messages make one together.
class Records {
public:
    Records(const Clock& clock, const Visit& visit) : clock_{clock}, visit_{visit} {}

    void take(const JsonRecord& record) {
        if (auto exported = read_exported(record.value, clock_)) return visit_(std::move(*exported));
        auto messages = read_messages({record}, clock_);
        if (record.value["messages"].is_list()) return pass_on(std::move(messages));
        std::move(messages.begin(), messages.end(), std::back_inserter(loose_));
    }

    void finish() { pass_on(std::move(loose_)); }

private:
    void pass_on(std::vector<Message> messages) const {
        if (messages.empty()) return;
        // Many conversations begin with the same greeting, so the reply and what follows count too.
        Message opening = messages.front();
        for (std::size_t i = 1;
             i < std::min<std::size_t>(messages.size(), 3) && opening.text.size() < 40 && opening.id.empty(); ++i)
            opening.text += messages[i].text;
        visit_({derive_session_id({opening}), {}, std::move(messages)});
    }

    const Clock& clock_;
    const Visit& visit_;
    std::vector<Message> loose_;
};

void read_stream(ByteStream stream, const std::string& name, const Clock& clock, const Visit& visit) {
    if (stream.peek(4).starts_with("\xef\xbb\xbf")) stream.skip(3);
    if (const auto head = stream.peek(4).substr(0, 4); std::count(head.begin(), head.end(), '\0') % 4 != 0)
        stream = ByteStream::of_text(decode_text(stream.rest()));
    Records records{clock, visit};
    if (trim(stream.peek(100)).starts_with('[')) {
        std::size_t number = 0;
        stream.for_each_item([&](std::string_view item) {
            const auto place = fmt::format("item {}", ++number);
            auto value = parse_leniently(item);
            records.take({value ? std::move(*value) : parse_json(item, place), place});
        });
        return records.finish();
    }
    const auto start = trim(stream.peek(max_record_bytes));
    if (is_transcript(start)) {
        TranscriptReader reader{name, false, clock};
        stream.for_each_line([&](std::string_view line) { reader.read(line); }, true);
        for (auto& part : reader.take()) visit(std::move(part));
        if (reader.is_of_subagent()) visit({});
        return;
    }
    if (!start.empty() && !start.starts_with('{')) throw Error{"this is no transcript, export or list of messages"};
    for (const auto& record : parse_json_records(decode_text(stream.rest()), "line")) records.take(record);
    records.finish();
}

// OpenAI's privacy portal packs the conversations into an archive inside its own. Returns whether there were any.
bool read_zip(const std::string& file, bool is_inner, const Clock& clock, const Visit& visit) {
    static const Pattern inner_archive{R"((?i)(?:^|/)conversations[^/]*\.zip$)"};
    Strings problems;
    const std::unique_ptr<zip_t, void (*)(zip_t*)> archive{zip_open(file.c_str(), ZIP_RDONLY, nullptr), zip_discard};
    if (!archive) throw Error{"the ZIP file is damaged or cut short"};
    bool has_any = false;
    for (zip_uint64_t i = 0; i < static_cast<zip_uint64_t>(zip_get_num_entries(archive.get(), 0)); ++i) {
        const char* name = zip_get_name(archive.get(), i, 0);
        if (name == nullptr || !(holds_conversations(name) || (!is_inner && inner_archive.occurs_in(name)))) continue;
        const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> entry{zip_fopen_index(archive.get(), i, 0), zip_fclose};
        const auto source = [&](char* target, std::size_t size) {
            const auto count = zip_fread(entry.get(), target, size);
            if (count < 0) throw Error{"{}", zip_file_strerror(entry.get())};
            return static_cast<std::size_t>(count);
        };
        try {
            if (!entry) throw Error{"{}", zip_strerror(archive.get())};
            if (holds_conversations(name)) {
                has_any = true;
                read_stream(ByteStream{source}, name, clock, visit);
            } else {
                const TemporaryFolder folder;
                ByteStream{source}.save_as(folder.path() + "/inner.zip");
                has_any = read_zip(folder.path() + "/inner.zip", true, clock, visit) || has_any;
            }
        } catch (const Error& error) {
            if (is_outage(error)) throw;
            problems.push_back(fmt::format("{}: {}", name, error.what()));
        }
    }
    if (!problems.empty()) throw Error{"{}", join(problems, "; ")};
    return has_any;
}

}  // namespace

Strings files_to_import(const std::string& path) {
    if (!exists(path)) throw Error{"{} does not exist", path};
    if (!is_folder(path)) return {path};
    std::vector<std::pair<std::int64_t, std::string>> found;
    collect(normal_path(path).empty() ? "." : normal_path(path), found);
    std::sort(found.begin(), found.end());
    Strings files;
    for (auto& [time, file] : found) files.push_back(std::move(file));
    return files;
}

Strings transcript_folders(Host host) {
    Strings folders;
    for (const auto& name : host == Host::claude ? Strings{"projects"} : Strings{"sessions", "archived_sessions"})
        if (auto folder = fmt::format("{}/{}", host_folder(host), name); is_folder(folder))
            folders.push_back(std::move(folder));
    return folders;
}

std::optional<std::string> find_claude_transcript(const std::string& session) {
    require_file_name(session, "the session id");
    std::optional<std::string> newest;
    for (const auto& top : transcript_folders(Host::claude))
        for (const auto& project : list_folder(top))
            if (auto file = fmt::format("{}/{}/{}.jsonl", top, project, session);
                exists(file) && (!newest || modified_seconds(file) > modified_seconds(*newest)))
                newest = std::move(file);
    return newest;
}

void read_conversations(const std::string& file, const Clock& clock, const Visit& visit) {
    auto stream = ByteStream::of_file(file);
    if (stream.peek(4).starts_with("\x28\xb5\x2f\xfd"))
        return read_stream(zstd_stream(file), std::string{file_stem(file)}, clock, visit);
    if (!stream.peek(4).starts_with("PK")) return read_stream(std::move(stream), file, clock, visit);
    if (!read_zip(file, false, clock, visit)) throw Error{"the ZIP file holds no conversations.json"};
}

}  // namespace reme
