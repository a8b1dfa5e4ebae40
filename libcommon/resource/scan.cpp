#include "resource/scan.hpp"

#include <ctime>
#include <set>
#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/path.hpp"
#include "base/platform.hpp"
#include "base/stop.hpp"
#include "base/unicode.hpp"
#include "dialog/forgotten.hpp"
#include "index/scope.hpp"
#include "notes/listing.hpp"
#include "resource/inventory.hpp"
#include "resource/orphans.hpp"
#include "resource/resource_note.hpp"
#include "text/wording.hpp"
#include "workspace/strikes.hpp"
#include "workspace/vault.hpp"

namespace reme {
namespace {

using Action = ResourceResult::Action;

// A file that is held open for longer than this without a write, such as a log, is read as it is.
constexpr std::int64_t writer_patience_seconds = 60;

// The file is at fault: trying again is of no use until it changes.
class Unreadable : public Error {
public:
    using Error::Error;
};

class Scan {
public:
    Scan(const Workspace& workspace, const ScanRequest& request, Engine& engine, const Clock& clock)
        : workspace_{workspace}, request_{request}, engine_{engine}, clock_{clock} {}

    std::vector<ResourceResult> run(const Observer& observer) {
        std::vector<ResourceResult> results;
        const auto attempt = [&](const std::string& path, auto work) {
            ResourceResult result{path};
            try {
                work(result);
            } catch (const Lacking& error) {
                result = {path, Action::waiting, {}, error.what()};
            } catch (const Error& error) {
                std::string_view reason = error.what();
                if (reason.starts_with(path + ":")) reason = trim(reason.substr(path.size() + 1));
                result = {path, Action::failed, {}, (is_digit(reason[0]) ? "line " : "") + std::string{reason}};
                if (dynamic_cast<const Unreadable*>(&error) != nullptr) settle(path, result.reason);
            }
            if (result.action != Action::unchanged || (request_.paths && has(*request_.paths, path)))
                results.push_back(std::move(result));
        };
        for (const auto& [path, stamp] : stamps_) {
            if (!is_wanted(path) || stop_requested()) continue;
            observer.progress("reading " + path);
            attempt(path, [&](ResourceResult& result) { take(result, observer); });
        }
        for (const auto& path : stop_requested() ? std::set<std::string>{} : gone())
            attempt(path, [&](ResourceResult& result) { drop(result); });
        inventory_.save();
        return results;
    }

private:
    bool is_wanted(const std::string& path) const {
        if (!request_.include_images && media_type_of(path).starts_with("image/")) return false;
        return !request_.paths || std::any_of(request_.paths->begin(), request_.paths->end(),
                                              [&](const std::string& asked) { return is_under(path, asked); });
    }

    std::map<std::string, ResourceNote>& notes() {
        return notes_ ? *notes_ : notes_.emplace(find_resource_notes(workspace_));
    }

    ResourceNote note_of(const std::string& path) { return notes().contains(path) ? notes()[path] : ResourceNote{}; }

    // Only files that this machine has seen, or that were asked for: notes may come from another one. With the whole
    // folder missing, a disk is more likely unmounted than everything deleted.
    std::set<std::string> gone() {
        std::set<std::string> paths;
        if (is_folder(workspace_.file(workspace_.folders.resource)))
            for (const auto& [path, entry] : inventory_.entries) paths.insert(path);
        if (request_.paths) paths.insert(request_.paths->begin(), request_.paths->end());
        std::erase_if(paths, [&](const std::string& path) {
            return stamps_.contains(path) || !is_wanted(path) || exists(workspace_.root + "/" + path);
        });
        return paths;
    }

    void settle(const std::string& path, const std::string& problem = {}) {
        Inventory::Entry& entry = inventory_.entries[path];
        entry.stamp = stamps_.at(path);
        entry.problem = problem;
    }

    template <typename Read>
    static auto reading(Read read) {
        try {
            return read();
        } catch (const Lacking&) {
            throw;
        } catch (const Error& error) {
            throw Unreadable{"{}", error.what()};
        }
    }

