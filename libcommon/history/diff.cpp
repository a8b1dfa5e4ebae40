#include "history/diff.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/unicode.hpp"
#include "history/git.hpp"

namespace reme {
namespace {

constexpr std::uint32_t whole_text = 1 << 24;

GitPatch patch_between(const std::string& path, const FileText& before, const FileText& after, std::uint32_t context) {
    start_git();
    git_diff_options options{};
    git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
    options.context_lines = context;
    GitPatch patch;
    check_git(git_patch_from_buffers(patch.out(), before ? before->data() : nullptr, before ? before->size() : 0,
                                     path.c_str(), after ? after->data() : nullptr, after ? after->size() : 0,
                                     path.c_str(), &options),
              "compare " + path);
    return patch;
}

// Lines that stayed, or lines that went and those that came in their place.
struct Run {
    bool changed = false;
    int line = 0;  // where it begins in the new text
    Strings before;
    Strings after;
};

std::vector<Run> runs_between(const FileText& before, const FileText& after, std::uint32_t context) {
    const GitPatch patch = patch_between("note", before, after, context);
    std::vector<Run> runs;
    for (std::size_t hunk = 0; hunk < git_patch_num_hunks(patch); ++hunk) {
        for (int i = 0; i < git_patch_num_lines_in_hunk(patch, hunk); ++i) {
            const git_diff_line* line = nullptr;
            check_git(git_patch_get_line_in_hunk(&line, patch, hunk, static_cast<std::size_t>(i)), "compare notes");
            if (!contains(" +-", {&line->origin, 1})) continue;
            const bool changed = line->origin != ' ';
            if (i == 0 || runs.back().changed != changed) runs.push_back({changed});
            if (runs.back().line <= 0) runs.back().line = line->new_lineno;
            const std::string_view text{line->content, line->content_len};
            (line->origin == '-' ? runs.back().before : runs.back().after)
                .emplace_back(text.substr(0, text.find('\n')));
        }
    }
    return runs;
}

// Words and the spaces between them, one to a line, so that git can compare them.
std::string as_word_lines(std::string_view line) {
    std::string words;
    bool in_word = false;
    for (std::size_t at = 0; at < line.size();) {
        const std::size_t begin = at;
        const char32_t character = next_character(line, at);
        const bool joins = character != ' ' && !is_unspaced(character);
        if (begin > 0 && !(in_word && joins)) words += '\n';
        words += line.substr(begin, at - begin);
        in_word = joins;
    }
    return words + "\n";
}

FileText merged(const std::string& base, const std::string& ours, const std::string& theirs,
                git_merge_file_favor_t favor) {
    start_git();
    const auto input = [](const std::string& text) {
        return git_merge_file_input{GIT_MERGE_FILE_INPUT_VERSION, text.data(), text.size()};
    };
    const git_merge_file_input sides[] = {input(base), input(ours), input(theirs)};
    const git_merge_file_options options{.version = GIT_MERGE_FILE_OPTIONS_VERSION, .favor = favor};
    git_merge_file_result result{};
    const std::unique_ptr<git_merge_file_result, void (*)(git_merge_file_result*)> owner{&result,
                                                                                         git_merge_file_result_free};
    check_git(git_merge_file(&result, &sides[0], &sides[1], &sides[2], &options), "merge");
    return result.automergeable != 0 ? FileText{std::string{result.ptr, result.len}} : std::nullopt;
}

using Kind = DiffLine::Kind;

std::string marked(const DiffLine::Part& part, bool colour) {
    const bool added = part.kind == Kind::added;
    auto text = printable(part.text);
    if (part.kind == Kind::same) return text;
    if (colour) return fmt::format("\033[{}m{}\033[m", added ? "32" : "31;9", text);
    return added ? fmt::format("{{+{}+}}", text) : fmt::format("[-{}-]", text);
}

// Nothing if the lines have too little in common for that to be easier to read than both.
std::optional<std::vector<DiffLine::Part>> as_one_line(const std::string& before, const std::string& after) {
    std::vector<DiffLine::Part> line;
    std::string went;
    std::string came;
    std::size_t kept = 0;
    const auto runs = runs_between(as_word_lines(before), as_word_lines(after), whole_text);
    for (const auto& run : runs) {
        const auto text = join(run.after, "");
        const bool only_parts_changes = !run.changed && text == " " && &run != &runs.back() && &run != &runs.front();
        if (run.changed || only_parts_changes) {
            went += run.changed ? join(run.before, "") : text;
            came += text;
            continue;
        }
        line.insert(
            line.end(),
            {{Kind::gone, std::exchange(went, {})}, {Kind::added, std::exchange(came, {})}, {Kind::same, text}});
        kept += text.size();
    }
    if (3 * kept < std::max(before.size(), after.size())) return std::nullopt;
    line.insert(line.end(), {{Kind::gone, went}, {Kind::added, came}});
    return line;
}

}  // namespace

std::string unified_diff(const std::string& path, const FileText& before, const FileText& after) {
    git_buf buffer{};
    const std::unique_ptr<git_buf, void (*)(git_buf*)> owner{&buffer, git_buf_dispose};
    check_git(git_patch_to_buf(&buffer, patch_between(path, before, after, 3)), "compare " + path);
    return {buffer.ptr, buffer.size};
}

std::vector<DiffLine> compare_words(const FileText& before, const FileText& after) {
    std::vector<DiffLine> lines;
    const auto add = [&](int number, std::vector<DiffLine::Part> parts) {
        std::erase_if(parts, [](const DiffLine::Part& part) { return part.text.empty(); });
        if (!parts.empty()) lines.push_back({std::max(number, 0), std::move(parts)});
    };
    for (const auto& run : runs_between(before, after, 1)) {
        for (std::size_t i = 0; i < std::max(run.before.size(), run.after.size()); ++i) {
            const int number = run.line + static_cast<int>(i);
            const bool both = i < run.before.size() && i < run.after.size();
            if (auto parts = both ? as_one_line(run.before[i], run.after[i]) : std::nullopt) {
                add(number, std::move(*parts));
                continue;
            }
            if (i < run.before.size()) add(0, {{Kind::gone, run.before[i]}});
            if (i < run.after.size()) add(number, {{run.changed ? Kind::added : Kind::same, run.after[i]}});
        }
    }
    return lines;
}

std::string word_diff(const FileText& before, const FileText& after, bool colour) {
    std::string text;
    for (const auto& [number, parts] : compare_words(before, after)) {
        text += fmt::format("{:>5}  ", number > 0 ? std::to_string(number) : "");
        for (const auto& part : parts) text += marked(part, colour);
        text += '\n';
    }
    return text;
}

FileText merge_texts(const std::string& base, const std::string& ours, const std::string& theirs) {
    return merged(base, ours, theirs, GIT_MERGE_FILE_FAVOR_NORMAL);
}

std::string unite_texts(const std::string& base, const std::string& first, const std::string& second) {
    return merged(base, first, second, GIT_MERGE_FILE_FAVOR_UNION).value_or(first + second);
}

}  // namespace reme
