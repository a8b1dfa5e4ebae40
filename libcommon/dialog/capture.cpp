#include "dialog/capture.hpp"

#include "base/hash.hpp"
#include "base/limits.hpp"
#include "base/pattern.hpp"
#include "dialog/dialog.hpp"
#include "dialog/forgotten.hpp"
#include "dialog/known_messages.hpp"
#include "dialog/voices.hpp"
#include "dialog/wishes.hpp"
#include "grammar/claim.hpp"
#include "secrets/redaction.hpp"
#include "secrets/seen.hpp"

namespace reme {
namespace {

bool same_words(const Message& a, const Message& b) { return a.speaker == b.speaker && a.text == b.text; }

// Times count only where the batch gives them.
bool repeats(const Message& stored, const Message& given) {
    return same_words(stored, given) && (!given.time || !stored.time || given.time->seconds == stored.time->seconds);
}

// A message with an id or a time of the host's is the same one, whatever has been said since.
bool changes_back_in(const std::vector<Message>& stored, const Message& message) {
    if (!message.verbatim && (!message.id.empty() || message.time)) return false;
    Strings said;
    for (const auto& earlier : stored)
        if (earlier.speaker == message.speaker) said.push_back(earlier.text);
    return changes_back(said, message.text);
}

void stamp(Message& message, const Capture& batch, std::size_t position, const Clock& clock) {
    if (message.id.empty()) message.id = hash_id({batch.session, std::to_string(position), message.text});
    message.day = batch.day ? batch.day : clock.day_of(message.time.value_or(clock.now()));
    // With no time of its own, a message of another day gets this time of that day.
    if (!message.time)
        message.time = {clock.now().seconds + std::int64_t{86400} * (message.day->days - clock.today().days)};
    message.project = batch.project;
}

// A host's turn comes with ids, and is compared only with the messages of those ids and with the last one.
std::vector<Message> stored_for(const Capture& batch, const Workspace& workspace, const Clock& clock) {
    constexpr std::size_t longest_turn = 50;
    static const Pattern plain_id{R"([\w.:-]{8,})"};
    std::set<std::string> ids;
    for (const auto& message : batch.messages) ids.insert(message.verbatim ? "" : message.id);
    if (ids.size() > longest_turn || !std::ranges::all_of(ids, [](auto& id) { return plain_id.matches(id); }))
        return read_dialog(workspace, batch.session, clock).messages;
    auto stored = messages_with_ids(workspace, batch.session, ids, clock);
    if (auto last = last_message(workspace, batch.session, clock)) stored.push_back(std::move(*last));
    return stored;
}

}  // namespace

std::size_t count_repeated(const std::vector<Message>& stored, const std::vector<Message>& batch,
                           std::optional<Date> day) {
    for (auto start = stored.begin(); start != stored.end(); ++start) {
        const auto [in_stored, in_batch] = std::mismatch(start, stored.end(), batch.begin(), batch.end(), repeats);
        // Words said again on another day, with others in between, are new: a fact may change back.
        const bool same_day = !day || !start->day || start->day == day;
        if (in_stored == stored.end() || (in_batch == batch.end() && (same_day || batch.size() > 1)))
            return static_cast<std::size_t>(in_batch - batch.begin());
    }
    return 0;
}

Lock lock_all_dialogs(const Workspace& workspace) { return State{workspace}.lock("dialogs"); }

std::size_t capture(const Workspace& workspace, Capture batch, const Clock& clock, const Warn& warn) {
    const auto file = workspace.file(dialog_path(workspace, batch.session));
    if (batch.messages.empty()) return 0;
    const Lock all = State{workspace}.share("dialogs");
    const Lock lock = State{workspace}.lock("dialog-" + hash_id({batch.session}).substr(0, 2));
    if (const auto barred = Forgotten{workspace}.keep_out(batch.messages, batch.session, batch.day))
        warn(fmt::format("left out what had been forgotten, from {}", counted(barred, "message")));
    // A message is known by its id and its text as it was stored, which may be from before a secret or a host's footer
    // in it was known.
    auto stored = stored_for(batch, workspace, clock);
    keep_off_record(batch.messages, stored);
    SeenSecrets seen{secrets_file(workspace, batch.session)};
    mask_secrets(batch.messages, seen);
    std::set<std::string> here;
    std::set<std::string> ids;
    for (const auto& message : batch.messages) ids.insert(message.id);
    for (auto& message : stored) {
        if (ids.contains(message.id)) {
            here.insert(message.key());
            message.text = seen.mask(redact(without_machinery(message.text)));
            here.insert(message.key());
        } else if (ids.contains("")) {
            message.text = seen.mask(message.text);
        }
    }
    const bool is_news = batch.messages.size() == 1 && changes_back_in(stored, batch.messages[0]);
    if (is_news) batch.messages[0].id.clear();
    const std::size_t repeated = is_news ? 0 : count_repeated(stored, batch.messages, batch.day);
    std::optional<KnownMessages> elsewhere;
    if (std::ranges::any_of(batch.messages, [](const Message& message) { return !message.id.empty(); }))
        elsewhere.emplace(workspace, clock);

    std::string lines;
    Strings keys;
    std::size_t count = 0;
    for (std::size_t i = 0; i < batch.messages.size(); ++i) {
        Message& message = batch.messages[i];
        const bool has_id = !message.id.empty();
        if (has_id) keys.push_back(message.key());
        if (has_id ? !here.insert(keys.back()).second || elsewhere->contains(keys.back()) : i < repeated) continue;
        if (message.is_too_large)
            warn(fmt::format("skipped a message of {} that is larger than {} MiB; add such text as a resource",
                             batch.session, max_message_bytes >> 20));
        stamp(message, batch, stored.size() + count++, clock);
        lines.append(to_json(to_stored_record(message, clock))).push_back('\n');
    }
    if (count > 0) {
        make_ignored_folder(workspace.file(workspace.folders.session));
        append_lines(file, lines);
    }
    if (elsewhere) elsewhere->add(keys);
    return count;
}

}  // namespace reme
