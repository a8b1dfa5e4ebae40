#pragma once

#include "judge/builtin/relations.hpp"
#include "judge/judge.hpp"

namespace reme {

// Needs no model. It keeps the speakers' own sentences, and replaces a statement only when it is sure.
class BuiltInJudge : public Judge {
public:
    std::string name() const override { return std::string{extractive_name}; }
    std::optional<std::size_t> input_bytes() const override { return std::nullopt; }
    WriteUp write_up(const WriteUpRequest& request) override;
    std::vector<Unit> extract(const std::vector<PendingNote>& notes, const std::string& hint, Draft& draft) override;
    void relate(Proposals& proposals, Draft& draft) override;
    std::vector<NotePart> split(const std::string& path, const std::vector<DigestNote::Statement>& statements,
                                Draft& draft) override;
    std::vector<Strings> tag(std::span<const UntaggedNote> notes) override;

private:
    Relations relations_;
};

// The names that stand out in a note's statements, its own name first if that is one.
Strings choose_tags(const std::string& name, const Strings& statements);

}  // namespace reme
