#pragma once
#include "agenda/agenda.hpp"
#include "base/observer.hpp"
#include "judge/engine.hpp"

namespace reme {

struct RefreshReport {
    Agenda agenda;
    std::size_t notes_read = 0;  // that had something new
    std::vector<Interest> opened;
    std::vector<Interest> settled;
    Strings failures;  // what they concern is read again next time
};

// Reads what is new in the notes of the two weeks up to `day`, or since the last refresh, brings the topics up to date,
// and writes that day's interests.yaml.
RefreshReport refresh_interests(const Workspace& workspace, Date day, Engine& engine, const Clock& clock,
                                const Observer& observer);

// Has the next refresh take all notes of its days as new.
void read_notes_again(const Workspace& workspace);

std::string format_report(const RefreshReport& report);
Value report_record(const RefreshReport& report);

}  // namespace reme
