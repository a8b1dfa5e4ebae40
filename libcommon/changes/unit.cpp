#include "changes/unit.hpp"

#include <set>

#include "changes/fields.hpp"

namespace reme {
namespace {

Unit parse_unit(const Value& record) {
    if (!record.is_map()) throw Error{"a unit is a JSON object with a name and evidence"};
    Unit unit{.name = one_line(text_field(record, "name")),
              .bucket = record.has("bucket") ? choice_field<Bucket>(record, "bucket", bucket_names) : Bucket::wiki,
              .summary = text_field(record, "summary"),
              .project = one_line(text_field(record, "project")),
              .blocks = record["blocks"].texts()};
    for (const auto& item : list_field(record, "evidence"))
        unit.evidence.push_back(
            {text_field(item, "source"), text_field(item, "quote"), text_field(item, "section"), kind_field(item)});
    if (unit.name.empty() && !record.has("skip")) throw Error{"a unit needs a \"name\""};
    if (!unit.name.empty() && unit.evidence.empty())
        throw Error{"a unit needs \"evidence\": a list of {{source, quote}}"};
    return unit;
}

}  // namespace

std::vector<Unit> parse_units(const std::vector<JsonRecord>& records) { return parse_each(records, parse_unit); }

Value unit_record(const Unit& unit) {
    if (unit.name.empty()) return Value::map({{"skip", "nothing that lasts"}, {"blocks", unit.blocks}});
    Strings paths;
    const Value evidence = Value::list_of(unit.evidence, [&](const Evidence& item) {
        add_once(paths, item.source);
        return without_empty_fields(Value::map({{"source", item.source},
                                                {"quote", item.quote},
                                                {"section", item.section},
                                                {"kind", name_in(kind_names, item.kind)}}));
    });
    return without_empty_fields(Value::map({{"name", unit.name},
                                            {"bucket", bucket_names[static_cast<std::size_t>(unit.bucket)]},
                                            {"summary", unit.summary},
                                            {"project", unit.project},
                                            {"paths", paths},
                                            {"evidence", evidence},
                                            {"blocks", unit.blocks}}));
}

std::vector<Unit> defer_beyond(std::vector<Unit>& units, std::size_t limit) {
    std::vector<char> kept(units.size());
    std::size_t count = 0;
    for (std::size_t first = 0; first < units.size(); ++first) {
        if (kept[first] != 0 || units[first].name.empty()) continue;
        std::vector<std::size_t> group{first};
        for (std::size_t i = 0; i < group.size(); ++i) {
            const std::set<std::string_view> blocks(units[group[i]].blocks.begin(), units[group[i]].blocks.end());
            for (std::size_t other = first + 1; other < units.size(); ++other)
                if (std::any_of(units[other].blocks.begin(), units[other].blocks.end(),
                                [&](const auto& block) { return blocks.contains(block); }))
                    add_once(group, other);
        }
        if (count > 0 && count + group.size() > limit) break;
        count += group.size();
        for (const std::size_t member : group) kept[member] = 1;
    }
    std::vector<Unit> staying;
    std::vector<Unit> deferred;
    for (std::size_t i = 0; i < units.size(); ++i)
        (kept[i] != 0 || units[i].name.empty() ? staying : deferred).push_back(std::move(units[i]));
    units = std::move(staying);
    return deferred;
}

}  // namespace reme
