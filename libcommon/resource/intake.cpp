#include "resource/intake.hpp"

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"
#include "config/secrets.hpp"
#include "documents/content.hpp"
#include "documents/html.hpp"
#include "model/http.hpp"
#include "notes/editor.hpp"
#include "resource/inventory.hpp"
#include "secrets/redaction.hpp"
#include "workspace/names.hpp"

namespace reme {
namespace {

constexpr double fetch_seconds = 120;

// One that a link can name, and that a scan does not pass over.
std::pair<std::string, std::string> stem_and_extension(const std::string& name) {
    const auto dot = name.rfind('.');
    const auto stem = redact(name.substr(0, dot));
    const bool will_do = is_file_name(stem) && !stem.starts_with('~') && !is_conflict_copy(stem);
    return {will_do ? stem : slug_of(stem), dot == std::string::npos ? ".txt" : ascii_lower(name.substr(dot))};
}

}  // namespace

bool is_web_address(std::string_view operand) {
    const auto lower = ascii_lower(operand);
    return lower.starts_with("http://") || lower.starts_with("https://");
}

Incoming from_file(const std::string& file) {
    if (is_folder(file)) throw Error{"{} is a folder; name the files in it", file};
    const Format format = format_of(file);
    try {
        require_size(format, file_size(file));
    } catch (const Error& error) {
        throw Error{"{}: {}", file, error.what()};
    }
    Incoming incoming{std::string{file_name(file)}, read_file(file)};
    if (!contains(incoming.name, ".")) incoming.name += extension_for(incoming.bytes, {});
    return incoming;
}

Incoming from_web(const std::string& url) {
    static const Pattern parts{R"(^([^:]+://)(?:[^/?#]*@)?([^/?#]*)([^?#]*)([^#]*))"};
    static const Pattern readable{
        "^$|text/|json|yaml|html|pdf|image/(?:png|jpeg|gif|webp)|octet-stream|officedocument|opendocument|epub|rtf|"
        "rfc822|subrip"};
    const auto found = parts.find(url);
    const auto shown = redact(redacted(fmt::format("{}{}{}{}", found[1], found[2], found[3], found[4])).text());
    HttpReply reply = send_request({.url = url, .timeout_seconds = fetch_seconds, .follows_redirects = true});
    if (reply.status == 0) throw Error{"cannot fetch {}: {}", shown, reply.failure};
    if (reply.status != 200) throw Error{"cannot fetch {}: the server answered {}", shown, reply.status};
    if (!readable.occurs_in(ascii_lower(reply.content_type)))
        throw Error{"{} is {}, which cannot be read", shown, shorten(reply.content_type, 80)};
    const auto last = file_name(trim(found[3], "/"));
    const auto own = contains(reply.content_type, "html") ? std::nullopt : known_format_of(last);
    const bool is_named = own && own != Format::text && own != Format::image && own != Format::pdf;
    const auto extension =
        is_named ? std::string{last.substr(last.rfind('.'))} : extension_for(reply.body, reply.content_type);
    // The file does not keep the header that says how to read it.
    if (const auto charset = charset_named_in(reply.content_type); !charset.empty() && !is_binary(format_of(extension)))
        reply.body = decode_text(std::move(reply.body), charset);
    const bool has_extension = ascii_lower(last).ends_with(ascii_lower(extension));
    return {slug_of(last.empty()    ? found[2]
                    : has_extension ? file_stem(last)
                                    : last) +
                extension,
            std::move(reply.body), shown};
}

Incoming from_bytes(std::string bytes) {
    if (trim(bytes).empty()) throw Error{"there is nothing on stdin"};
    auto name = hash_id({bytes}).substr(0, 8) + extension_for(bytes, {});
    return {"pasted-" + name, std::move(bytes)};
}

std::string store_resource(const Workspace& workspace, Incoming incoming, Date day, const Clock& clock) {
    const auto [stem, extension] = stem_and_extension(incoming.name);
    const Format format = format_of(stem + extension);
    require_size(format, incoming.bytes.size());
    if (!is_binary(format)) {
        const auto text = decode_as(format, incoming.bytes);
        if (auto clean = redact(text); clean != text) incoming.bytes = std::move(clean);
    }

    const Lock lock = State{workspace}.lock("resource");
    Inventory inventory{workspace};
    std::string path;
    for (const auto& [known, stamp] : list_resources(workspace)) {
        const auto file = workspace.file(known);
        if (!known.ends_with(extension)) continue;
        if (file_size(file) == incoming.bytes.size() && read_file(file) == incoming.bytes) return known;
        if (!incoming.url.empty() && inventory.entries.contains(known) && inventory.entries[known].url == incoming.url)
            path = known;
    }
    for (int number = 1; path.empty(); ++number) {
        path = fmt::format("{}/{}/{}{}{}", workspace.folders.resource, day.text(), stem,
                           number == 1 ? "" : fmt::format("-{}", number), extension);
        if (exists(workspace.file(path))) path.clear();
    }
    if (workspace.has_file(path)) Editor{workspace, clock}.keep({path}, {.verb = "Fetch"});
    write_file(workspace.file(path), incoming.bytes);
    inventory.entries[path].url = incoming.url;
    inventory.entries[path].is_copy = true;
    inventory.save();
    return path;
}

}  // namespace reme
