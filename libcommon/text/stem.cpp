#include "text/stem.hpp"

#include <libstemmer.h>

#include <memory>
#include <new>

#include <map>
#include "base/text.hpp"

namespace reme {
namespace {

// Forms that are also common words in their own right (left, saw, found) are here where the verb is the likelier.
constexpr std::string_view irregular_forms =
    " ate=eat eaten=eat became=become began=begin begun=begin bought=buy broke=break broken=break brought=bring"
    " built=build came=come caught=catch children=child chose=choose chosen=choose dealt=deal drank=drink drawn=draw"
    " drew=draw driven=drive drove=drive drunk=drink dug=dig fallen=fall fed=feed feet=foot fell=fall felt=feel"
    " flew=fly flown=fly forgot=forget forgotten=forget fought=fight found=find froze=freeze frozen=freeze gave=give"
    " given=give goes=go gone=go got=get gotten=get grew=grow grown=grow heard=hear held=hold hid=hide hidden=hide"
    " hung=hang kept=keep knew=know known=know learnt=learn led=lead left=leave lent=lend lost=lose made=make"
    " meant=mean men=man met=meet mice=mouse paid=pay ran=run rang=ring ridden=ride risen=rise rode=ride said=say"
    " sang=sing sat=sit saw=see seen=see sent=send shot=shoot shown=show slept=sleep sold=sell sought=seek spent=spend"
    " spoke=speak spoken=speak stole=steal stolen=steal stood=stand struck=strike sung=sing swam=swim taken=take"
    " taught=teach teeth=tooth thought=think threw=throw thrown=throw told=tell took=take understood=understand"
    " went=go woke=wake women=woman won=win wore=wear worn=wear written=write wrote=write ";

}  // namespace

std::string stem(std::string word) {
    if (word.size() < 3 || !std::all_of(word.begin(), word.end(), is_lower)) return word;
    static const auto sorted = [] {
        auto entries = split(trim(irregular_forms), ' ');
        std::sort(entries.begin(), entries.end());
        return entries;
    }();
    const auto key = word + '=';
    if (const auto entry = std::lower_bound(sorted.begin(), sorted.end(), key);
        entry != sorted.end() && entry->starts_with(key))
        word = entry->substr(key.size());
    static const std::string english = "english";
    return snowball_stem(english, word);
}

std::string snowball_stem(const std::string& language, std::string_view word) {
    thread_local std::map<std::string, std::unique_ptr<sb_stemmer, void (*)(sb_stemmer*)>> stemmers;
    auto known = stemmers.find(language);
    if (known == stemmers.end())
        known = stemmers.try_emplace(language, sb_stemmer_new(language.c_str(), nullptr), sb_stemmer_delete).first;
    sb_stemmer* stemmer = known->second.get();
    if (stemmer == nullptr) return std::string{word};  // an older Snowball has fewer languages
    const sb_symbol* result =
        sb_stemmer_stem(stemmer, reinterpret_cast<const sb_symbol*>(word.data()), static_cast<int>(word.size()));
    if (result == nullptr) throw std::bad_alloc{};
    return {reinterpret_cast<const char*>(result), static_cast<std::size_t>(sb_stemmer_length(stemmer))};
}

}  // namespace reme
