#pragma once
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "changes/draft.hpp"
#include "changes/unit.hpp"
#include "judge/builtin/claim.hpp"
#include "judge/builtin/mentions.hpp"

namespace reme {

// Turns units into changes with no model: each quote is added to its subject's note, confirms a line that says the
// same, or replaces one that it says has changed. The draft takes each change into account.
class ExtractiveIntegrator {
public:
    // The units are all those of the batch, so that their notes can link to each other.
    ExtractiveIntegrator(const std::vector<Unit>& units, Draft& draft);

    void integrate(const Unit& unit, std::vector<Change>& changes);

    // Links the new notes from older ones that mention them.
    void link_older_notes(std::vector<Change>& changes);

private:
    struct Replaced {
        std::string path;
        DigestNote::Statement statement;
    };

    const Claim& claim_of(const std::string& statement);
    const Mentions& mentions_for(const std::string& project);
    enum class Targets : std::uint8_t { all, new_notes };

    std::string with_links(std::string_view text, const std::string& path, const std::string& project,
                           std::string_view linked_already, Targets targets = Targets::all);
    std::optional<Replaced> find_repeated(const std::string& text, const Claim& claim, const std::string& path);
    std::vector<Replaced> find_replaced(const std::string& quote, const Unit& unit, const std::string& path);
    void correct(const Replaced& replaced, const Unit& unit, const Evidence& evidence, std::vector<Change>& changes);
    void submit(const Unit& unit, const std::string& path, std::vector<Edit> edits, std::vector<Change>& changes);
    void submit(Change change, std::vector<Change>& changes);

    const std::vector<Unit>& units_;
    Draft& draft_;
    std::map<std::string, Claim> claims_;
    std::map<std::string, Mentions> mentions_;  // by project
    Strings created_;
};

}  // namespace reme
