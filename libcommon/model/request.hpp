#pragma once
#include <cstdint>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/value.hpp"

namespace reme {

struct Image {
    std::string media_type;
    std::string bytes;
};

// Throws unless the file is a PNG, JPEG, GIF or WebP picture of a size that models take.
Image read_image(const std::string& file);

struct ChatMessage {
    std::string role;  // system, user or assistant
    std::string content;
    std::vector<Image> images;
};

struct ModelRequest {
    std::string task;
    std::vector<ChatMessage> messages;
    Value schema;                  // null for a reply in prose
    bool is_schema_plain = false;  // it has only types, fields and lists of names

    // For back ends that take the instructions apart.
    std::string instructions() const;
    std::vector<ChatMessage> dialog() const;
};

struct ModelReply {
    enum class Ending : std::uint8_t { complete, cut_short, declined };

    std::string text;               // or the words in which it declined
    std::int64_t input_tokens = 0;  // 0 if the back end does not say
    std::int64_t output_tokens = 0;
    Ending ending = Ending::complete;
};

// There is no model to ask, it cannot be reached, or the budget is spent: other work would fail the same way.
class ModelUnavailable : public Error {
public:
    using Error::Error;
};

inline bool is_outage(const Error& error) { return dynamic_cast<const ModelUnavailable*>(&error) != nullptr; }

// The request or its reply did not fit. Less input may.
class TooLong : public Error {
public:
    using Error::Error;
};

}  // namespace reme
