#pragma once
#include <cstdint>
#include <string>

#include "index/bytes.hpp"

namespace reme {

// How often a term occurs in one part of a note. Slot 0 is the note's head (name, description, tags and other
// fields), and slot n its nth passage.
struct Posting {
    std::uint32_t note = 0;
    std::uint32_t slot = 0;
    std::uint32_t count = 0;
};

// A term's postings, in order of note and slot. Each is one number (the slot's step, whether a new note starts, whether
// the count is above one), then the note's step and the count where those flags say so.
struct PostingList {
    std::string bytes;
    std::uint32_t notes = 0;
    std::uint32_t passages = 0;
    Posting last;

    void add(const Posting& posting) {
        const bool new_note = notes == 0 || posting.note != last.note;
        const std::uint64_t step = new_note ? posting.slot : posting.slot - last.slot;
        put_number(bytes, step << 2 | (new_note ? 2U : 0U) | (posting.count > 1 ? 1U : 0U));
        if (new_note) put_number(bytes, posting.note - last.note);
        if (posting.count > 1) put_number(bytes, posting.count);
        notes += new_note;
        passages += posting.slot > 0;
        last = posting;
    }
};

template <typename Visit>
void for_each_posting(std::string_view bytes, Visit visit) {
    Posting posting;
    for (ByteReader reader{bytes}; !reader.done();) {
        const std::uint32_t code = reader.small_number();
        if ((code & 2) != 0) {
            posting.note += reader.small_number();
            posting.slot = 0;
        }
        posting.slot += code >> 2;
        posting.count = (code & 1) != 0 ? reader.small_number() : 1;
        visit(posting);
    }
}

}  // namespace reme
