// usage: xapian-peer build DATABASE FOLDER | xapian-peer search DATABASE QUERY
// A search stems, drops stop words as reme-search does, and prints the paths of the best five notes.
#include <xapian.h>

#include <iostream>

#include "notes.hpp"

namespace {

void build(const std::string& file, const std::string& folder) {
    Xapian::WritableDatabase database{file, Xapian::DB_CREATE_OR_OVERWRITE};
    Xapian::TermGenerator terms;
    terms.set_stemmer(Xapian::Stem{"english"});
    terms.set_stemming_strategy(Xapian::TermGenerator::STEM_ALL);
    for_each_note(folder, [&](const std::string& path, const std::string& text) {
        Xapian::Document document;
        document.set_data(path);
        terms.set_document(document);
        terms.index_text_without_positions(text);
        database.add_document(document);
    });
    database.commit();
}

void search(const std::string& file, const std::string& text) {
    const Xapian::Database database{file};
    const Xapian::Stem stem{"english"};
    const std::string stop_words =
        " a about also an and are as at be been but by can could did do for from had has have he her him his i if in into is it "
        "its me my not of on or our she so some than that the their them then there these they this to us was we were what when "
        "which who will with would you your ";
    std::vector<std::string> terms;
    std::istringstream words{text};
    for (std::string word; words >> word;)
        if (stop_words.find(" " + word + " ") == std::string::npos) terms.push_back(stem(word));
    Xapian::Enquire enquire{database};
    enquire.set_query(Xapian::Query{Xapian::Query::OP_OR, terms.begin(), terms.end()});
    const Xapian::MSet best = enquire.get_mset(0, 5);
    for (auto hit = best.begin(); hit != best.end(); ++hit) std::cout << hit.get_document().get_data() << '\n';
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 4) return 2;
    (std::string{argv[1]} == "build" ? build : search)(argv[2], argv[3]);
}
