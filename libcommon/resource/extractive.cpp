#include <cmath>
#include <map>
#include <set>

#include "base/path.hpp"
#include "base/pattern.hpp"
#include "base/unicode.hpp"
#include "grammar/cues.hpp"
#include "grammar/topics.hpp"
#include "resource/summary.hpp"
#include "secrets/redaction.hpp"
#include "text/sentences.hpp"
#include "text/tokens.hpp"
#include "workspace/markdown.hpp"
#include "workspace/wikilink.hpp"

namespace reme {
namespace {

constexpr std::size_t min_points = 12;
constexpr std::size_t max_points = 80;
constexpr std::size_t max_headings = 100;
constexpr std::size_t max_tasks = 40;

struct Sentence {
    Summary::Point point;
    Strings terms;
    bool opens_section = false;
    double merit = 0;
};

// As a reader sees it.
std::string unmarked(std::string_view text) {
    static const Pattern image{R"(!\[[^\]]*\]\([^)]*\)|!\[\[[^\]]*\]\]|<!--.*?-->|\[\^?\d+\])"};
    static const Pattern link{R"(\[([^\[\]]*)\]\([^)]*\))"};
    return without_links(link.replace(image.replace(text, ""), "\\1"));
}

class Reader {
public:
    explicit Reader(const Content& content)
        : is_data_{content.format == Format::json || content.format == Format::yaml} {
        const Document document = parse_document(content.text, {});
        for (const char* key : {"name", "title"})
            if (!document.frontmatter.text(key).empty()) summary_.name = one_line(document.frontmatter.text(key));
        summary_.description = one_line(document.frontmatter.text("description"));
        summary_.tags = document.frontmatter.tags();
        for (const auto& block : document.blocks) {
            if (block.kind == Block::Kind::heading) read_heading(block);
            if (block.kind == Block::Kind::paragraph) read_paragraph(block);
        }
        if (sentences_.empty()) sentences_ = std::move(scraps_);
    }

    Summary summary(std::string_view untitled) && {
        if (summary_.name.empty()) summary_.name = untitled;
        weigh();
        choose();
        Strings texts{summary_.name, summary_.name};
        for (const auto& point : summary_.points) texts.push_back(point.text);
        const auto topics = rank_topics(texts);
        if (summary_.name.empty() && !topics.empty()) summary_.name = name_from(topics);
        if (summary_.description.empty() && !summary_.points.empty())
            summary_.description = shorten(summary_.points.front().text, 200);
        if (summary_.name.empty()) summary_.name = shorten(summary_.description, 50);
        for (auto& tag : tags_from(topics)) summary_.tags.push_back(std::move(tag));
        if (summary_.tags.empty() && !topics.empty()) summary_.tags.push_back(topics[0].phrase.text);
        summary_.points.insert(summary_.points.end(), tasks_.begin(), tasks_.end());
        trim_outline();
        return std::move(summary_);
    }

private:
    static std::string name_from(const std::vector<Topic>& topics) {
        auto first = as_title(topics[0].phrase.text);
        if (topics.size() < 2 || contains(topics[0].phrase.key, topics[1].phrase.key) ||
            contains(topics[1].phrase.key, topics[0].phrase.key))
            return first;
        return first + (is_chinese(first) ? "、" : " and ") + topics[1].phrase.text;
    }

    void read_heading(const Block& block) {
        const auto title = shorten(unmarked(block.title()), 120);
        opens_section_ = true;
        if (block.level == 1 && summary_.outline.empty() && sentences_.size() < 2 && !std::exchange(has_title_, true)) {
            if (summary_.name.empty()) summary_.name = title;
            return;
        }
        if (title.empty() || title == summary_.name) return;
        section_ = title;
        if (seen_.insert("#" + title).second)
            summary_.outline.push_back({static_cast<std::size_t>(block.level), title});
    }

    void read_paragraph(const Block& block) {
        static const Pattern task{R"(^\s*(?:[-*+]|\d+[.)]) +\[([ xX])\] )"};
        Strings lines;
        for (const auto line : split_lines(block.text))
            lines.emplace_back(lines.empty() ? without_marker(line) : trim(line, " \t>"));
        const auto text = one_line(unmarked(join(lines, is_chinese(block.text) ? "" : " ")));
        if (const auto box = task.find(block.text); !box.empty()) {
            if (box[1] == " " && tasks_.size() < max_tasks) tasks_.push_back({"Open tasks", shorten(text, 300), true});
            return;
        }
        // A table's rows are no sentences.
        const auto found = split_sentences(text.starts_with('|') ? "" : text);
        for (const auto& sentence : found) {
            Strings terms = content_terms_of(sentence.text);
            const bool says_much = is_data_ || terms.size() >= (is_chinese(sentence.text) ? 8 : 3);
            if (contains(sentence.text, redacted_mark) || !seen_.insert(sentence.text).second) continue;
            (says_much ? sentences_ : scraps_)
                .push_back({{section_, sentence.text}, std::move(terms), std::exchange(opens_section_, false)});
        }
        for (const auto& line : found.empty() ? lines : Strings{})
            if (!content_terms_of(line).empty() && scraps_.size() < max_points)
                scraps_.push_back({{section_, shorten(line, 300)}});
    }

