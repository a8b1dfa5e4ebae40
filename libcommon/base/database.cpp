#include "base/database.hpp"

#include <sqlite3.h>

#include "base/error.hpp"

namespace reme {

Database::Database(const std::string& file, int wait_milliseconds) : handle_{nullptr, sqlite3_close} {
    sqlite3* handle = nullptr;
    const int code = sqlite3_open(file.c_str(), &handle);
    handle_.reset(handle);
    if (code != SQLITE_OK) throw Error{"cannot open {}: {}", file, sqlite3_errstr(code)};
    sqlite3_busy_timeout(handle, wait_milliseconds);
}

std::vector<Strings> Database::run(const std::string& sql, const Strings& values) {
    const auto check = [&](int code) {
        if (code == SQLITE_OK) return;
        const auto message =
            fmt::format("{}: {}", sqlite3_db_filename(handle_.get(), "main"), sqlite3_errmsg(handle_.get()));
        if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
            throw DamagedDatabase{"{}; delete it, and it is made again", message};
        throw Error{"{}", message};
    };
    auto& prepared = prepared_[sql];
    sqlite3_stmt* statement = prepared.get();
    if (statement == nullptr) {
        check(sqlite3_prepare_v2(handle_.get(), sql.c_str(), -1, &statement, nullptr));
        prepared.reset(statement, sqlite3_finalize);
    }
    for (int place = 0; const auto& value : values)
        sqlite3_bind_text(statement, ++place, value.data(), static_cast<int>(value.size()), SQLITE_STATIC);
    std::vector<Strings> rows;
    while (sqlite3_step(statement) == SQLITE_ROW) {
        Strings& row = rows.emplace_back();
        for (int column = 0; column < sqlite3_column_count(statement); ++column) {
            const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement, column));
            row.emplace_back(text != nullptr ? text : "");
        }
    }
    check(sqlite3_reset(statement));
    return rows;
}

}  // namespace reme
