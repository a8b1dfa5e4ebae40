#include "documents/slides.hpp"

#include <zip.h>
#include <map>
#include <memory>
#include <pugixml.hpp>
#include <utility>

#include "base/path.hpp"
#include "documents/helper.hpp"
#include "documents/layout.hpp"
#include "index/places.hpp"
#include "workspace/markdown.hpp"

namespace reme {
namespace {

constexpr std::size_t max_xml_bytes = 100 << 20;  // of all the parts that are read, unpacked

// A zip of XML parts that refer to each other.
class Package {
public:
    explicit Package(std::string_view bytes) {
        zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
        archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
        if (archive_) return;
        zip_source_free(source);
        throw Error{"it is not a whole pptx file"};
    }

    // Empty if there is no such part.
    pugi::xml_document part(const std::string& path) {
        pugi::xml_document document;
        zip_stat_t facts{};
        if (zip_stat(archive_.get(), path.c_str(), ZIP_FL_NOCASE, &facts) != 0) return document;
        if (facts.size > bytes_left_) throw Error{"it unpacks to over {} MiB of XML", max_xml_bytes >> 20};
        bytes_left_ -= facts.size;
        std::string xml(facts.size, '\0');
        const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file{zip_fopen_index(archive_.get(), facts.index, 0),
                                                                     zip_fclose};
        if (!file || zip_fread(file.get(), xml.data(), xml.size()) != std::ssize(xml) ||
            !document.load_buffer(xml.data(), xml.size(), pugi::parse_default | pugi::parse_ws_pcdata_single))
            throw Error{"its part {} is damaged", shorten(path, 80)};
        return document;
    }

    // The paths of the parts of a type that this one refers to, by the id that it gives them.
    std::map<std::string, std::string> related(const std::string& path, std::string_view type) {
        std::map<std::string, std::string> paths;
        const auto folder = parent_of(path);
        const auto relations = part(fmt::format("{}/_rels/{}.rels", folder, file_name(path)));
        for (const auto relation : relations.document_element()) {
            const std::string_view target = relation.attribute("Target").value();
            if (file_name(relation.attribute("Type").value()) == type)
                paths[relation.attribute("Id").value()] = target.starts_with('/')
                                                              ? std::string{target.substr(1)}
                                                              : normal_path(fmt::format("{}/{}", folder, target));
        }
        return paths;
    }

private:
    std::unique_ptr<zip_t, void (*)(zip_t*)> archive_{nullptr, zip_discard};
    std::size_t bytes_left_ = max_xml_bytes;
};

std::string text_in(pugi::xml_node node) {
    static const pugi::xpath_query pieces{"descendant::*[self::a:t or self::a:br or self::a:p]"};
    std::string text;
    for (const auto& piece : node.select_nodes(pieces))
        text += std::string_view{piece.node().name()} == "a:t" ? piece.node().child_value() : " ";
    return one_line(text);
}

std::string_view role_of(pugi::xml_node shape) {
    return shape.first_element_by_path("p:nvSpPr/p:nvPr/p:ph").attribute("type").value();
}

// The first title is that of the whole.
std::string markdown_of_slide(const pugi::xml_document& slide, bool& has_title) {
    std::string title;
    std::string body;
    for (const auto& found : slide.select_nodes("(//p:sp | //a:tbl)[not(ancestor::mc:Fallback)]")) {
        const auto shape = found.node();
        const auto role = role_of(shape);
        if (role == "sldNum" || role == "ftr" || role == "hdr" || role == "dt") continue;
        if (title.empty() && (role == "title" || role == "ctrTitle")) {
            title = text_in(shape);
            continue;
        }
        std::vector<Strings> rows;
        for (const auto row : shape.children("a:tr")) {
            rows.emplace_back();
            for (const auto cell : row.children("a:tc")) rows.back().push_back(text_in(cell));
        }
        if (!rows.empty()) body += "\n" + markdown_table(rows);
        for (const auto paragraph : shape.child("p:txBody").children("a:p"))
            if (const auto text = text_in(paragraph); !text.empty()) body += "- " + as_plain_line(text) + "\n";
    }
    if (title.empty()) return body + "\n";
    return fmt::format("{} {}\n\n{}\n", std::exchange(has_title, true) ? "##" : "#", as_plain_line(title), body);
}

}  // namespace

std::string markdown_of_slides(std::string_view bytes) {
    require_unlocked(bytes);
    Package package{bytes};
    const std::string main = "ppt/presentation.xml";
    const auto presentation = package.part(main);
    if (!presentation.document_element()) throw Error{"it is not a pptx file"};
    auto slides = package.related(main, "slide");
    std::string markdown;
    std::size_t number = 0;
    bool has_title = false;
    for (const auto entry : presentation.document_element().child("p:sldIdLst").children("p:sldId")) {
        const auto& path = slides[entry.attribute("r:id").value()];
        markdown += place_mark(fmt::format("slide {}", ++number));
        markdown += markdown_of_slide(package.part(path), has_title);
        for (const auto& [id, notes] : package.related(path, "notesSlide")) {
            const auto page = package.part(notes);
            for (const auto& shape : page.select_nodes("//p:sp"))
                if (const auto text = text_in(shape.node()); role_of(shape.node()) == "body" && !text.empty())
                    markdown += "Notes: " + as_plain_line(text) + "\n\n";
        }
    }
    return markdown;
}

}  // namespace reme
