#pragma once

#include "judge/builtin/reading.hpp"
#include "judge/builtin/subjects.hpp"

namespace reme {

struct Filing {
    Subject subject;
    std::string project;  // empty for a note that holds everywhere
    std::string section;
};

// Chooses the note for each statement of one day and project. A thing gets a note by coming up again, or outside a
// project by being told of by its name. Until then its statements go into a wider one: the project's, the speaker's or
// the general one.
class Filer {
public:
    Filer(const std::vector<Reading>& readings, Subjects& subjects, const std::string& project, Draft& draft);

    Filing place(const Reading& reading, const Remark& remark);

private:
    std::optional<Subject> own_subject(const Reading& reading, const Remark& remark);
    bool deserves_note(const Subject& subject, const Reading& reading, const Parsed& sentence);

    Subjects& subjects_;
    const std::string& project_;
    Draft& draft_;
    std::set<std::string> said_;  // what lasts of the day's conversations, and what the wider notes hold
};

}  // namespace reme
