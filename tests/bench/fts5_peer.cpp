// usage: fts5-peer DATABASE FOLDER
// Indexes the notes with the Porter stemmer, in one transaction.
#include <sqlite3.h>

#include "notes.hpp"

int main(int argc, char** argv) {
    sqlite3* database = nullptr;
    sqlite3_stmt* insert = nullptr;
    const char* start = "CREATE VIRTUAL TABLE notes USING fts5(path UNINDEXED, text, tokenize = 'porter'); BEGIN";
    if (argc != 3 || sqlite3_open(argv[1], &database) != SQLITE_OK ||
        sqlite3_exec(database, start, nullptr, nullptr, nullptr) != SQLITE_OK ||
        sqlite3_prepare_v2(database, "INSERT INTO notes VALUES (?, ?)", -1, &insert, nullptr) != SQLITE_OK)
        return 2;
    bool failed = false;
    for_each_note(argv[2], [&](const std::string& path, const std::string& text) {
        sqlite3_bind_text(insert, 1, path.data(), static_cast<int>(path.size()), nullptr);
        sqlite3_bind_text(insert, 2, text.data(), static_cast<int>(text.size()), nullptr);
        failed = sqlite3_step(insert) != SQLITE_DONE || failed;
        sqlite3_reset(insert);
    });
    sqlite3_finalize(insert);
    failed = sqlite3_exec(database, "COMMIT", nullptr, nullptr, nullptr) != SQLITE_OK || failed;
    sqlite3_close(database);
    return failed ? 2 : 0;
}
