#include "server/openapi.hpp"

#include "base/json.hpp"
#include "base/version.hpp"

namespace reme {
namespace {

constexpr std::string_view envelope = R"({"type": "object", "required": ["answer", "success", "metadata"],
    "properties": {"answer": {}, "success": {"type": "boolean"}, "metadata": {"type": "object"}}})";

Value content(std::string_view type, const Value& schema) {
    return Value::map({{type, Value::map({{"schema", schema}})}});
}

Value operation_for(const Job& job, const Service& service) {
    const bool streams = job.kind == Job::Kind::stream;
    const Value done = Value::map(
        {{"description",
          streams ? "Frames of data:JSON, and last data:[DONE]" : "The job ran; success says how it went"},
         {"content", streams ? content("text/event-stream", Value::map({{"type", "string"}}))
                             : content("application/json", Value::map({{"$ref", "#/components/schemas/Response"}}))}});
    return Value::map(
        {{"operationId", job.name},
         {"description", job.description},
         {"requestBody",
          Value::map({{"required", true}, {"content", content("application/json", service.parameters_of(job))}})},
         {"responses",
          Value::map({{"200", done}, {"422", Value::map({{"description", "The body is no JSON object"}})}})}});
}

}  // namespace

Value describe_api(const Service& service) {
    Value paths = Value::map();
    for (const Job* job : service.served())
        paths.set("/" + job->name, Value::map({{"post", operation_for(*job, service)}}));
    Value components = Value::map({{"schemas", Value::map({{"Response", parse_json(envelope, "envelope")}})}});
    Value api = Value::map({{"openapi", "3.1.0"},
                            {"info", Value::map({{"title", service.name()}, {"version", version()}})},
                            {"paths", paths}});
    if (!service.settings().token.empty()) {
        components.set("securitySchemes",
                       Value::map({{"token", Value::map({{"type", "http"}, {"scheme", "bearer"}})}}));
        api.set("security", Value::list({Value::map({{"token", Value::list()}})}));
    }
    api.set("components", components);
    return api;
}

}  // namespace reme
