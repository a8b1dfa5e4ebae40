#include "dialog/forgotten.hpp"

#include "base/hash.hpp"
#include "base/path.hpp"
#include "text/word_run.hpp"
#include "text/wording.hpp"

namespace reme {
namespace {

// A shorter message, such as "Thanks!", is known only within its session or by its id.
constexpr std::size_t distinctive_bytes = 24;

std::string hash_of_session(std::string_view session) { return hash_id({"session", session}); }

std::string wording_of(const Message& message, std::string_view session) {
    return hash_id({"message", session, join(words_of(message.text), " ")});
}

}  // namespace

// A line is "TIME HASH", or for words "TIME HASH SALT COUNT".
Forgotten::Forgotten(const Workspace& workspace)
    : state_{workspace},
      folders_{state_.shared_file("forgotten") + "/", workspace.file(workspace.folders.session) + "/.forgotten/"} {
    for (const auto& name : names()) {
        const auto text = longer_copy(name);
        size_ += text.size();
        for (const auto line : split_lines(text)) {
            const auto fields = split(trim(line), ' ');
            const auto time = parse_integer(fields[0]);
            if (time && fields.size() == 2) {
                auto& latest = times_[std::string{fields[1]}];
                latest = std::max(latest, *time);
            }
            if (const auto count = fields.size() == 4 ? parse_integer(fields[3]) : std::nullopt; time && count > 0)
                words_.push_back(
                    {static_cast<std::size_t>(*count), std::string{fields[2]}, std::string{fields[1]}, *time});
        }
    }
}

std::set<std::string> Forgotten::names() const {
    std::set<std::string> all;
    for (const auto& folder : folders_)
        for (const auto& name : list_folder(folder))
            if (!name.starts_with('.')) all.insert(name);
    return all;
}

std::string Forgotten::longer_copy(const std::string& name) const {
    return read_file_if_any(folders_[file_size(folders_[0] + name) < file_size(folders_[1] + name) ? 1 : 0] + name)
        .value_or("");
}

void Forgotten::mend_copies() const {
    for (const auto& name : names()) {
        const auto text = longer_copy(name);
        for (const auto& folder : folders_) {
            if (file_size(folder + name) == text.size()) continue;
            if (&folder != folders_) make_ignored_folder(parent_of(normal_path(folder)));
            write_file(folder + name, text);
        }
    }
}

std::map<std::string, std::int64_t> Forgotten::times_of_words(std::string_view text) const {
    std::map<std::string, std::int64_t> found;
    if (words_.empty()) return found;
    std::vector<Strings> readings{words_of(text)};
    add_once(readings, signed_words_of(text));
    for (const auto& words : readings)
        for (const auto& [count, salt, hash, time] : words_)
            for (auto first = words.begin(); static_cast<std::size_t>(words.end() - first) >= count; ++first)
                if (const auto phrase = join({first, first + static_cast<std::ptrdiff_t>(count)}, " ");
                    hash_id({salt, phrase}) == hash)
                    found[phrase] = std::max(found[phrase], time);
    return found;
}

std::optional<std::int64_t> Forgotten::words_forgotten_at(std::string_view text) const {
    std::optional<std::int64_t> latest;
    for (const auto& [phrase, time] : times_of_words(text)) latest = std::max(latest, std::optional{time});
    return latest;
}

std::optional<std::int64_t> Forgotten::time_of(const std::string& hash) const {
    const auto found = times_.find(hash);
    return found == times_.end() ? std::nullopt : std::optional{found->second};
}

std::optional<Instant> Forgotten::time_of_session(const std::string& session) const {
    const auto time = time_of(hash_of_session(session));
    return time ? std::optional{Instant{*time}} : std::nullopt;
}

std::size_t Forgotten::keep_out(std::vector<Message>& messages, const std::string& session,
                                std::optional<Date> day) const {
    std::size_t touched = 0;
    for (auto& message : messages) {
        if (size_ == 0 || message.verbatim) continue;
        const std::int64_t said = message.time ? message.time->seconds : day ? std::int64_t{day->days} * 86400 : 0;
        const auto holds_words = [&](std::string_view text) { return words_forgotten_at(text) >= said; };
        const bool goes_whole = (!message.id.empty() && time_of(message.key())) ||
                                (message.time && time_of(hash_of_session(session)) >= said) ||
                                time_of(wording_of(message, session)) >= said ||
                                time_of(wording_of(message, {})) >= said || holds_words(message.speaker.name);
        if (!goes_whole && !holds_words(message.text)) continue;
        message.text = goes_whole ? "" : without_sentences(message.text, holds_words);
        ++touched;
    }
    std::erase_if(messages, [](const Message& message) { return message.text.empty(); });
    return touched;
}

void Forgotten::add_words(const Strings& words) {
    const auto salt = random_id();
    unsaved_.push_back(fmt::format("{} {} {}", hash_id({salt, join(words, " ")}), salt, words.size()));
}

void Forgotten::add_session(const std::string& session) { unsaved_.push_back(hash_of_session(session)); }

void Forgotten::add_message(const Message& message, const std::string& session) {
    unsaved_.push_back(message.key());
    unsaved_.push_back(wording_of(message, message.text.size() < distinctive_bytes ? session : ""));
}

void Forgotten::add_statement(const std::string& id) { unsaved_.push_back(id); }

void Forgotten::add_commit(const std::string& id) {
    if (!has_commit(id)) unsaved_.push_back(id);
}

void Forgotten::save(Instant now) {
    mend_copies();
    std::string lines;
    for (const auto& entry : std::exchange(unsaved_, {})) lines += fmt::format("{} {}\n", now.seconds, entry);
    if (!lines.empty()) append_lines(folders_[0] + state_.machine(), lines);
    mend_copies();
}

}  // namespace reme
