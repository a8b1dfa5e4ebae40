#include "sync/files.hpp"

#include <set>
#include "agenda/topics.hpp"
#include "base/encoding.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"
#include "base/yaml.hpp"
#include "history/diff.hpp"
#include "study/layout.hpp"
#include "workspace/frontmatter.hpp"

namespace reme {
namespace {

struct Versions {
    std::string base;
    std::string ours;
    std::string theirs;
};

// Their lines, and then those that only we added. A line that we took out goes.
std::string combine_lines(const Versions& text) {
    std::map<std::string_view, std::ptrdiff_t> gained;
    std::map<std::string_view, std::ptrdiff_t> gained_there;
    for (const auto line : split_lines(text.base)) gained_there[line] = --gained[line];
    for (const auto line : split_lines(text.ours)) ++gained[line];
    for (const auto line : split_lines(text.theirs)) ++gained_there[line];
    std::string lines;
    for (const auto line : split_lines(text.theirs)) {
        if (gained[line] >= 0 || gained_there[line] < 0)
            lines.append(line).push_back('\n');
        else
            ++gained[line];
    }
    for (const auto line : split_lines(text.ours))
        if (gained[line]-- > std::max<std::ptrdiff_t>(gained_there[line], 0)) lines.append(line).push_back('\n');
    return lines;
}

// A field that both changed is theirs, or for a list has the items of both.
std::string combine_note(const Versions& text) {
    const Frontmatter base = parse_frontmatter(text.base, {});
    const Frontmatter ours = parse_frontmatter(text.ours, {});
    const Frontmatter theirs = parse_frontmatter(text.theirs, {});
    const auto body = [](const std::string& note, const Frontmatter& head) {
        return note.substr(head.bytes) + (note.ends_with('\n') || note.empty() ? "" : "\n");
    };
    auto note = text.theirs.substr(0, theirs.bytes) +
                unite_texts(body(text.base, base), body(text.theirs, theirs), body(text.ours, ours));
    for (const auto& key : ours.fields.keys()) {
        const Value& own = ours.fields[key];
        const auto was = to_json(base.fields[key]);
        if (to_json(own) == was) continue;
        Strings items = theirs.fields[key].texts();
        for (const auto& item : own.texts()) add_once(items, item);
        if (to_json(theirs.fields[key]) == was)
            note = with_field(note, key, own);
        else if (own.is_list())
            note = with_field(note, key, items);
    }
    for (const auto& key : base.fields.keys())
        if (ours.problem.empty() && !ours.fields.has(key) && to_json(theirs.fields[key]) == to_json(base.fields[key]))
            note = without_field(note, key);
    return note;
}

// The list is made again afterwards; what people wrote around it is kept.
std::string combine_day_index(Versions text) {
    static const Pattern list{R"((?ms)^<!-- notes:auto -->\n.*?^<!-- /notes:auto -->\n)"};
    for (auto* one : {&text.base, &text.ours, &text.theirs}) *one = list.replace(*one, "");
    return combine_note(text);
}

// Topic by topic. Where both changed one, closing it counts before anything else, and then the later evidence.
std::string combine_topics(const Versions& text) {
    using Records = std::map<std::string, Value>;
    const auto records_in = [](const Value& file) {
        Records records;
        for (const char* key : {"open_topics", "resolved"})
            for (const auto& record : file[key].items()) records[record["id"].text()] = record;
        return records;
    };
    const Value our_file = parse_yaml(text.ours, "our _proactive.yaml");
    Value file = parse_yaml(text.theirs, "their _proactive.yaml");
    Records base = records_in(parse_yaml(text.base, "an earlier _proactive.yaml"));
    Records all = records_in(file);
    Records ours = records_in(our_file);
    const auto weight = [](const Value& record) {
        return std::tuple{record["how"].text() == "dismissed", record.has("resolved_at"),
                          record["snoozed_until"].text(), record["last_evidence_at"].text()};
    };
    for (const auto& [id, record] : base) ours.try_emplace(id);
    for (const auto& [id, record] : ours)
        if (const auto was = to_json(base[id]);
            to_json(record) != was && (to_json(all[id]) == was || weight(record) > weight(all[id])))
            all[id] = record;
    Value lists[] = {Value::list(), Value::list()};
    for (const auto& [id, record] : all)
        if (record.is_map()) lists[record.has("resolved_at") ? 1 : 0].push(record);
    if (!file.is_map()) file = Value::map({{"version", 1}});
    file.merge(Value::map({{"refreshed", std::max(file["refreshed"].text(), our_file["refreshed"].text())},
                           {"open_topics", lists[0]},
                           {"resolved", lists[1]}}));
    return to_yaml_document(file);
}

// Nothing if both must be kept.
std::optional<std::string> combine(const Workspace& workspace, const std::string& path, const Versions& bytes,
                                   bool is_new) {
    const Versions text{decode_text(bytes.base), decode_text(bytes.ours), decode_text(bytes.theirs)};
    const auto day = workspace.day_of(path);
    if (text.ours == text.theirs) return bytes.theirs;
    if (is_under(path, workspace.folders.resource) || contains(text.ours + text.theirs, {"\0", 1})) return std::nullopt;
    if (path.ends_with(".jsonl") || is_under(path, ".state") || path == study_log_path || path == ".remeignore")
        return combine_lines(text);
    if (path == topics_path(workspace)) return combine_topics(text);
    const bool follows_from_others =
        (day && file_name(path) == "interests.yaml") || is_under(path, days_folder) || spans_days(path);
    if (follows_from_others) return bytes.theirs;
    if (day && path == workspace.day_folder(*day) + ".md") return encode_like(combine_day_index(text), bytes.theirs);
    if (is_new) return std::nullopt;
    const auto merged = merge_texts(text.base, text.ours, text.theirs);
    if (!merged && !is_markdown(path)) return std::nullopt;
    return encode_like(merged ? *merged : combine_note(text), bytes.theirs);
}

bool is_digest_note(const Workspace& workspace, std::string_view path) {
    return is_under(path, workspace.folders.digest) && is_markdown(path);
}

}  // namespace

std::string with_links_renamed(std::string text, const std::string& from, const std::string& to) {
    for (const char* end : {"]]", "|", "#"}) text = replace_all(text, "[[" + from + end, "[[" + to + end);
    return text;
}

CombinedFiles combine_files(const Fork& fork) {
    const Repository& repository = fork.repository;
    const Blobs ours = changed_blobs(repository, fork.base, fork.ours);
    const Blobs theirs = changed_blobs(repository, fork.base, fork.theirs);
    const auto is_taken = [&](const std::string& path) {
        return ours.contains(path) || blob_at(repository, fork.theirs, path) || fork.workspace.has_file(path);
    };
    CombinedFiles combined;
    for (const auto& [path, own] : ours) {
        const auto other = theirs.find(path);
        if (is_digest_note(fork.workspace, path) || (other != theirs.end() && (other->second == own || !own))) continue;
        if (other == theirs.end() || !other->second) {
            combined.changes[path] = own;
            continue;
        }
        const Blob base = blob_at(repository, fork.base, path);
        const Versions bytes{read_bytes(repository, base), read_bytes(repository, own),
                             read_bytes(repository, other->second)};
        combined.study_is_stale = combined.study_is_stale || is_under(path, study_folder);
        if (const auto one = combine(fork.workspace, path, bytes, !base))
            combined.changes[path] = store_bytes(repository, *one);
        else
            combined.changes[combined.renamed[path] = free_name(path, [&](const auto& name) {
                                 return is_taken(name) || combined.changes.contains(name);
                             })] = own;
    }

    // Our notes go on naming our files.
    for (auto& [path, blob] : combined.changes) {
        if (combined.renamed.empty() || !blob || !is_markdown(path) || theirs.contains(path)) continue;
        const auto before = read_bytes(repository, blob);
        auto bytes = before;
        for (const auto& [from, to] : combined.renamed)
            if (!blob_at(repository, fork.base, from)) bytes = with_links_renamed(bytes, from, to);
        if (bytes != before) blob = store_bytes(repository, bytes);
    }
    return combined;
}

}  // namespace reme
