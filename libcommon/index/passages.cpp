#include "index/passages.hpp"

#include "workspace/sections.hpp"
#include "workspace/speaker.hpp"

namespace reme {
namespace {

constexpr std::size_t max_passage_bytes = 700;  // unless a single line is longer
constexpr std::size_t short_note_bytes = 1100;  // for one that is not a conversation
constexpr std::size_t packing_bytes = 400;      // small blocks are joined up to this

constexpr std::size_t statements_bytes = 200;  // likewise for a digest note, whose lines stand alone
constexpr std::size_t stray_bytes = 150;

std::string_view spanning(std::string_view first, std::string_view last) {
    return {first.data(), last.data() + last.size()};
}

class Splitter {
public:
    Splitter(const Document& document, NoteKind kind)
        : blocks_{document.blocks}, voices_{speakers_of(document)}, kind_{kind} {
        std::size_t own_bytes = 0;
        for (const auto& block : blocks_) {
            enter(block);
            if (section_ == PassageKind::text) own_bytes += block.text.size() + 1;
        }
        const bool has_turns =
            std::any_of(voices_.begin(), voices_.end(), [](const SpokenBlock& voice) { return voice.labelled; });
        short_note_ = own_bytes <= (has_turns ? max_passage_bytes : short_note_bytes);
        headings_.clear();
    }

    std::vector<Passage> split() {
        for (std::size_t i = 0; i < blocks_.size(); ++i) {
            enter(blocks_[i]);
            in_conversation_ = in_conversation_ || voices_[i].labelled;
            add(blocks_[i], voices_[i]);
        }
        return std::move(passages_);
    }

private:
    void enter(const Block& block) {
        if (block.kind == Block::Kind::heading) {
            while (!headings_.empty() && headings_.back()->level >= block.level) headings_.pop_back();
            headings_.push_back(&block);
        }
        section_ = PassageKind::text;
        for (const Block* heading : headings_) {
            if (heading->level == 2 && heading->title() == superseded_title) section_ = PassageKind::superseded;
            if (heading->level == 2 && heading->title() == sources_title) section_ = PassageKind::sources;
        }
    }

    bool joins_last(const Block& block, const SpokenBlock& voice, std::string_view text) const {
        if (passages_.empty() || section_ != last_section_) return false;
        const auto last = passages_.back().text;
        if (!trim({last.data() + last.size(), text.data()}).empty()) return false;  // lines between were left out
        const auto joined = spanning(last, text);
        if (short_note_ && section_ == PassageKind::text) return true;
        if (only_headings_) return true;
        if (kind_ == NoteKind::digest && section_ == PassageKind::text && block.in_list)
            return joined.size() <= statements_bytes;
        // A stray line of a document would outrank its section, by the heading's words alone.
        const bool stray = !in_conversation_ && text.size() < stray_bytes;
        return block.kind != Block::Kind::heading && !voice.labelled &&
               joined.size() <= (stray ? max_passage_bytes : packing_bytes);
    }

    void add_piece(const Block& block, const SpokenBlock& voice, LineRange lines, std::string_view text) {
        const bool joins = lines.first == block.first_line && joins_last(block, voice, text);
        if (joins) {
            passages_.back().lines.last = lines.last;
            passages_.back().text = spanning(passages_.back().text, text);
        } else {
            passages_.push_back({lines, text, {}, section_, {}});
            for (const Block* heading : headings_)
                if (heading != &block && heading != blocks_.data())
                    passages_.back().headings.push_back(heading->title());
        }
        Passage& passage = passages_.back();
        if (section_ == PassageKind::text && (!joins || only_headings_)) {
            if (in_conversation_) passage.speaker = voice.speaker.name;
            if (voice.speaker == Speaker{Role::assistant, {}}) passage.kind = PassageKind::assistant;
        } else if (section_ == PassageKind::text && voice.speaker.role == Role::user) {
            passage.kind = PassageKind::text;
        }
        only_headings_ = block.kind == Block::Kind::heading && (!joins || only_headings_);
        last_section_ = section_;
    }

    // A long block is cut between its lines.
    void add(const Block& block, const SpokenBlock& voice) {
        std::string_view rest = block.text;
        for (std::uint32_t first = block.first_line; !rest.empty();) {
            std::size_t size = rest.size();
            if (size > max_passage_bytes && !short_note_) {
                size = rest.rfind('\n', max_passage_bytes);
                if (size == std::string_view::npos) size = std::min(rest.find('\n'), rest.size());
            }
            const auto text = rest.substr(0, size);
            const auto last = first + static_cast<std::uint32_t>(std::count(text.begin(), text.end(), '\n'));
            if (!trim(text).empty()) add_piece(block, voice, {first, last}, text);
            rest.remove_prefix(std::min(size + 1, rest.size()));
            first = last + 1;
        }
    }

    const std::vector<Block>& blocks_;
    std::vector<SpokenBlock> voices_;
    NoteKind kind_;
    bool short_note_ = false;
    bool in_conversation_ = false;
    std::vector<const Block*> headings_;
    PassageKind section_ = PassageKind::text;
    PassageKind last_section_ = PassageKind::text;
    bool only_headings_ = false;  // the last passage so far
    std::vector<Passage> passages_;
};

}  // namespace

std::vector<Passage> split_passages(const Document& document, NoteKind kind) {
    return Splitter{document, kind}.split();
}

}  // namespace reme
