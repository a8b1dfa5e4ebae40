#include <random>

#include "index/passages.hpp"
#include "index/scope.hpp"
#include "search/presentation.hpp"
#include "support.hpp"

using namespace reme;

namespace {

std::string passages_of(const std::string& note) {
    Strings ranges;
    for (const auto& passage : split_passages(parse_document(note, "n.md")))
        ranges.push_back(fmt::format("{}-{}", passage.lines.first, passage.lines.last));
    return join(ranges, " ");
}

// Makes notes of a few words, which link to each other.
struct RandomNotes : Scratch {
    std::mt19937 random{11};

    std::string word() { return "w" + std::to_string(random() % 12 * (random() % 3)); }
    std::string path() {
        return fmt::format("{}/n{}.md", random() % 2 == 0 ? "digest/wiki" : "daily/2026-03-02", random() % 20);
    }

    std::string note() {
        std::string text = fmt::format("---\nname: {}\n---\n", word());
        for (auto paragraphs = random() % 5; paragraphs > 0; --paragraphs) {
            for (auto words = random() % 120; words > 0; --words) text += word() + " ";
            text += fmt::format("[[{}]]\n\n", path());
        }
        return text;
    }

    std::string results(const std::string& query, std::size_t limit = 12) const {
        return format_hits(search(workspace, {.query = query, .limit = limit}, {}));
    }
};

}  // namespace

BOOST_AUTO_TEST_SUITE(search_index)

BOOST_AUTO_TEST_CASE(a_short_note_is_one_passage_but_for_its_generated_sections) {
    BOOST_TEST(
        passages_of("---\nname: A\n---\n\n# A\n\nx\n\n## B\n\ny\n\n## Superseded\n\n- z\n\n## Sources\n\n- [[s]]\n") ==
        "5-11 13-15 17-19");
}

BOOST_AUTO_TEST_CASE(a_long_note_is_cut_at_headings_and_speakers) {
    const std::string filler(400, 'x');
    BOOST_TEST(passages_of(fmt::format("# A\n\n{0}\n\n## B\n\nuser: a\n\nassistant: b\n\n{0}\n", filler)) ==
               "1-3 5-7 9-9 11-11");
}

BOOST_AUTO_TEST_CASE(ignore_rules_work_as_in_git) {
    const IgnoreRules rules{"# no\n*.draft.md\n!keep.draft.md\n/top.md\nTemplates/\na/**/z.md\n"};
    for (const char* path : {"x/y.draft.md", "top.md", "a/z.md", "a/b/c/z.md"})
        BOOST_TEST(rules.ignores(path, false), path);
    for (const char* path : {"x/keep.draft.md", "x/top.md", "Templates", "b/a/z.md"})
        BOOST_TEST(!rules.ignores(path, false), path);
    BOOST_TEST(rules.ignores("x/Templates", true));
}

BOOST_FIXTURE_TEST_CASE(any_series_of_writes_moves_and_deletes_gives_the_results_of_a_rebuild, RandomNotes) {
    for (int step = 1; step <= 240; ++step) {
        const auto target = path();
        const auto choice = random() % 6;
        if (choice == 0)
            remove_file(workspace.file(target));
        else if (const auto from = path();
                 choice == 1 && exists(workspace.file(from)) && exists(parent_of(workspace.file(target))))
            std::filesystem::rename(workspace.file(from), workspace.file(target));
        else
            write(target, note());
        const auto query = word() + " " + word() + " " + word();
        const auto incremental = results(query);
        if (step % 40 != 0) continue;
        update_index(workspace, Area::notes, Rebuild::yes, {});
        BOOST_TEST(!incremental.empty());
        BOOST_TEST(incremental == results(query));
    }
}

BOOST_FIXTURE_TEST_CASE(a_scribbled_or_truncated_file_changes_no_result, RandomNotes) {
    for (int count = 0; count < 40; ++count) write(path(), note());
    const auto expected = results("w0 w2 w4");
    const auto folder = workspace.file("metadata/index/notes");
    for (int round = 0; round < 60; ++round) {
        Strings names = list_folder(folder);
        std::erase_if(names, [&](const std::string& name) { return file_size(folder + "/" + name) < 8; });
        const auto file = folder + "/" + names[random() % names.size()];
        auto bytes = read_file(file);
        const std::size_t at = random() % bytes.size();
        if (round % 4 == 0)
            bytes.resize(at);
        else
            bytes[at] = static_cast<char>(~bytes[at]);
        write_file(file, bytes, Sync::no);
        BOOST_TEST(results("w0 w2 w4") == expected);
    }
}

BOOST_AUTO_TEST_SUITE_END()
