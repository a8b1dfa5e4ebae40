#pragma once
#include "base/observer.hpp"
#include "documents/helper.hpp"
#include "documents/table.hpp"

namespace reme {

enum class Format : std::uint8_t {
    markdown,
    text,
    json,
    yaml,
    csv,
    html,
    subtitles,
    mail,
    pdf,
    office,
    workbook,
    slides,
    image
};

// Whether its bytes are no text to read or edit as they are.
constexpr bool is_binary(Format format) { return format >= Format::mail; }

// By the name's extension. Throws for a kind that cannot be read.
Format format_of(std::string_view path);

// The same, but nothing for such a kind, or for a name with no extension.
std::optional<Format> known_format_of(std::string_view path);

// Throws if a file of that format and size is past the limit.
void require_size(Format format, std::uint64_t bytes);

// The extension, with its dot, that suits bytes which came with no name. `media_type` may be empty.
std::string extension_for(std::string_view bytes, std::string_view media_type);

// What a document says, without its secrets.
struct Content {
    Format format = Format::text;
    std::string text;  // Markdown; CSV for a table
    std::optional<Table> table;
    bool is_plain = false;  // the file as it is will do for searching
    bool has_secrets = false;
    bool is_charset_unsure = false;
};

// For a format that is not binary. A web page may name its charset.
std::string decode_as(Format format, const std::string& bytes);

// Of a picture, the text in it, if any. An error gives the cause, after `name`.
Content read_content(Format format, const std::string& bytes, const std::string& name, const Observer& observer = {});

}  // namespace reme