    void take(ResourceResult& result, const Observer& observer) {
        const std::string& path = result.resource;
        Inventory::Entry& entry = inventory_.entries[path];
        const bool again = (request_.retry && !entry.problem.empty()) || wants_redo(path);
        const bool lacks_note = entry.hash.empty() && entry.problem.empty() && wants_note(path);
        if (entry.stamp == stamps_.at(path) && !again && !lacks_note &&
            (!entry.has_rendition || has_rendition(workspace_, path))) {
            if (!entry.problem.empty())
                result = {path, request_.paths ? Action::failed : Action::skipped, {}, entry.problem};
            if (request_.paths) result.note = note_of(path).path;
            return;
        }
        const auto file = workspace_.file(path);
        if (is_open_for_writing(file) && std::time(nullptr) - modified_seconds(file) < writer_patience_seconds)
            throw Lacking{"it is still being written"};
        const Format format = reading([&] {
            if (!is_valid_utf8(path) || printable(path) != path || contains(path, "\n"))
                throw Error{"its name cannot be written in a note; rename it"};
            const Format found = format_of(path);
            require_size(found, file_size(file));
            return found;
        });
        const auto bytes = read_file(file);
        const auto hash = hash_id({bytes});
        Content content = format == Format::image
                              ? picture_at(path, bytes)
                              : reading([&] { return read_content(format, bytes, path, observer); });
        if (content.is_charset_unsure)
            observer.warn(fmt::format("{}: {}, or add it with --encoding", path, unsure_charset_notice));
        render(path, content, entry);
        if (!wants_note(path) && note_of(path).path.empty()) {
            result.action = Action::read;
            return settle(path);
        }

        ResourceNote note = note_of(path);
        if (note.path.empty() && entry.hash.empty()) note = adopt(hash, result);
        const bool is_foreign = !note.path.empty() && note.source_hash.empty() && entry.hash.empty();
        const bool is_current = note.source_hash == hash || is_foreign || (entry.hash == hash && entry.problem.empty());
        result.note = note.path;
        if (!is_current || again) write_up(content, hash, note, result);
        entry.hash = hash;
        settle(path);
    }

    bool wants_note(const std::string& path) const {
        return is_under(path, workspace_.folders.resource) || dreams_vault_ ||
               (request_.paths && has(*request_.paths, path));
    }

    // A picture that waits for a model is not put through OCR at every scan. A model can do without OCR.
    Content picture_at(const std::string& path, const std::string& bytes) {
        if (has_rendition(workspace_, path))
            return {Format::image, workspace_.read_text(rendition_of(workspace_, path)).value_or("")};
        try {
            return read_content(Format::image, bytes, path);
        } catch (const Lacking&) {
            if (engine_.model() == nullptr)
                throw Lacking{
                    "reading a picture takes a vision model, or for its text tesseract: sudo apt install tesseract-ocr"};
        } catch (const Error&) {
            // read_image says what is wrong with it.
        }
        return {.format = Format::image, .is_plain = true};
    }

    bool wants_redo(const std::string& path) {
        return request_.redo && note_of(path).is_extractive && !is_edited(workspace_, note_of(path).path);
    }

    // Forgotten words leave the text here, before anything is made of it.
    void render(const std::string& path, Content& content, Inventory::Entry& entry) {
        const auto is_forgotten = [&](std::string_view text) { return forgotten_.occurs_in(text); };
        if (forgotten_.has_words() && is_forgotten(content.text)) {
            content.text = without_sentences(content.text, is_forgotten);
            content.is_plain = false;
            if (content.table)
                std::erase_if(content.table->rows,
                              [&](const Table::Row& row) { return is_forgotten(join(row.cells, " ")); });
        }
        const auto file = workspace_.file(rendition_of(workspace_, path));
        entry.has_rendition = !content.is_plain || !is_under(path, workspace_.folders.resource);
        if (!entry.has_rendition) return remove_file(file);
        make_ignored_folder(workspace_.file(rendition_folder(workspace_)));
        write_file(file, content.text, Sync::no);
    }

    // The note of a file with these bytes that is no longer under its old name.
    ResourceNote adopt(const std::string& hash, ResourceResult& result) {
        for (const auto& [old, note] : notes()) {
            const auto known = inventory_.entries.find(old);
            const bool same =
                note.source_hash == hash || (known != inventory_.entries.end() && known->second.hash == hash);
            if (!same || workspace_.has_file(old)) continue;
            follow_rename(workspace_, note.path, old, result.resource);
            result.action = Action::renamed;
            result.reason = "was " + old;
            ResourceNote moved = notes()[result.resource] = {note.path, hash, note.is_extractive};
            notes().erase(notes().find(old));
            return moved;
        }
        return {};
    }

    Date day_for(const std::string& path) const {
        const auto folder = parent_of(path);
        for (const auto part : split(folder, '/'))
            if (const auto day = Date::parse(part)) return *day;
        return clock_.today();
    }

