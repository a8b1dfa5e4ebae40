#include "index/details.hpp"

#include "base/hash.hpp"
#include "base/path.hpp"
#include "base/unicode.hpp"
#include "index/bytes.hpp"

namespace reme {

std::string encode_details(const NoteDetails& details) {
    std::string bytes;
    for (const auto* text : {&details.path, &details.project, &details.name, &details.description, &details.problem})
        put_text(bytes, *text);
    put_number(bytes, details.content_hash);
    put_number(bytes, details.is_of_document ? 1 : 0);
    for (const auto* list : {&details.tags, &details.aliases}) {
        put_number(bytes, list->size());
        for (const auto& text : *list) put_text(bytes, text);
    }
    put_number(bytes, details.links.size());
    for (const auto& link : details.links) {
        put_text(bytes, link.target);
        put_text(bytes, link.anchor);
        put_number(bytes, link.is_relative ? 1 : 0);
    }
    for (const auto& [lines, record, day] : details.passages) {
        put_number(bytes, lines.first);
        put_number(bytes, lines.last - lines.first);
        put_number(bytes, record);
        if (record > 0) put_number(bytes, static_cast<std::uint32_t>(day));
    }
    return bytes;
}

NoteDetails decode_details(std::string_view bytes) {
    NoteDetails details;
    ByteReader reader{bytes};
    for (auto* text : {&details.path, &details.project, &details.name, &details.description, &details.problem})
        *text = reader.text();
    details.content_hash = reader.number();
    details.is_of_document = reader.number() != 0;
    for (auto* list : {&details.tags, &details.aliases})
        for (auto count = reader.number(); count > 0; --count) list->emplace_back(reader.text());
    for (auto count = reader.number(); count > 0; --count)
        details.links.push_back({std::string{reader.text()}, std::string{reader.text()}, reader.number() != 0});
    while (!reader.done()) {
        const std::uint32_t first = reader.small_number();
        PassagePlace& place =
            details.passages.emplace_back(PassagePlace{{first, first + reader.small_number()}, reader.small_number()});
        if (place.record > 0) place.day = static_cast<std::int32_t>(reader.small_number());
    }
    return details;
}

std::string_view decode_path(std::string_view bytes) { return ByteReader{bytes}.text(); }

std::string link_key(std::string_view path) {
    while (path.starts_with('/') || path.starts_with("./") || path.starts_with("../"))
        path.remove_prefix(path.find('/') + 1);
    auto key = fold(path);
    if (key.ends_with(".md")) key.resize(key.size() - 3);
    return key;
}

std::string link_term(std::string_view key) { return std::string{"\1"}.append(key); }

std::string name_term(std::string_view path) { return "\2" + link_key(file_name(path)); }

std::string alias_term(std::string_view alias) { return "\4" + link_key(alias); }

std::string statement_term(std::string_view id) { return std::string{"\3"}.append(id); }

std::uint16_t speaker_code(std::string_view term) { return static_cast<std::uint16_t>(hash_bytes(term) % 65534 + 2); }

}  // namespace reme
