#pragma once
#include <map>
#include <unordered_map>

#include "changes/draft.hpp"
#include "changes/unit.hpp"
#include "dialog/message.hpp"
#include "grammar/claim.hpp"
#include "search/nearest.hpp"

namespace reme {

// A statement of the digest, or one that is about to be added to it.
struct NearStatement {
    std::string path;
    std::string id;
    std::string text;
    bool is_pending = false;
};

struct DigestMatch {
    std::optional<NearStatement> same;
    std::vector<NearStatement> replaced;
    bool is_overtaken = false;  // the digest has something newer on the matter

    bool concerns_pending() const;
};

// Tells how a quote relates to the statements nearest to it. The index finds the notes, and the terms of their
// statements, which are kept for the run, find the few that are compared with it.
class Relations {
public:
    // `unit` says where the quote would go, and `own_path` is that note. `pending` has the ids that wait to be added
    // there.
    DigestMatch of(const Evidence& evidence, const Unit& unit, const std::string& own_path,
                   const std::set<std::string>& pending, Draft& draft);

    // For a statement that the run adds.
    void add(const std::string& path, const std::string& text);

    const Claim& claim_of(const std::string& text, const std::string& topic);

    // On how many earlier days the user said much the same in this project.
    std::size_t days_said_before(const std::string& sentence, const Source& source, Draft& draft);

private:
    NearestNotes& index(const Draft& draft);
    void load(const std::string& path, Draft& draft);
    std::vector<NearStatement> nearest(const std::string& text,
                                       const std::function<bool(NearStatement&)>& locate) const;

    std::optional<NearestNotes> index_;
    std::map<std::string, NotePointer> loaded_;
    std::vector<NearStatement> statements_;
    std::set<std::pair<std::string, std::string>> known_;  // path and id
    std::unordered_map<std::string, std::vector<std::size_t>> by_term_;
    std::map<std::pair<std::string, std::string>, Claim> claims_;
    std::pair<std::string, std::vector<Message>> last_dialog_;  // with its session
};

// The statement for a quote: its own words, and the day on which they were said if they depend on it.
std::string statement_for(const std::string& quote, const Source& source);

}  // namespace reme