    Summary summarise(const Content& content, const ResourceOrigin& origin) {
        std::optional<Image> image;
        if (content.format == Format::image) image = reading([&] { return read_image(workspace_.file(origin.path)); });
        Model* model = engine_.model();
        if (model == nullptr && image && content.text.empty())
            throw Lacking{"it shows no text, and describing it takes a vision model; see reme-model(1)"};
        if (model == nullptr) return summarise_extractively(content, file_name(origin.path));
        if (!outage_.empty()) throw Lacking{"{}", outage_};
        try {
            const auto name = file_name(origin.path);
            return image ? describe_image(std::move(*image), name, origin.day, *model)
                         : summarise_by_model(content, name, origin.day, *model, scratch_for(origin.path));
        } catch (const ModelUnavailable& error) {
            outage_ = error.what();
            throw;
        } catch (const Error& error) {
            Strikes strikes{workspace_, "resource"};
            strikes.add({origin.hash});
            if (!strikes.is_parked(origin.hash)) throw;
            throw Unreadable{"{} (parked after three failures; try again with scan --retry)", error.what()};
        }
    }

    std::string scratch_for(const std::string& path) const {
        return State{workspace_}.local_file("parts/" + hash_id({path}));
    }

    void write_up(const Content& content, const std::string& hash, const ResourceNote& note, ResourceResult& result) {
        const std::string& path = result.resource;
        const ResourceOrigin origin{path, hash, inventory_.entries[path].url, engine_.name(),
                                    workspace_.day_of(note.path).value_or(day_for(path))};
        Summary summary = summarise(content, origin);
        if (summary.is_empty() && !note.path.empty() && !trim(content.text).empty()) {
            result.reason = "the engine found nothing in it, so the note stays as it was";
            result.action = Action::skipped;
            return;
        }
        if (summary.is_empty() && note.path.empty()) {
            result = {path, Action::skipped, {}, "it holds nothing worth a note"};
            return;
        }
        const bool edited = !note.path.empty() && is_edited(workspace_, note.path);
        result = {path, note.path.empty() ? Action::created : Action::updated,
                  write_resource_note(workspace_, note.path, origin, summary, clock_.today()),
                  edited ? "it was edited, so what is new went at its end" : ""};
        notes()[path] = {result.note, hash};
    }

    void drop(ResourceResult& result) {
        const std::string& path = result.resource;
        result.note = note_of(path).path;
        if (result.note.empty()) {
            if (!inventory_.entries.contains(path))
                result = {path, Action::skipped, {}, "there is no such file, and no note of it"};
        } else if (is_edited(workspace_, result.note)) {
            result.action = Action::kept;
            result.reason = "the file is gone, but the note was edited";
        } else {
            if (const std::size_t orphans = withdraw_source(workspace_, clock_, result.note); orphans > 0)
                result.reason = fmt::format("{} of the digest had no other source; see reme-review pending",
                                            counted(orphans, "statement"));
            remove_resource_note(workspace_, result.note);
            result.action = Action::deleted;
        }
        remove_file(workspace_.file(rendition_of(workspace_, path)));
        remove_folder(scratch_for(path));
        inventory_.entries.erase(path);
    }

    const Workspace& workspace_;
    const ScanRequest& request_;
    Engine& engine_;
    const Clock& clock_;
    Lock lock_ = State{workspace_}.lock("resource");
    Inventory inventory_{workspace_};
    ResourceStamps stamps_ = list_resources(workspace_);
    Forgotten forgotten_{workspace_};
    bool dreams_vault_ = read_vault_choices(workspace_).dream;
    std::optional<std::map<std::string, ResourceNote>> notes_;
    std::string outage_;
};

}  // namespace

std::vector<ResourceResult> scan_resources(const Workspace& workspace, const ScanRequest& request, Engine& engine,
                                           const Clock& clock, const Observer& observer) {
    for (const auto& path : request.paths.value_or(Strings{}))
        if (!is_under(path, workspace.folders.resource) &&
            !(is_in_vault(workspace, path) && (is_document(path) || is_folder(workspace.file(path)))))
            throw Error{"{} is not under {}/; reme-resource add copies a file there", path, workspace.folders.resource};
    if (!request.paths && !is_folder(workspace.file(workspace.folders.resource)) && list_resources(workspace).empty())
        return {};
    if (request.redo) engine.require_model();
    return Scan{workspace, request, engine, clock}.run(observer);
}

}  // namespace reme
