#pragma once
#include <cstdint>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/value.hpp"

namespace reme {

struct ChatMessage {
    std::string role;  // system, user or assistant
    std::string content;
};

struct ModelRequest {
    std::string task;  // write_up, extract, integrate or tag
    std::vector<ChatMessage> messages;
    Value schema;

    // As a list of {role, content}.
    Value message_records() const {
        return Value::list_of(messages, [](const ChatMessage& message) {
            return Value::map({{"role", message.role}, {"content", message.content}});
        });
    }
};

struct ModelReply {
    std::string text;
    std::int64_t input_tokens = 0;  // 0 if the back end does not say
    std::int64_t output_tokens = 0;
};

// There is no model to ask, or it cannot be reached: other work would fail the same way.
class ModelUnavailable : public Error {
public:
    using Error::Error;
};

}  // namespace reme
