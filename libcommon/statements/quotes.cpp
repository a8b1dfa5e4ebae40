#include "statements/quotes.hpp"

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/path.hpp"
#include "statements/statement.hpp"
#include "workspace/state.hpp"

namespace reme {
namespace {

// A line for each quote, sorted: its day, length, hash and statements, then hashes of its notes' paths, between tabs.
std::string quotes_file(const Workspace& workspace) { return State{workspace}.local_file("quotes/hashes"); }

}  // namespace

void save_quotes(const Workspace& workspace, const std::vector<Quote>& quotes) {
    std::map<std::string, std::pair<Strings, Strings>> by_words;
    for (const auto& quote : quotes) {
        const auto day = workspace.day_of(quote.source);
        if (!day || quote.statements.empty()) continue;
        auto& [statements, notes] =
            by_words[fmt::format("{}\t{}\t{}", day->text(), quote.words.size(), hash_id({quote.words}))];
        for (const auto& id : quote.statements) add_once(statements, id);
        for (const auto& path : quote.notes) add_once(notes, hash_id({path}));
    }
    std::string text = "\n";
    for (const auto& [key, places] : by_words)
        text += fmt::format("{}\t{}\t{}\n", key, join(places.first, " "), join(places.second, " "));
    const Lock lock = State{workspace}.lock("quotes");
    remove_temporary_files(parent_of(quotes_file(workspace)));
    if (read_file_if_any(quotes_file(workspace)) != text) write_file(quotes_file(workspace), text, Sync::no);
}

Withdrawn::Withdrawn(const Workspace& workspace)
    : saved_{read_file_if_any(quotes_file(workspace)).value_or("")}, digest_{workspace} {}

bool Withdrawn::occurs_in(std::string_view line, Date day) {
    const auto start = "\n" + day.text();
    const auto text = comparable(one_line(line));
    for (auto at = saved_.find(start); at != std::string::npos && saved_.compare(at, start.size(), start) == 0;
         at = saved_.find('\n', at + 1)) {
        const auto fields = split(std::string_view{saved_}.substr(at + 1, saved_.find('\n', at + 1) - at - 1), '\t');
        if (fields.size() != 5) continue;
        const auto length = static_cast<std::size_t>(parse_integer(fields[1]).value_or(0));
        bool is_quoted = false;
        for (std::size_t begin = 0; !is_quoted && length <= text.size() && begin <= text.size() - length; ++begin)
            is_quoted = hash_id({std::string_view{text}.substr(begin, length)}) == fields[2];
        if (!is_quoted) continue;
        bool stands = false;
        for (const auto& path : digest_.paths())
            for (const auto id :
                 contains(fields[4], hash_id({path})) ? split(fields[3], ' ') : std::vector<std::string_view>{})
                if (const auto note = digest_.find(path)) stands = stands || note->states(std::string{id});
        if (!stands) return true;
    }
    return false;
}

}  // namespace reme
