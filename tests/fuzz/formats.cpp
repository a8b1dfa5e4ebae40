#include <cstring>

#include "base/cron.hpp"
#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/json.hpp"
#include "changes/change.hpp"
#include "config/assignment.hpp"
#include "config/environment.hpp"
#include "dialog/byte_stream.hpp"
#include "dialog/exports.hpp"
#include "dialog/transcript.hpp"
#include "documents/content.hpp"
#include "index/postings.hpp"
#include "index/segment.hpp"
#include "index/segment_builder.hpp"
#include "study/results.hpp"
#include "targets.hpp"

using namespace reme;

namespace {

const Clock& utc() {
    static const Clock clock{"UTC"};
    return clock;
}

std::string sound_segment() {
    SegmentBuilder builder;
    for (const char* path : {"a.md", "b.md"}) {
        AnalysedNote note{.details = {.path = path, .name = "Staging"}, .head = "staging"};
        note.details.passages = {{{1, 2}}};
        note.passages.push_back({std::string{"Staging listens on port 8443."}, PassageRow{}});
        builder.add(note, 1);
    }
    return std::move(builder).finish();
}

// Pairs of a place and a byte damage a segment. Its checksums are made again, so that the readers behind them are met.
void segments(std::string_view input) {
    static const auto sound = sound_segment();
    auto bytes = sound;
    const std::size_t end = bytes.size() - sizeof(std::uint64_t);
    for (; input.size() >= 3; input.remove_prefix(3))
        bytes[(static_cast<unsigned char>(input[0]) * 256 + static_cast<unsigned char>(input[1])) % end] = input[2];
    for (const auto& [first, last, place] : {std::tuple{sizeof(std::uint64_t), sizeof(SegmentHeader), std::size_t{0}},
                                             {sizeof(SegmentHeader), end, end}}) {
        const std::uint64_t checksum = hash_bytes(std::string_view{bytes}.substr(first, last - first));
        std::memcpy(&bytes[place], &checksum, sizeof checksum);
    }
    const auto segment = Segment::from_memory(bytes);
    segment->check();
    segment->find_note("b.md");
    segment->find_term("port");
    for (std::uint32_t note = 0; note < segment->note_count(); ++note) decode_details(segment->detail_bytes(note));
    for (std::size_t block = 0; block < segment->block_count(); ++block)
        for (const auto& entry : segment->block(block))
            for_each_posting(segment->postings(entry), [](const Posting&) {});
}

void transcripts(std::string_view input) {
    TranscriptReader reader{"t.jsonl", true, utc()};
    ByteStream::of_text(std::string{input}).for_each_line([&](std::string_view line) { reader.read(line); }, true);
    if (const auto record = parse_leniently(input)) read_exported(*record, utc());
    if (input.starts_with('[')) ByteStream::of_text(std::string{input}).for_each_item([](std::string_view) {});
    for (const auto& message : read_messages(parse_json_records(decode_text(std::string{input}), "input"), utc()))
        to_stored_record(message, utc());
}

void assignments(std::string_view input) {
    const Assignment pair = parse_assignment(input);
    Value map = Value::map();
    assign(map, pair.key, typed_by_look(pair.value));
    to_json(map);
}

void dotenv(std::string_view input) {
    Strings unset;
    expand_variables(input, parse_dotenv(decode_text(std::string{input})), unset);
}

void cron(std::string_view input) {
    utc().parse(input);
    Cron{input}.is_due(utc().now(), utc());
}

void changes(std::string_view input) {
    for (const auto& change : parse_changes(parse_json_records(decode_text(std::string{input}), "input"))) {
        const Record record = record_of(change, {{"daily/a.md", change.summary}}, "run", change.doubt);
        require(parse_record(record.message()).change == change.id(), "no text of a change passes for a trailer");
        parse_change(change_record(change));
    }
}

void tables(std::string_view input) {
    read_content(Format::csv, std::string{input}, "a.csv");
    read_results(std::string_view{decode_text(std::string{input})}, "a.csv", {*Date::of(2026, 12, 1)});
}

}  // namespace

std::vector<FuzzTarget> format_targets() {
    return {{"segments", segments},
            {"transcripts", transcripts},
            {"assignments", assignments},
            {"dotenv", dotenv},
            {"cron", cron},
            {"changes", changes},
            {"tables", tables}};
}
