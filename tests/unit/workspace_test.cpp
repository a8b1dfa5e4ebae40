#include "notes/html.hpp"
#include "support.hpp"
#include "workspace/names.hpp"
#include "workspace/project.hpp"
#include "workspace/speaker.hpp"
#include "workspace/wikilink.hpp"

using namespace reme;

namespace {

std::string targets_in(std::string_view note) {
    Strings targets;
    for (const auto& link : links_of(parse_document(note, "n.md")))
        targets.push_back(link.target + (link.anchor.empty() ? "" : "#" + link.anchor));
    return join(targets, " ");
}

}  // namespace

BOOST_AUTO_TEST_SUITE(workspace)

BOOST_AUTO_TEST_CASE(links_are_found_in_prose_and_frontmatter) {
    BOOST_TEST(targets_in("![[a.md]] [[ b.md#Heat|hot ]] [[a.md]] [x:: [[c]]]\n\n| [[d.md\\|d]] |") ==
               "a.md b.md#Heat c d.md");
    BOOST_TEST(targets_in("---\none: \"[[a.md]]\"\ntwo: [[b.md]]\nthree:\n  - \"[[c]]\"\n---\n") == "a.md b.md c");
}

BOOST_AUTO_TEST_CASE(brackets_in_code_or_left_open_are_text) {
    BOOST_TEST(targets_in("`[[a]]` ``x ` [[b]]`` [[#h]] [[c#]] [[d\ne]] \\[[f]]\n\n```\n[[g]]\n```\n\n    [[h]]\n") ==
               "");
    BOOST_TEST(targets_in("a stray ` before [[a]]") == "a");
}

BOOST_AUTO_TEST_CASE(each_line_with_text_is_in_one_block) {
    const Document document =
        parse_document("---\nname: N\n---\nTitle\n=====\ntext\n\n[ref]: /x\n\n- a\n  - b\n\n```\nc\n\n```\n", "n.md");
    Strings ranges;
    for (const auto& block : document.blocks) ranges.push_back(fmt::format("{}-{}", block.first_line, block.last_line));
    BOOST_TEST(join(ranges, " ") == "4-5 6-6 8-8 10-10 11-11 13-16");
    BOOST_TEST(document.blocks[0].title() == "Title");
}

BOOST_AUTO_TEST_CASE(broken_frontmatter_keeps_the_keys_that_can_be_read) {
    const Frontmatter frontmatter = parse_frontmatter("---\nname: Tea: a guide\ntags: [a, b]\n---\nbody\n", "n.md");
    BOOST_TEST(frontmatter.problem.starts_with("n.md:2: "));
    BOOST_TEST(frontmatter.text("name") == "Tea: a guide");
    BOOST_TEST(frontmatter.tags() == (Strings{"a", "b"}));
}

BOOST_AUTO_TEST_CASE(setting_a_field_leaves_comments_and_order_alone) {
    const std::string note = "---\n# mine\nb: |\n  two\n  lines\n\na: 1 # kept\n---\nbody";
    BOOST_TEST(with_field(note, "b", "007") == "---\n# mine\nb: \"007\"\n\na: 1 # kept\n---\nbody");
    BOOST_TEST(with_field(note, "a", 1) == note);
    BOOST_TEST(with_field("body\n", "a", true) == "---\na: true\n---\n\nbody\n");
}

BOOST_AUTO_TEST_CASE(a_plain_line_opens_nothing) {
    BOOST_TEST(as_plain_line("## Sources\n<!-- x --> [[a]] ![i](u) `<b>`") ==
               "\\## Sources \\<!-- x --> [\\[a]] !\\[i](u) `<b>`");
    BOOST_TEST(as_plain_line("#42 is < 50") == "#42 is < 50");
    BOOST_TEST(as_plain_line("``` [[a]] <b> ```") == "\\``` [\\[a]] \\<b> ```");
}

BOOST_AUTO_TEST_CASE(a_name_is_a_speaker_only_if_it_takes_turns) {
    const std::string text = "Maya: hi\n\nNote: aside\n\nTom: hello\n\nMaya: so\n\nTom: well\n";
    Strings labels;
    for (const auto& voice : speakers_of(parse_document(text, "n.md"))) labels.push_back(voice.speaker.label());
    BOOST_TEST(join(labels, " ") == "Maya Maya Tom Maya Tom");
}

BOOST_AUTO_TEST_CASE(a_field_is_set_in_frontmatter_whose_keys_are_indented) {
    BOOST_TEST(with_field("---\n  kind: a\n---\nBody\n", "name", "N") == "---\nkind: a\nname: \"N\"\n---\nBody\n");
}

BOOST_AUTO_TEST_CASE(a_zero_byte_does_not_cut_a_rendered_tag_short) {
    const auto html =
        render_markdown(std::string{"[[a"} + '\0' + "b.md|c]]", "a.md", {[](auto&&...) { return std::nullopt; }});
    BOOST_TEST(contains(html, "data-path=\"a\ufffdb.md\" data-anchor=\"\">c</a>"));
}

BOOST_AUTO_TEST_CASE(tags_are_tidied) {
    BOOST_TEST(tidy_tags({"Green  Tea", "!!", "green tea", "2026", "a", "b"}) == (Strings{"Green_Tea", "2026", "a"}));
}

BOOST_AUTO_TEST_CASE(any_title_gives_a_safe_file_name) {
    for (const auto& [title, slug] : {std::pair{"Zoë's C++ build: OOM!", "zoes-cpp-build-oom"},
                                      {"../..", "note"},
                                      {"CON", "con-note"},
                                      {"武夷山 旅行", "武夷山-旅行"}})
        BOOST_TEST(slug_of(title) == slug);
}

BOOST_AUTO_TEST_CASE(a_remote_names_one_project_however_it_is_reached) {
    for (const char* url : {"git@example.com:acme/shop.git", "https://user:secret@Example.com/acme/shop/",
                            "ssh://git@example.com:2222/acme/shop.git"})
        BOOST_TEST(project_of_remote(url) == "example.com/acme/shop");
}

BOOST_FIXTURE_TEST_CASE(no_path_or_link_leads_outside, Scratch) {
    std::filesystem::create_directory_symlink(parent_of(workspace.root), workspace.root + "/out");
    for (const char* path : {"../x.md", "out/x.md", "/etc/hostname", "a/../../x.md"})
        BOOST_TEST(error_from([&] { workspace.file(path); }) == std::string{path} + " leads outside the workspace");
}

BOOST_AUTO_TEST_SUITE_END()
