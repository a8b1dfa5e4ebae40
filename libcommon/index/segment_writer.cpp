#include "index/segment_writer.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "text/tokens.hpp"

namespace reme {

std::uint32_t SegmentWriter::add_note(NoteRow row, std::span<const PassageRow> passages,
                                      std::span<const std::uint64_t> keys, std::uint64_t stamp,
                                      std::string_view details) {
    row.first_passage = static_cast<std::uint32_t>(passages_.size());
    notes_.push_back(row);
    passages_.insert(passages_.end(), passages.begin(), passages.end());
    passage_keys_.insert(passage_keys_.end(), keys.begin(), keys.end());
    stamps_.push_back(stamp);
    detail_offsets_.push_back(static_cast<std::uint32_t>(details_.size()));
    details_ += details;
    return note_count() - 1;
}

void SegmentWriter::add_term(std::string_view term, const PostingList& postings) {
    if (term_count_++ % terms_per_block == 0) {
        block_offsets_.push_back(static_cast<std::uint32_t>(dictionary_.size()));
        put_number(dictionary_, postings_.size());
        last_term_.clear();
    }
    const auto shared = static_cast<std::size_t>(
        std::mismatch(term.begin(), term.end(), last_term_.begin(), last_term_.end()).first - term.begin());
    put_number(dictionary_, shared);
    put_text(dictionary_, term.substr(shared));
    put_number(dictionary_, postings.notes);
    put_number(dictionary_, postings.passages);
    put_number(dictionary_, postings.bytes.size());
    postings_ += postings.bytes;
    last_term_ = term;
    languages_ |= language_of_stem(term);
}

std::string SegmentWriter::finish() && {
    SegmentHeader header{.languages = languages_.bits()};
    for (const auto& note : notes_) header.total_length += note.length;
    notes_.push_back({.first_passage = static_cast<std::uint32_t>(passages_.size())});
    detail_offsets_.push_back(static_cast<std::uint32_t>(details_.size()));
    block_offsets_.push_back(static_cast<std::uint32_t>(dictionary_.size()));

    const std::string_view sections[] = {bytes_of<NoteRow>(notes_),
                                         bytes_of<PassageRow>(passages_),
                                         bytes_of<std::uint64_t>(passage_keys_),
                                         bytes_of<std::uint64_t>(stamps_),
                                         bytes_of<std::uint32_t>(detail_offsets_),
                                         details_,
                                         bytes_of<std::uint32_t>(block_offsets_),
                                         dictionary_,
                                         postings_};
    for (std::size_t i = 0; i < std::size(sections); ++i) {
        header.sections[i] = {header.body_size, sections[i].size()};
        header.body_size += (sections[i].size() + 7) / 8 * 8;
    }
    const auto header_bytes = bytes_of<SegmentHeader>({&header, 1});
    header.checksum = hash_bytes(header_bytes.substr(sizeof header.checksum));

    std::string file;
    file.reserve(sizeof header + header.body_size + header.body_size / 512 + 8);
    file += header_bytes;
    for (const auto section : sections) file.append(section).append((8 - section.size() % 8) % 8, '\0');
    const auto body = std::string_view{file}.substr(sizeof header);
    std::vector<std::uint64_t> checksums;
    for (std::size_t at = 0; at < body.size(); at += checked_page_bytes)
        checksums.push_back(hash_bytes(body.substr(at, checked_page_bytes)));
    file += bytes_of<std::uint64_t>(checksums);
    return file;
}

}  // namespace reme
