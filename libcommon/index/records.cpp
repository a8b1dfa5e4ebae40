#include "index/records.hpp"

#include "dialog/message.hpp"

namespace reme {

std::optional<SpokenRecord> read_record(std::string_view line) {
    const auto record = try_parse_json(line);
    const auto message = record ? from_stored_record(*record, nullptr) : std::nullopt;
    if (!message || message->text.empty()) return std::nullopt;
    return SpokenRecord{message->speaker, message->speaker.label() + ": " + message->text,
                        message->day ? message->day : Date::parse((*record)["created_at"].text().substr(0, 10)),
                        message->project, message->parent};
}

}  // namespace reme
