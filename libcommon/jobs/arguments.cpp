#include "jobs/arguments.hpp"

#include "base/encoding.hpp"
#include "base/json.hpp"
#include "base/spelling.hpp"
#include "model/schema.hpp"

namespace reme {
namespace {

Value converted(const Value& value, const Value& schema, const std::string& key) {
    const Strings types = schema["type"].texts();
    if (types.empty() || value.is_map() || value.is_null()) return value;
    if (value.is_list())
        return Value::list_of(value.items(), [&](const Value& item) { return converted(item, schema["items"], key); });
    if (!schema_violation(value, Value::map({{"type", types}}))) return value;
    const auto text = trim(value.text());
    if (has(types, "string")) return value.text();
    if (has(types, "boolean") && value.boolean()) return *value.boolean();
    if ((has(types, "integer") || has(types, "number")) && parse_number(text)) {
        const double number = *parse_number(text);
        const bool is_whole =
            number > -1e15 && number < 1e15 && number == static_cast<double>(static_cast<std::int64_t>(number));
        return is_whole ? Value{static_cast<std::int64_t>(number)} : Value{number};
    }
    if (has(types, "array") && !text.starts_with('[') && schema["items"]["type"].text() == "string")
        return Strings{value.text()};
    return has(types, "array") || has(types, "object") ? parse_json(text, key) : value;
}

Value typed_value(const Assignment& assignment, const Value& schema) {
    const Strings types = schema["type"].texts();
    const auto text = decode_text(assignment.value);
    Value by_look = typed_by_look(text);
    if (types.empty() || (by_look.is_string() && text.starts_with('"')) || (by_look.is_map() && has(types, "object")) ||
        (by_look.is_list() && has(types, "array")) || (by_look.is_null() && !has(types, "string")))
        return by_look;
    return converted(text, schema, assignment.key);
}

void check_range(const std::string& key, const Value& value, const Value& schema) {
    if (value.kind() != Value::Kind::number) return;
    if (value.number() < schema["minimum"].number())
        throw Error{"\"{}\" must be at least {}", key, schema["minimum"].text()};
    if (schema.has("maximum") && value.number() > schema["maximum"].number())
        throw Error{"\"{}\" must be at most {}", key, schema["maximum"].text()};
}

}  // namespace

Value typed_arguments(const Value& schema, const std::vector<Assignment>& assignments) {
    Value arguments = Value::map();
    for (const auto& assignment : assignments)
        if (const Value value = typed_value(assignment, schema["properties"][assignment.key]); !value.is_null())
            assign(arguments, assignment.key, value);
    return arguments;
}

Value checked_arguments(const Job& job, const Value& given) {
    constexpr std::size_t max_arguments = 1000;
    const Value& properties = job.parameters["properties"];
    if (given.keys().size() > max_arguments) throw Error{"there are more than {} arguments", max_arguments};
    Value data = job.defaults;
    for (const auto& key : given.keys()) {
        // The Python ReMe's clients may send an object called metadata with any job.
        const bool is_known = !properties.is_map() || properties.has(key) || key == allowed_paths_key ||
                              key == "metadata" || job.parameters["additionalProperties"].boolean().value_or(false);
        if (given[key].is_null()) continue;
        if (!is_known) {
            const Strings names = job.public_parameters()["properties"].keys();
            const auto suggestion = suggestion_for(key, names);
            throw Error{"{} takes no argument '{}'{}", job.name, shorten(key, 40),
                        suggestion.empty() && !names.empty() ? "; it takes " + join(names, ", ") : suggestion};
        }
        data.set(key, given[key]);
    }
    Strings missing;
    for (const auto& key : properties.keys()) {
        if (!data.has(key) && !properties[key]["default"].is_null()) data.set(key, properties[key]["default"]);
        if (data.has(key)) check_range(key, data.set(key, converted(data[key], properties[key], key)), properties[key]);
    }
    for (const auto& key : job.parameters["required"].texts())
        if (!data.has(key)) missing.push_back(key);
    if (!missing.empty()) throw Error{"missing required parameter(s): {}", join(missing, ", ")};
    if (const auto problem = schema_violation(data, job.parameters)) throw Error{"{}", *problem};
    return data;
}

}  // namespace reme
