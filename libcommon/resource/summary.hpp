#pragma once
#include "documents/content.hpp"
#include "model/model.hpp"

namespace reme {

// What a document's note will hold.
struct Summary {
    struct Point {
        std::string section;  // empty for none
        std::string text;
        bool is_task = false;
    };
    struct Heading {
        std::size_t depth = 0;
        std::string text;
    };

    std::string name;
    std::string description;
    Strings tags;
    std::vector<Heading> outline;
    std::vector<Point> points;
    std::string media_type;  // of an image

    bool is_empty() const { return outline.empty() && points.empty(); }
};

// The document's own headings and key sentences, or a table's size and columns.
Summary summarise_extractively(const Content& content, std::string_view file);

// A line for the size, and one for each column.
std::vector<Summary::Point> profile_of(const Table& table);

// The replies so far are kept in `scratch`, so that a long document goes on where a failure or the budget stopped it.
Summary summarise_by_model(const Content& content, std::string_view file, Date day, Model& model,
                           const std::string& scratch);

Summary describe_image(Image image, std::string_view file, Date day, Model& model);

}  // namespace reme
