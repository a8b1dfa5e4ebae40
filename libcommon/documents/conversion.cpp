#include "documents/conversion.hpp"

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/image.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"
#include "config/secrets.hpp"
#include "documents/helper.hpp"
#include "documents/html.hpp"
#include "documents/layout.hpp"
#include "documents/table.hpp"
#include "index/places.hpp"
#include "secrets/redaction.hpp"
#include "workspace/markdown.hpp"

namespace reme {
namespace {

constexpr std::size_t max_scanned_pages = 100;

// Redacted before their lines are joined or become headings.
Strings pages_in(const std::string& output) {
    Strings pages;
    const auto text = redact(decode_text(output));
    for (const auto page : split(text, '\f')) pages.emplace_back(page);
    if (pages.size() > 1) pages.pop_back();
    return pages;
}

std::string text_in_picture(const std::string& picture) {
    const auto text =
        run_helper("a scan", {"tesseract", "-", "-", "--dpi", "300", "-c", "preserve_interword_spaces=1"}, picture);
    return redact(decode_text(replace_all(text, "\f", "")));
}

std::string scanned_page(const std::string& file, std::size_t number) {
    const auto page = std::to_string(number);
    return text_in_picture(
        run_helper("a PDF", {"pdftoppm", "-f", page, "-l", page, "-gray", "-scale-to", "3300", file}));
}

}  // namespace

std::string markdown_of_pdf(const std::string& bytes, const Observer& observer) {
    const TemporaryFolder folder;
    const auto file = folder.path() + "/document.pdf";
    write_file(file, bytes, Sync::no);
    Strings flowing = pages_in(run_helper("a PDF", {"pdftotext", "-enc", "UTF-8", "-eol", "unix", file, "-"}));
    Strings laid_out =
        pages_in(run_helper("a PDF", {"pdftotext", "-enc", "UTF-8", "-eol", "unix", "-layout", file, "-"}));
    laid_out.resize(flowing.size());
    const auto is_blank = [](const std::string& page) { return trim(page).empty(); };
    const auto blank = static_cast<std::size_t>(std::ranges::count_if(flowing, is_blank));
    const bool is_scan = blank == flowing.size();
    if (is_scan && blank > max_scanned_pages)
        throw Error{"it is a scan of over {} pages; run OCR on it first", max_scanned_pages};
    // A few blank pages are usual in a book, and the text of the others does not wait for tesseract.
    if (is_scan || (2 * blank >= flowing.size() && blank <= max_scanned_pages && can_run("tesseract"))) {
        for (std::size_t i = 0; i < flowing.size(); ++i) {
            observer.progress(fmt::format("page {} of {}", i + 1, flowing.size()));
            if (is_blank(flowing[i])) flowing[i] = laid_out[i] = scanned_page(file, i + 1);
        }
    }
    if (std::ranges::all_of(flowing, is_blank)) throw Error{"the PDF holds no text, even to OCR"};
    return markdown_of_pages(flowing, laid_out);
}

std::string markdown_of_picture(const std::string& bytes) {
    constexpr std::size_t fewest_words = 4;
    static const Pattern word{R"(\pL\p{Ll}{2,}|\p{Lu}{4,}|\d[\d.,]{2,})"};
    static const Pattern token{R"(\S+)"};
    // Tesseract would take any other input for a list of files to read.
    if (image_type_of(bytes).empty()) throw Error{"it is not a PNG, JPEG, GIF or WebP image"};
    const auto text = text_in_picture(bytes);
    const std::size_t words = word.find_all(text).size();
    if (words < fewest_words || 2 * words < token.find_all(text).size()) return {};
    const auto page = markdown_of_pages({text}, {text});
    return page.substr(place_mark("page 1").size());
}

std::string markdown_by_pandoc(const std::string& bytes, const std::string& extension) {
    require_unlocked(bytes);
    const TemporaryFolder folder;
    const auto page = folder.path() + "/page.html";
    write_file(page, "$if(title)$<h1>$title$</h1>$endif$\n<p>$subtitle$</p>\n$body$\n", Sync::no);
    const auto html = run_helper(
        fmt::format("a .{} file", extension),
        {"pandoc", "--sandbox", "--from=" + extension, "--to=html", "--wrap=none", "--quiet", "--template=" + page},
        bytes);
    return markdown_of_html(html);
}

std::string markdown_of_workbook(const std::string& bytes) {
    static const Pattern sheet{R"((?m)^-{8} \d+ - (.*)\n)"};
    require_unlocked(bytes);
    const TemporaryFolder folder;
    const auto file = folder.path() + "/book.xlsx";
    write_file(file, bytes, Sync::no);
    const auto text = run_helper("a workbook", {"xlsx2csv", "--all", "--ignoreempty", "--dateformat=%Y-%m-%d", file});
    const auto heads = sheet.find_all(text);
    std::string markdown;
    for (std::size_t i = 0; i < heads.size(); ++i) {
        const std::size_t begin = end_in(text, heads[i][0]);
        const std::size_t end = i + 1 < heads.size() ? begin_in(text, heads[i + 1][0]) : text.size();
        auto rows = csv_rows(std::string_view{text}.substr(begin, end - begin));
        if (rows.empty()) continue;
        for (std::size_t row = 1; row < rows.size(); ++row)
            for (std::size_t column = 0; column < std::min(rows[row].size(), rows[0].size()); ++column)
                if (names_secret(rows[0][column]) && !rows[row][column].empty()) rows[row][column] = redacted_mark;
        const auto name = trim(heads[i][1]);
        markdown += fmt::format("{}## {}\n\n{}", place_mark(fmt::format("sheet {}", name)), as_plain_line(name),
                                markdown_table(rows));
    }
    return markdown;
}

}  // namespace reme
