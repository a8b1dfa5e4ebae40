#pragma once
#include <cstdint>
#include <limits>

// A segment file is a SegmentHeader, the sections in the order of Section (each aligned to eight bytes), and a checksum
// for each page of those. Numbers are in the machine's byte order: an index is never carried elsewhere.

namespace reme {

// Raise this with any change to the files, to tokens or to passages. An index of another format is built again.
constexpr std::uint32_t index_format = 6;

constexpr std::size_t checked_page_bytes = 4096;
constexpr std::size_t terms_per_block = 32;

enum class Section : std::uint8_t {
    notes,           // a NoteRow for each note, in the order of their paths, and one to end the last
    passages,        // a PassageRow for each passage, note by note
    passage_keys,    // for each passage, the hash of its text, by which its vector is found
    stamps,          // for each note, the hash of its path and of what stat said
    detail_offsets,  // where each note's NoteDetails begin, and the last ones end
    details,
    block_offsets,  // where each block of the dictionary begins, and the last one ends
    dictionary,     // sorted terms, each sharing a prefix with the one before it in its block
    postings,
    count
};

struct Extent {
    std::uint64_t offset = 0;  // from the end of the header
    std::uint64_t size = 0;
};

struct SegmentHeader {
    std::uint64_t checksum = 0;  // of the rest of the header
    std::uint64_t format = index_format;
    std::uint64_t body_size = 0;
    std::uint64_t total_length = 0;  // of all notes
    std::uint64_t languages = 0;     // in which it has stems
    Extent sections[static_cast<std::size_t>(Section::count)];
};

constexpr std::int32_t undated = std::numeric_limits<std::int32_t>::min();

enum class NoteKind : std::uint8_t { plain, daily, digest, dialog, skipped };

// What ranking needs of a note. Lengths count the terms that are not stop terms.
struct NoteRow {
    std::uint32_t first_passage = 0;
    std::uint32_t length = 0;
    std::int32_t day = undated;
    NoteKind kind = NoteKind::plain;
    bool has_speakers = false;
    std::uint8_t unused[2] = {};
};

// A prompt is a message of the user's that only asks or orders. A withdrawn one was rewound, or is a reply that the
// user turned down.
enum class PassageKind : std::uint8_t { text, assistant, prompt, sources, superseded, withdrawn };

constexpr std::uint64_t no_passage_key = 1;  // for one with nothing to embed

struct PassageRow {
    static constexpr std::uint32_t max_length = 0xfff;

    std::uint16_t length : 12 = 0;
    bool asks : 1 = false;  // it holds a question
    PassageKind kind : 3 = PassageKind::text;

    // The speaker_code of the speaker's name; 1 for an unnamed one, and 0 outside a conversation.
    std::uint16_t speaker = 0;
};

}  // namespace reme
