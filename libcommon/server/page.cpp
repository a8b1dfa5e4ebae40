#include "server/page.hpp"

#include "base/files.hpp"
#include "base/pattern.hpp"
#include "server/web_files.hpp"

namespace reme {
namespace {

constexpr std::string_view files_prefix = "/web/";

constexpr const char* policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

// Empty for a kind of file that is not served.
std::string type_of(std::string_view name) {
    constexpr std::pair<std::string_view, const char*> types[] = {{".html", "text/html; charset=utf-8"},
                                                                  {".css", "text/css; charset=utf-8"},
                                                                  {".js", "text/javascript; charset=utf-8"},
                                                                  {".svg", "image/svg+xml"},
                                                                  {".png", "image/png"}};
    for (const auto& [extension, type] : types)
        if (name.ends_with(extension)) return type;
    return {};
}

std::optional<std::string> file_named(const std::string& name, const ServiceSettings& settings) {
    static const Pattern plain{R"(\w[\w.-]*)"};
    if (!plain.matches(name) || type_of(name).empty()) return std::nullopt;
    if (name == "katex.js") return read_file_if_any("/usr/share/javascript/katex/katex.min.js");
    if (!settings.web_folder.empty()) return read_file_if_any(settings.web_folder + "/" + name);
    for (const auto& [own, bytes] : embedded::web_files)
        if (own == name) return std::string{*bytes};
    return std::nullopt;
}

}  // namespace

bool is_for_page(const WebRequest& request, const ServiceSettings& settings) {
    return settings.web_enabled && (request.method == "GET" || request.method == "HEAD") &&
           request.path != settings.mcp_path && (request.path == "/" || request.path.starts_with(files_prefix));
}

WebReply answer_for_page(const WebRequest& request, const ServiceSettings& settings) {
    const auto name = request.path == "/" ? "index.html" : request.path.substr(files_prefix.size());
    auto file = file_named(name, settings);
    if (!file) return refusal(404, "Not Found");
    return {200,
            std::move(*file),
            {{"Content-Type", type_of(name)},
             {"Content-Security-Policy", policy},
             {"Referrer-Policy", "no-referrer"},
             {"Cross-Origin-Opener-Policy", "same-origin"},
             {"Cross-Origin-Resource-Policy", "same-origin"}}};
}

}  // namespace reme
