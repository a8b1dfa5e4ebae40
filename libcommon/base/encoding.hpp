#pragma once
#include <string>
#include <string_view>

// The one place where bytes become text. ICU tells their charset, and iconv converts them.

namespace reme {

struct Charset {
    std::string name = "UTF-8";
    bool is_sure = true;  // a few words are too little to tell by
};

constexpr std::string_view unsure_charset_notice =
    "it is not UTF-8, and too short to tell its encoding for sure; if it reads wrongly, save it as UTF-8";

Charset charset_of(std::string_view bytes);

// A file as an editor saved it, as UTF-8 with plain newlines and no byte order mark. Unless it is UTF-8, it is read in
// the charset that was declared for it, if iconv knows that one. In UTF-8, a stray byte counts as Windows-1252.
std::string decode_text(std::string bytes, const std::string& declared = {});

// Gives the name back, or throws if iconv does not know it.
std::string require_charset(const std::string& name);

// The bytes to save for `text`, an edited decode_text(original). Unchanged lines keep their bytes; new ones take the
// original's charset and line ending. If that would not read back as `text`, all of it is saved as UTF-8, if the
// charset was sure.
std::string encode_like(std::string_view text, std::string_view original);

}  // namespace reme
