#include "documents/content.hpp"

#include "base/encoding.hpp"
#include "base/image.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"
#include "base/yaml.hpp"
#include "config/secrets.hpp"
#include "documents/conversion.hpp"
#include "documents/html.hpp"
#include "documents/mail.hpp"
#include "documents/plain_text.hpp"
#include "documents/slides.hpp"
#include "documents/subtitles.hpp"
#include "secrets/redaction.hpp"
#include "text/word_set.hpp"
#include "workspace/markdown.hpp"

namespace reme {
namespace {

constexpr std::uint64_t max_text_bytes = 20 << 20;
constexpr std::uint64_t max_binary_bytes = 50 << 20;

std::string extension_of(std::string_view path) {
    const auto name = file_name(path);
    return ascii_lower(name.substr(name.rfind('.') + 1));
}

std::string markdown_of(Format format, const std::string& bytes, const std::string& name, const Observer& observer) {
    const auto progress = [&](const std::string& step) {
        observer.progress(fmt::format("reading {}: {}", name, step));
    };
    switch (format) {
        case Format::mail: return markdown_of_mail(bytes);
        case Format::pdf: return markdown_of_pdf(bytes, {observer.warn, progress});
        case Format::workbook: return markdown_of_workbook(bytes);
        case Format::slides: return markdown_of_slides(bytes);
        case Format::image: return markdown_of_picture(bytes);
        default: return markdown_by_pandoc(bytes, extension_of(name));
    }
}

Content converted(Format format, const std::string& text) {
    require_size(Format::text, text.size());
    Content content{format, redact(text)};
    content.has_secrets = contains(content.text, redacted_mark);
    return content;
}

// Nested parts are sections, and scalars are items of a list.
void write_data(const Value& value, const std::string& label, std::size_t level, Content& content) {
    if (value.items().empty()) {
        const bool hides = names_secret(label) && !value.text().empty();
        content.has_secrets = content.has_secrets || hides;
        const auto said = hides ? redacted_mark : std::string_view{value.text()};
        if (!trim(said).empty())
            content.text += fmt::format(
                "- {}\n", as_plain_line(label.empty() ? std::string{said} : fmt::format("{}: {}", label, said)));
        return;
    }
    const auto is_brief = [](const Value& item) { return item.items().empty() && item.text().size() < 120; };
    if (label.empty() && level > 1 && value.is_map() &&
        std::all_of(value.items().begin(), value.items().end(), is_brief)) {
        Strings fields;
        for (const auto& key : value.keys()) {
            content.has_secrets = content.has_secrets || names_secret(key);
            fields.push_back(fmt::format("{}: {}", key, names_secret(key) ? redacted_mark : value[key].text()));
        }
        return write_data(join(fields, "; "), {}, level, content);
    }
    if (!label.empty() && value.is_list() && value.texts().size() == value.items().size())
        return write_data(join(value.texts(), "; "), label, level, content);
    if (!label.empty())
        content.text +=
            fmt::format("\n{} {}\n\n", std::string(std::min<std::size_t>(++level, 6), '#'), as_plain_line(label));
    for (const bool nested : {false, true})
        for (std::size_t i = 0; i < value.items().size(); ++i)
            if (const Value& item = value.items()[i];
                nested == (item.is_map() || item.texts().size() < item.items().size()))
                write_data(item, value.is_map() ? value.keys()[i] : "", level, content);
}

void take_table(Table table, Content& content) {
    for (auto& row : table.rows) {
        for (std::size_t i = 0; i < row.cells.size(); ++i) {
            if (row.cells[i].empty()) continue;
            auto clean = names_secret(table.columns[i]) ? std::string{redacted_mark} : redact(row.cells[i]);
            content.has_secrets = content.has_secrets || clean != row.cells[i];
            row.cells[i] = std::move(clean);
        }
    }
    for (auto& column : table.columns) column = redact(column);
    content.text = table.columns.empty() ? "" : to_csv(table);
    content.table = std::move(table);
}

void take_data(const Value& data, Content& content) {
    if (auto table = table_of(data)) return take_table(std::move(*table), content);
    // Records in an envelope, as from a web service.
    const auto is_nested = [](const Value& item) { return !item.items().empty(); };
    if (data.is_map() && std::count_if(data.items().begin(), data.items().end(), is_nested) == 1)
        if (auto table = table_of(*std::find_if(data.items().begin(), data.items().end(), is_nested));
            table && table->rows.size() > 12)
            return take_table(std::move(*table), content);
    const char* title = data["title"].is_string() ? "title" : "name";
    if (data[title].is_string()) content.text = fmt::format("# {}\n\n", as_plain_line(data[title].text()));
    write_data(data[title].is_string() && data.keys().size() > 1 ? data.without(title) : data, {}, 1, content);
}

// Several documents are a list.
Value yaml_in(const std::string& text, const std::string& name) {
    static const Pattern divider{R"((?m)^--- *(?:#.*)?$|\z)"};
    Value documents = Value::list();
    std::size_t line = 1;
    for (std::size_t begin = 0; begin < text.size();) {
        const auto found = divider.find(text, begin)[0];
        const auto piece = std::string_view{text}.substr(begin, begin_in(text, found) - begin);
        if (Value document = piece.starts_with('%') ? Value{} : parse_yaml(piece, name, line); !document.is_null())
            documents.push(std::move(document));
        line += static_cast<std::size_t>(std::count(piece.begin(), piece.end(), '\n'));
        begin = end_in(text, found);
    }
    return documents.items().size() == 1 ? documents.items()[0] : documents;
}

Value json_in(const std::string& text, const std::string& name) {
    if (auto whole = try_parse_json(text)) return std::move(*whole);
    return Value::list_of(parse_json_records(text, name), [](const JsonRecord& record) { return record.value; });
}

// Errors of the parsers name the file themselves.
template <typename Work>
auto naming(const std::string& name, Work work) {
    try {
        return work();
    } catch (const Lacking&) {
        throw;
    } catch (const Error& error) {
        throw Error{"{}: {}", name, error.what()};
    }
}

}  // namespace

std::optional<Format> known_format_of(std::string_view path) {
    if (!contains(file_name(path), ".")) return std::nullopt;
    constexpr std::pair<std::string_view, Format> formats[] = {{"md markdown", Format::markdown},
                                                               {"txt rst log", Format::text},
                                                               {"json jsonl", Format::json},
                                                               {"yaml yml", Format::yaml},
                                                               {"csv tsv", Format::csv},
                                                               {"html htm xhtml", Format::html},
                                                               {"srt vtt", Format::subtitles},
                                                               {"eml", Format::mail},
                                                               {"pdf", Format::pdf},
                                                               {"pptx", Format::slides},
                                                               {"docx odt rtf epub ipynb", Format::office},
                                                               {"xlsx xlsm", Format::workbook},
                                                               {"png jpg jpeg gif webp", Format::image}};
    const auto extension = extension_of(path);
    for (const auto& [extensions, format] : formats)
        if (has(split(extensions, ' '), extension)) return format;
    return std::nullopt;
}

Format format_of(std::string_view path) {
    if (!contains(file_name(path), ".")) return Format::text;
    if (const auto format = known_format_of(path)) return *format;
    const auto extension = extension_of(path);
    static const WordSet pictures{"bmp tif tiff heic heif avif"};
    static const WordSet sheets{"xls ods numbers"};
    throw Error{"{}: .{} files cannot be read; save it as {}", path, shorten(extension, 20),
                pictures.contains(extension) ? "PNG or JPEG"
                : sheets.contains(extension) ? "xlsx or CSV"
                                             : "PDF, docx, HTML or text"};
}

void require_size(Format format, std::uint64_t bytes) {
    const auto limit = is_binary(format) && format != Format::image ? max_binary_bytes : max_text_bytes;
    if (bytes > limit) throw Error{"it is too large, at over {} MiB", limit >> 20};
}

std::string extension_for(std::string_view bytes, std::string_view media_type) {
    static const Pattern page{R"((?i)^\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body))"};
    constexpr std::pair<std::string_view, const char*> by_type[] = {
        {"html", ".html"}, {"csv", ".csv"}, {"yaml", ".yaml"}, {"json", ".json"}, {"markdown", ".md"}};
    if (bytes.starts_with("%PDF-")) return ".pdf";
    if (const auto image = image_type_of(bytes); !image.empty())
        return image == "jpeg" ? std::string{".jpg"} : std::string{"."}.append(image);
    for (const auto& [type, extension] : by_type)
        if (contains(ascii_lower(media_type), type)) return extension;
    const auto text = decode_text(std::string{bytes});
    if (page.occurs_in(text)) return ".html";
    const auto first = try_parse_json(text.substr(0, text.find('\n'))).value_or(Value{});
    if (first.is_map() || !try_parse_json(text).value_or(Value{}).items().empty()) return ".json";
    return text.starts_with("#") || text.starts_with("---\n") || contains(text, "\n#") ? ".md" : ".txt";
}

std::string decode_as(Format format, const std::string& bytes) {
    constexpr std::size_t head_bytes = 2048;
    const auto tag = format == Format::html ? ascii_lower(std::string_view{bytes}.substr(0, head_bytes)) : "";
    return decode_text(bytes, charset_named_in(std::string_view{tag}.substr(std::min(tag.find("<meta"), tag.size()))));
}

Content read_content(Format format, const std::string& bytes, const std::string& name, const Observer& observer) {
    if (is_binary(format))
        return naming(name, [&] { return converted(format, markdown_of(format, bytes, name, observer)); });
    Content content{format};
    const auto text = decode_as(format, bytes);
    if (contains(text, {"\0", 1})) throw Error{"{}: it holds binary data, not text", name};
    if (trim(text).empty()) return {.format = format, .is_plain = true};
    switch (format) {
        case Format::csv: take_table(read_csv(text, name), content); break;
        case Format::json: take_data(json_in(text, name), content); break;
        case Format::yaml: take_data(yaml_in(text, name), content); break;
        case Format::html: content.text = naming(name, [&] { return article_in(text); }); break;
        case Format::subtitles: content.text = naming(name, [&] { return markdown_of_subtitles(text); }); break;
        case Format::markdown: content.text = text; break;
        default: content.text = markdown_of_plain(redact(text));
    }
    content.text = redact(content.text);
    content.has_secrets = content.has_secrets || redact(text) != text;
    content.is_plain = format < Format::html && !content.has_secrets && contains(file_name(name), ".");
    content.is_charset_unsure = format != Format::html && !charset_of(bytes).is_sure;
    return content;
}

}  // namespace reme
