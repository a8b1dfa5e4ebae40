#pragma once
#include "config/models.hpp"
#include "model/request.hpp"

namespace reme {

// A chat-completions endpoint.
class OpenAiEndpoint {
public:
    explicit OpenAiEndpoint(ModelSettings settings);

    // Retries what may pass, but not a time-out. Asks for a JSON schema, then for less if the endpoint refuses that.
    ModelReply operator()(const ModelRequest& request);

private:
    enum class Format { schema, object, text };

    std::string body_for(const ModelRequest& request) const;

    ModelSettings settings_;
    std::string url_;
    Format format_ = Format::schema;
};

}  // namespace reme
