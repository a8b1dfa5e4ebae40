#pragma once
#include <boost/test/unit_test.hpp>
#include <filesystem>
#include <string>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/path.hpp"
#include "workspace/workspace.hpp"

namespace reme {

// A real, empty workspace that is removed afterwards.
struct Scratch {
    Scratch() { make_folders(workspace.root); }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(workspace.root, ignored);
    }

    void write(const std::string& path, std::string_view text) const {
        write_file(workspace.file(path), text, Sync::no);
    }

    Workspace workspace{resolve_path((std::filesystem::temp_directory_path() / ("reme-test-" + random_id())).string())};
};

// The message of the Error that the call throws; empty if it throws none.
template <typename Call>
std::string error_from(Call call) {
    try {
        call();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

}  // namespace reme
