#pragma once
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace reme {

class DamagedDatabase : public Error {
public:
    using Error::Error;
};

// An SQLite database whose values are all text. A failure is an Error.
class Database {
public:
    static constexpr const char* in_memory = ":memory:";

    // Makes the file if it is absent. A statement waits so long for another process's lock.
    Database(const std::string& file, int wait_milliseconds);

    // One statement, with a value for each question mark. Gives its rows.
    std::vector<Strings> run(const std::string& sql, const Strings& values = {});

private:
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
    std::map<std::string, std::shared_ptr<sqlite3_stmt>> prepared_;
};

}  // namespace reme
