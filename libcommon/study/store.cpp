#include "study/store.hpp"

#include "study/graph_file.hpp"

namespace reme {

StudyStore::StudyStore(const Workspace& workspace) : edits{read_graph_edits(workspace)}, recorded_edits{edits.size()} {
    for (const Date date : days_under(workspace, days_folder)) {
        try {
            if (StudyDay day = read_study_day(workspace, date); !day.stored.is_null()) days[date] = std::move(day);
        } catch (const Error& error) {
            damaged_days.insert(date);
            problems.push_back(fmt::format("{}; the graphs wait until it is mended or moved away", error.what()));
        }
    }
    const StudyGraphs known = graphs();
    for (const GraphKind kind : graph_kinds) {
        try {
            const Value file = read_graph_file(workspace, kind);
            for (auto& edit : edits_in(file, kind, known, days)) edits.push_back(std::move(edit));
            graph_files[kind] = file;
        } catch (const Error& error) {
            problems.emplace_back(error.what());
        }
    }
}

void StudyStore::require_sound() const {
    if (!problems.empty()) throw Error{"{}", problems.front()};
}

Language StudyStore::language(std::string_view language) const {
    const auto last =
        std::find_if(days.rbegin(), days.rend(), [](const auto& day) { return !day.second.points.empty(); });
    return tongue_of(last == days.rend() ? StudyDay{} : last->second, language);
}

}  // namespace reme
