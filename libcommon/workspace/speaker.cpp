#include "workspace/speaker.hpp"

#include <map>

#include "base/unicode.hpp"

namespace reme {
namespace {

constexpr std::string_view assistant_suffix = " (assistant)";

bool is_name(std::string_view label) {
    if (label.empty() || is_digit(label[0]) || std::count(label.begin(), label.end(), ' ') > 2) return false;
    for (std::size_t at = 0; at < label.size();)
        if (const char32_t c = next_character(label, at);
            !is_word_character(c) && std::u32string_view{U" .-_'"}.find(c) == std::u32string_view::npos)
            return false;
    return true;
}

}  // namespace

std::string Speaker::label() const {
    if (name.empty()) return role_name(role);
    return role == Role::user ? name : name + std::string{assistant_suffix};
}

std::optional<Speech> leading_speaker(std::string_view text) {
    text = without_marker(text);
    const auto head = text.substr(0, 56);
    const auto colon = std::min(head.find(':'), head.find("："));
    if (colon == std::string_view::npos) return std::nullopt;
    auto rest = text.substr(colon + (text[colon] == ':' ? 1 : 3));
    if (text.starts_with("**") && rest.starts_with("**")) rest.remove_prefix(2);
    if (text[colon] == ':' && !rest.empty() && !is_space(rest[0])) return std::nullopt;

    auto label = trim(text.substr(0, colon), "*");
    Speech speech{{}, trim(rest)};
    const auto word = ascii_lower(label);
    if (word == "assistant" || word == "助手") {
        speech.speaker.role = Role::assistant;
    } else if (word == "pasted") {
        speech.speaker.role = Role::pasted;
    } else if (word != "user" && word != "用户") {
        if (label.ends_with(assistant_suffix)) {
            speech.speaker.role = Role::assistant;
            label.remove_suffix(assistant_suffix.size());
        }
        if (!is_name(label)) return std::nullopt;
        speech.speaker.name = label;
    }
    return speech;
}

bool are_people(const std::vector<Speaker>& speakers) {
    Strings names;
    for (const auto& speaker : speakers) {
        if (speaker == Speaker{Role::assistant, {}}) return false;
        if (!speaker.name.empty() && names.size() < 2) add_once(names, speaker.name);
    }
    return names.size() > 1;
}

std::vector<SpokenBlock> speakers_of(const Document& document) {
    std::vector<std::optional<Speech>> labels;
    std::map<std::string, std::size_t> turns;
    bool has_roles = false;
    for (const auto& block : document.blocks) {
        const auto& label =
            labels.emplace_back(block.kind == Block::Kind::paragraph ? leading_speaker(block.text) : std::nullopt);
        if (label && !block.in_list) ++turns[label->speaker.name];
        has_roles = has_roles || (label && label->speaker.name.empty());
    }
    const bool written_up = document.frontmatter.fields.has("written_through");

    std::vector<SpokenBlock> voices;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const auto& label = labels[i];
        const Block& block = document.blocks[i];
        const bool counts = label && (label->speaker.name.empty() || label->speaker.role == Role::assistant ||
                                      (written_up && block.in_list) ||
                                      (!has_roles && !block.in_list && turns[label->speaker.name] > 1));
        if (counts)
            voices.push_back({label->speaker, true, label->text});
        else  // a write-up labels each of its lines, so one without a label was added by hand
            voices.push_back({voices.empty() || written_up ? Speaker{} : voices.back().speaker, false, block.text});
    }
    return voices;
}

}  // namespace reme
