#pragma once

#include "judge/judge.hpp"
#include "model/model.hpp"

namespace reme {

// Puts each question to a language model.
class ModelJudge : public Judge {
public:
    explicit ModelJudge(Model& model) : model_{model} {}

    std::string name() const override { return model_.name(); }
    std::optional<std::size_t> input_bytes() const override { return model_.input_bytes(); }
    WriteUp write_up(const WriteUpRequest& request) override;
    std::vector<Unit> extract(const std::vector<PendingNote>& notes, const std::string& hint, Draft& draft) override;
    void relate(Proposals& proposals, Draft& draft) override;
    std::vector<NotePart> split(const std::string& path, const std::vector<DigestNote::Statement>& statements,
                                Draft& draft) override;
    std::vector<Strings> tag(std::span<const UntaggedNote> notes) override;

private:
    Model& model_;
};

}  // namespace reme