    // A key sentence has the document's own words, without being like all the others, and says something firm.
    void weigh() {
        static const Pattern conclusion{
            R"((?i)\b(?:in (?:summary|short|conclusion)|overall|we (?:conclude|expect|recommend|found)|the (?:key|main)|risk|deadline)\b|总之|结论|预计|建议|风险)"};
        std::map<std::string_view, double> counts;
        for (const auto& sentence : sentences_)
            for (const auto& term : sentence.terms) ++counts[term];
        const auto total = static_cast<double>(sentences_.size());
        const Strings title = content_terms_of(summary_.name);
        for (auto& sentence : sentences_) {
            double weight = 0;
            for (const auto& term : sentence.terms)
                weight +=
                    std::log(1 + counts[term]) * std::log(1 + total / counts[term]) * (has(title, term) ? 1.5 : 1);
            const auto& text = sentence.point.text;
            sentence.merit = weight / std::sqrt(static_cast<double>(sentence.terms.size()) + 4);
            for (const auto& [holds, factor] : {std::pair{sentence.opens_section, 1.3},
                                                {std::any_of(text.begin(), text.end(), is_digit), 1.4},
                                                {conclusion.occurs_in(text) || has_cue(text, Cue::decision), 1.4},
                                                {has_cue(text, Cue::question) || has_cue(text, Cue::addressed), 0.5}})
                if (holds) sentence.merit *= factor;
        }
    }

    // The best two of each of so many equal parts, so that the end counts as much as the beginning. Words that a chosen
    // sentence has count for less in the next.
    void choose() {
        const std::size_t count = sentences_.size();
        const std::size_t wanted = std::min({count, min_points + count / 12, max_points});
        const std::size_t parts = (wanted + 1) / 2;
        std::set<std::string> said;
        const auto gain = [&](const Sentence& sentence) {
            const auto fresh = std::count_if(sentence.terms.begin(), sentence.terms.end(),
                                             [&](const auto& term) { return !said.contains(term); });
            return sentence.merit * static_cast<double>(fresh + 1) / static_cast<double>(sentence.terms.size() + 1);
        };
        for (std::size_t part = 0; part < parts; ++part) {
            std::set<std::size_t> chosen;
            const std::size_t begin = part * count / parts;
            const std::size_t end = (part + 1) * count / parts;
            while (chosen.size() < std::min<std::size_t>(2, end - begin)) {
                std::pair<double, std::size_t> best{-1, begin};
                for (std::size_t i = begin; i < end; ++i)
                    if (const double own = gain(sentences_[i]); own > best.first && !chosen.contains(i))
                        best = {own, i};
                chosen.insert(best.second);
                said.insert(sentences_[best.second].terms.begin(), sentences_[best.second].terms.end());
            }
            for (const std::size_t i : chosen) summary_.points.push_back(sentences_[i].point);
        }
    }

    // The deepest headings go first.
    void trim_outline() {
        auto& outline = summary_.outline;
        std::set<std::size_t> levels;
        for (const auto& heading : outline) levels.insert(heading.depth);
        for (auto& heading : outline)
            heading.depth = static_cast<std::size_t>(std::distance(levels.begin(), levels.find(heading.depth)));
        for (std::size_t depth = 5; depth > 0 && outline.size() > max_headings; --depth)
            std::erase_if(outline, [&](const Summary::Heading& heading) { return heading.depth >= depth; });
        if (const std::size_t all = outline.size(); all > max_headings) {
            outline.resize(max_headings);
            outline.push_back({0, fmt::format("and {} more", all - max_headings)});
        }
    }

    bool is_data_;
    Summary summary_;
    bool has_title_ = false;
    bool opens_section_ = true;
    std::string section_;
    std::set<std::string> seen_;
    std::vector<Sentence> sentences_;
    std::vector<Sentence> scraps_;  // for a document with no sentence at all
    std::vector<Summary::Point> tasks_;
};

Summary summarise_table(const Table& table) {
    if (table.columns.empty()) return {};
    Summary summary{.points = profile_of(table)};
    const Strings leading{table.columns.begin(),
                          table.columns.begin() + std::min<std::ptrdiff_t>(4, std::ssize(table.columns))};
    summary.name = shorten("Table of " + replace_all(join(leading, ", "), "_", " "), 70);
    summary.description = shorten(fmt::format("{}: {}", summary.points[0].text, join(table.columns, ", ")), 200);
    summary.tags = leading;
    return summary;
}

}  // namespace

Summary summarise_extractively(const Content& content, std::string_view file) {
    static const Pattern words{R"(\pL{2,}[-_ ]+\pL{2,}|\pL{6,})"};
    // Speech and recognised text have no title, and a file that a person named tells more than their commonest words.
    const bool is_named =
        content.format >= Format::subtitles && words.occurs_in(file_stem(file)) && !file.starts_with("pasted-");
    const auto untitled = is_named ? one_line(replace_all(replace_all(file_stem(file), "_", " "), "-", " ")) : "";
    return content.table ? summarise_table(*content.table) : Reader{content}.summary(untitled);
}

}  // namespace reme
