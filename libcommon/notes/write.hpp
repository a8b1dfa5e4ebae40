#pragma once
#include <string>

#include "base/clock.hpp"
#include "notes/paths.hpp"

// These take paths that note_path gave. Secrets are redacted from new text, except by save_file.

namespace reme {

struct Written {
    std::string path;
    std::uint64_t bytes = 0;
    bool replaced = false;  // a file that was there
    bool redacted = false;
    std::size_t count = 0;  // of replacements, or of fields
    std::string commit;
};

// A Markdown file gets the fields as its frontmatter; any other gets the content alone.
Written write_note(const Workspace& workspace, const Clock& clock, const std::string& path, const Value& fields,
                   std::string_view content);

// The file has changed since the caller read it.
class Conflict : public Error {
public:
    using Error::Error;
};

// Exactly this text. `expected_time` is FileFacts::modified, or empty for no check.
Written save_file(const Workspace& workspace, const Clock& clock, const std::string& path, std::string_view content,
                  const std::string& expected_time);

// Every occurrence, and in Markdown only below the frontmatter.
Written replace_text(const Workspace& workspace, const Clock& clock, const std::string& path, const std::string& old,
                     const std::string& fresh);

// Sets some fields and takes others out. The other lines stay as they are.
Written edit_fields(const Workspace& workspace, const Clock& clock, const std::string& path, const Value& to_set,
                    const Strings& to_remove);

// A map. Throws if the file is not Markdown or its frontmatter is broken.
Value read_fields(const Workspace& workspace, const std::string& path);

// daily/DATE/NAME.md, with the fields that tie a note to its conversation added to `fields`.
std::string daily_note_path(const Workspace& workspace, Date day, const std::string& name, const std::string& session,
                            Value& fields);

}  // namespace reme
