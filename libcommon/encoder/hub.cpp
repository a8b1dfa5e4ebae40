#include "encoder/hub.hpp"

#include <fcntl.h>
#include <sha2.h>
#include <unistd.h>

#include "base/json.hpp"
#include "base/lock.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"
#include "base/stop.hpp"
#include "encoder/conversion.hpp"
#include "encoder/encoder.hpp"
#include "model/http.hpp"
#include "vectors/catalogue.hpp"

namespace reme {
namespace {

constexpr double listing_seconds = 60;
constexpr long partial_content = 206;

std::string hub_address() { return std::string{trim(variable("HF_ENDPOINT").value_or("https://huggingface.co"), "/")}; }

// The address may hold a password.
[[noreturn]] void throw_unfetched(std::string_view what, const HttpReply& reply, std::string_view advice) {
    static const Pattern login{R"(//[^/]*@)"};
    throw Error{"cannot fetch {} from {}: {}{}", what, login.replace(hub_address(), "//"),
                reply.status == 0 ? reply.failure : fmt::format("HTTP {}", reply.status), advice};
}

// The hub gives a checksum for large files only.
HubModel look_up(const std::string& repository) {
    static const Pattern form{R"(^\w[\w.-]*/\w[\w.-]*$)"};
    if (!form.occurs_in(repository))
        throw Error{"'{}' is no folder, and no model: name english, multilingual or OWNER/NAME", repository};
    const HttpReply reply =
        send_request({.url = fmt::format("{}/api/models/{}/tree/main?recursive=true", hub_address(), repository),
                      .timeout_seconds = listing_seconds,
                      .follows_redirects = true});
    if (reply.status != 200) throw_unfetched(repository, reply, "");
    HubModel model{.repository = repository, .revision = "main"};
    const Value listing = parse_json(reply.body, "the hub's list of files");
    for (const auto path : model_files)
        for (const auto& entry : listing.items())
            if (entry["path"].text() == path)
                model.files.push_back({std::string{path},
                                       static_cast<std::uint64_t>(entry["size"].integer().value_or(0)),
                                       entry["lfs"]["oid"].text()});
    if (model.files.empty() || model.files.back().path != model_files[std::size(model_files) - 1])
        throw Error{"{} has no model.safetensors", repository};
    return model;
}

// Adds to what the file has of it already.
HttpReply download_rest(const std::string& url, const HubFile& wanted, const std::string& file,
                        const Observer& observer) {
    make_folders(parent_of(file));
    const Descriptor out{open(file.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)};
    if (!out) throw_errno("write", file);
    std::uint64_t size = file_size(file);
    bool has_begun = false;
    int failure = 0;
    const auto take = [&](long status, std::string_view bytes) {
        if (!std::exchange(has_begun, true) && status != partial_content && ftruncate(out.get(), 0) == 0) size = 0;
        for (ssize_t count = 0; !bytes.empty(); bytes.remove_prefix(static_cast<std::size_t>(count))) {
            count = write(out.get(), bytes.data(), bytes.size());
            if (count < 0) {
                failure = errno;
                return false;
            }
            size += static_cast<std::uint64_t>(count);
        }
        observer.progress(
            fmt::format("fetching {}: {}%", wanted.path, 100 * size / std::max<std::uint64_t>(wanted.size, 1)));
        return size <= wanted.size;
    };
    HttpReply reply = send_request({.url = url,
                                    .headers = size > 0 ? Strings{fmt::format("Range: bytes={}-", size)} : Strings{},
                                    .follows_redirects = true,
                                    .sink = take});
    errno = failure;
    if (failure != 0) throw_errno("write", file);
    return reply;
}

void download(const HubModel& model, const HubFile& wanted, const std::string& file, const Observer& observer) {
    const auto url = fmt::format("{}/{}/resolve/{}/{}", hub_address(), model.repository, model.revision, wanted.path);
    if (wanted.sha256.empty()) remove_file(file);  // nothing would show that it is of another revision
    for (std::uint64_t before = file_size(file); before < wanted.size; before = file_size(file)) {
        const HttpReply reply = download_rest(url, wanted, file, observer);
        if (reply.status / 100 == 2) break;
        if (file_size(file) <= before || stop_requested())
            throw_unfetched(wanted.path, reply, "; run reme-model fetch again to go on from there");
    }
    char digits[SHA256_DIGEST_STRING_LENGTH] = {};
    if (file_size(file) == wanted.size &&
        (wanted.sha256.empty() || (SHA256File(file.c_str(), digits) != nullptr && wanted.sha256 == digits)))
        return;
    remove_file(file);
    throw Error{"{} of {} came with the wrong checksum, and has been removed; try again", wanted.path,
                model.repository};
}

std::optional<LocalModel> labelled_model() try { return find_local_model(); } catch (const Error&) {
    return std::nullopt;
}

bool can_load() try {
    const Encoder encoder;
    return true;
} catch (const Error&) {
    return false;
}

}  // namespace

FetchedModel fetch_model(std::string name, const Observer& observer) {
    const Lock lock{models_folder() + "/.lock"};
    remove_temporary_files(models_folder());
    const auto present = labelled_model();
    const auto pinned = pinned_models();
    const bool is_named = !name.empty();
    if (!is_named) name = present ? present->name : pinned.front().alias;
    const auto known = std::ranges::find_if(
        pinned, [&](const HubModel& model) { return model.alias == name || model.repository == name; });
    if (present && (!is_named || (known != pinned.end() && present->name == known->repository)) && can_load())
        return {*present, true};
    if (known == pinned.end() && is_folder(name)) return {install_model(name, resolve_path(name))};

    const HubModel model = known != pinned.end() ? *known : look_up(name);
    const auto downloads = models_folder() + "/downloads";
    const auto folder = fmt::format("{}/{}", downloads, replace_all(model.repository, "/", "--"));
    for (const auto& file : model.files) download(model, file, folder + "/" + file.path, observer);
    FetchedModel fetched{install_model(folder, model.repository)};
    remove_folder(downloads);
    return fetched;
}

}  // namespace reme
