#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/json.hpp"
#include "resource/prompts.hpp"
#include "resource/summary.hpp"
#include "secrets/redaction.hpp"

namespace reme {
namespace {

// Past this a table is told by its profile and its first and last rows: a model cannot add up the rest.
constexpr std::size_t max_table_parts = 4;

void add_reply(const Value& reply, Summary& summary) {
    if (reply["facts"].items().empty()) return;
    if (summary.name.empty()) summary.name = reply["name"].text();
    if (!reply["description"].text().empty()) summary.description = reply["description"].text();
    for (const auto& tag : reply["tags"].texts()) summary.tags.push_back(tag);
    for (const auto& fact : reply["facts"].items())
        if (!trim(fact["text"].text()).empty())
            summary.points.push_back(
                {fact["section"].text(), fact["text"].text(), fact["task"].boolean().value_or(false)});
}

Strings parts_of(const Content& content, std::size_t bytes) {
    std::string_view text = content.text;
    const auto header = content.table ? text.substr(0, std::min(text.find('\n') + 1, bytes / 2)) : "";
    Strings parts;
    for (const auto piece : split_by_size(text.substr(header.size()), bytes - header.size()))
        parts.push_back(std::string{header}.append(piece));
    if (content.table && parts.size() > max_table_parts) parts.erase(parts.begin() + 1, parts.end() - 1);
    return parts;
}

}  // namespace

Summary summarise_by_model(const Content& content, std::string_view file, Date day, Model& model,
                           const std::string& scratch) {
    if (trim(content.text).empty()) return {};
    const auto profile = content.table ? profile_of(*content.table) : std::vector<Summary::Point>{};
    Summary summary;
    model.fit(content.text.size(), [&](std::size_t bytes) {
        summary = {};
        const Strings parts = parts_of(content, bytes);
        for (std::size_t i = 0; i < parts.size(); ++i) {
            Value input = Value::map({{"file_name", redact(file)},
                                      {"date", day.text()},
                                      {"part", fmt::format("{} of {}", i + 1, parts.size())},
                                      {"description_so_far", summary.description}});
            if (content.table)
                input.set("whole_table", Value::list_of(profile, [](const auto& point) { return point.text; }));
            input.set("text", parts[i]);
            const auto kept = fmt::format("{}/{}", scratch, hash_id({model.name(), parts[i]}));
            Value reply = read_record_file(kept);
            if (reply.is_null()) {
                reply = redact_texts(model.ask({"resource", embedded::document_txt, embedded::document_json}, input));
                if (parts.size() > 1) write_file(kept, to_json(reply), Sync::no);
            }
            add_reply(reply, summary);
        }
    });
    remove_folder(scratch);
    if (summary.name.empty() && content.table) return summarise_extractively(content, file);
    summary.points.insert(summary.points.end(), profile.begin(), profile.end());
    return summary;
}

Summary describe_image(Image image, std::string_view file, Date day, Model& model) {
    Summary summary{.media_type = image.media_type};
    const auto has_caption = [](const Value& reply) {
        if (reply["facts"].items().empty()) throw Error{"it says nothing of the picture"};
    };
    add_reply(
        model.ask({"image", embedded::image_txt, embedded::document_json},
                  Value::map({{"file_name", redact(file)}, {"date", day.text()}}), has_caption, {std::move(image)}),
        summary);
    for (auto& point : summary.points) point = {"Caption", point.text};
    return summary;
}

}  // namespace reme
