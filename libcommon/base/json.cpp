#include "base/json.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/limits.hpp"

namespace reme {
namespace {

using Json = nlohmann::ordered_json;

// Receives the parser's events.
class Builder {
public:
    bool null() { return add({}); }
    bool boolean(bool flag) { return add(flag); }
    bool number_integer(std::int64_t number) { return add(number); }
    bool number_unsigned(std::uint64_t number) { return add({Value::Kind::number, std::to_string(number)}); }
    bool number_float(double /*number*/, const std::string& spelling) { return add({Value::Kind::number, spelling}); }
    bool string(std::string& text) { return add(std::move(text)); }
    static bool binary(Json::binary_t& /*bytes*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(Value::map()); }
    bool start_array(std::size_t /*size*/) { return open(Value::list()); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(std::string& name) {
        open_.back().append(std::move(name), {});
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const std::exception& error) {
        // The library's message quotes the input, which may hold a secret.
        std::string_view reason = error.what();
        reason = reason.substr(0, reason.find("; last read"));
        if (const auto dash = reason.find(" - "); dash != std::string_view::npos) reason.remove_prefix(dash + 3);
        problem = reason;
        problem_position = position;
        return false;
    }

    Value result;
    std::size_t values = 0;
    std::string problem;
    std::size_t problem_position = 0;

private:
    bool add(Value value) {
        if (++values > max_values) {
            problem = fmt::format("it holds more than {} values", max_values);
            return false;
        }
        if (open_.empty())
            result = std::move(value);
        else if (open_.back().is_map())
            open_.back().items().back() = std::move(value);
        else
            open_.back().push(std::move(value));
        return true;
    }

    bool open(Value container) {
        if (open_.size() == max_nesting) problem = fmt::format("nested more than {} deep", max_nesting);
        open_.push_back(std::move(container));
        return problem.empty();
    }

    bool close() {
        Value done = std::move(open_.back());
        open_.pop_back();
        return add(std::move(done));
    }

    std::vector<Value> open_;
};

bool parse_into(std::string_view text, Builder& builder) { return Json::sax_parse(text.begin(), text.end(), &builder); }

std::size_t count_values(const Value& value) {
    std::size_t count = 1;
    for (const auto& item : value.items()) count += count_values(item);
    return count;
}

Json converted(const Value& value);

// The library looks through all keys for each that it is given.
Json converted_map(const Value& map) {
    Json::object_t object;
    object.reserve(map.keys().size());
    std::map<std::string_view, std::size_t> places;
    for (std::size_t i = 0; i < map.keys().size(); ++i) {
        const auto [place, is_new] = places.try_emplace(map.keys()[i], object.size());
        if (is_new) object.emplace_back(map.keys()[i], nullptr);
        std::next(object.begin(), static_cast<std::ptrdiff_t>(place->second))->second = converted(map.items()[i]);
    }
    return object;
}

Json converted(const Value& value) {
    Json json;
    switch (value.kind()) {
        case Value::Kind::null: return nullptr;
        case Value::Kind::boolean: return value.boolean().value_or(false);
        case Value::Kind::string: return value.text();
        case Value::Kind::number:
            if (const auto integer = value.integer()) return *integer;
            return value.number().value_or(0);
        case Value::Kind::list:
            json = Json::array();
            for (const auto& item : value.items()) json.push_back(converted(item));
            break;
        case Value::Kind::map: return converted_map(value);
    }
    return json;
}

}  // namespace

Value parse_json(std::string_view text, std::string_view source, std::size_t first_line) {
    Builder builder;
    if (parse_into(text, builder)) return std::move(builder.result);
    if (builder.values > max_values) throw Error{"{}: {}; send it in parts", source, builder.problem};
    const auto before = text.substr(0, builder.problem_position == 0 ? 0 : builder.problem_position - 1);
    const auto line = first_line + static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n'));
    throw Error{"{}:{}: not valid JSON: {}", source, line, builder.problem};
}

std::optional<Value> try_parse_json(std::string_view text) {
    Builder builder;
    if (!parse_into(text, builder)) return std::nullopt;
    return std::move(builder.result);
}

Value read_record_file(const std::string& file) {
    return try_parse_json(read_file_if_any(file).value_or("")).value_or(Value{});
}

std::vector<JsonRecord> parse_json_records(std::string_view text, std::string_view source) {
    std::vector<JsonRecord> records;
    const auto content = trim(text);
    const auto first = trim(content.substr(0, content.find('\n')));
    if (content.starts_with('[')) {
        Value list = parse_json(text, source);
        for (auto& item : list.items())
            records.push_back({std::move(item), fmt::format("{}: item {}", source, records.size() + 1)});
    } else if (first == "{" || (!first.ends_with('}') && try_parse_json(text))) {
        records.push_back({parse_json(text, source), std::string{source}});
    } else {
        std::size_t values = 0;
        std::size_t number = 0;
        for (const auto line : split_lines(text)) {
            if (++number; trim(line).empty()) continue;
            records.push_back({parse_json(line, source, number), fmt::format("{}:{}", source, number)});
            if ((values += count_values(records.back().value)) > max_values)
                throw Error{"{}: it holds more than {} values; send it in parts", source, max_values};
        }
    }
    return records;
}

std::string to_json(const Value& value, Indent indent) {
    return converted(value).dump(indent == Indent::yes ? 2 : -1, ' ', false, Json::error_handler_t::replace);
}

std::string to_json_lines(const Value& list) {
    std::string lines;
    for (const auto& item : list.items()) lines.append(to_json(item)).push_back('\n');
    return lines;
}

}  // namespace reme
