#pragma once
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "model/back_end.hpp"
#include "model/usage.hpp"

namespace reme {

// A task's instructions and the schema of its reply, both compiled in.
struct Prompt {
    std::string_view task;
    std::string_view instructions;
    std::string_view schema;
    Purpose purpose = Purpose::other;
};

// Messages and a schema in, checked JSON out.
class Model {
public:
    // `language` is the one to write in; empty for that of the input. With no workspace there is no usage to count.
    Model(const ModelSettings& settings, std::string language, std::optional<Usage> usage);

    const std::string& name() const { return name_; }

    // How much of the user's text one request should carry.
    std::size_t input_bytes() const { return input_bytes_; }

    // What its calls have taken so far.
    std::int64_t input_tokens() const { return input_tokens_; }
    std::int64_t output_tokens() const { return output_tokens_; }

    // Called when a reply fits its schema.
    std::function<void()> on_answer = [] {};

    // Throws Error if it rejects a reply; the message is shown to the model.
    using Accept = std::function<void(const Value& reply)>;

    // The input goes as JSON, so that no text in it can pass for instructions. A reply that breaks the schema, or that
    // `accept` rejects, gets one chance of repair.
    Value ask(const Prompt& prompt, const Value& input, const Accept& accept = {}, std::vector<Image> images = {});

    // The same for any request. With no schema the reply is a string.
    Value ask(ModelRequest request, Purpose purpose, const Accept& accept = {});

    // Has `work` send its input in pieces of a given size, and in smaller ones for as long as they prove too long.
    // `bytes` is the whole input's size.
    void fit(std::size_t bytes, const std::function<void(std::size_t piece_bytes)>& work);

private:
    std::string call(const ModelRequest& request, Purpose purpose);

    std::string name_;
    std::size_t input_bytes_;
    std::string language_;
    std::optional<Usage> usage_;
    BackEnd back_end_;
    std::int64_t input_tokens_ = 0;
    std::int64_t output_tokens_ = 0;
};

}  // namespace reme
