#include "cli/command.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "base/version.hpp"
#include "cli/output.hpp"

namespace reme {
namespace {

std::string help_line(std::string_view left, std::string_view right) {
    return fmt::format("  {:<23}  {}\n", left, right);
}

std::string long_name(const std::string& names) { return std::string{split(names, ',').back()}; }

}  // namespace

void Arguments::refuse_unknown_verb(std::string_view alternative) const {
    if (!verb_hint) return;
    throw Error{"'{}' is not a verb{}{}{}", shorten(operands.front(), 60), alternative.empty() ? "" : " or ",
                alternative, verb_hint->empty() ? std::string{"; see --help"} : *verb_hint};
}

Command::Command(std::string name, std::string operands, std::string summary)
    : name_{std::move(name)}, operands_{std::move(operands)}, summary_{std::move(summary)} {}

void Command::verb(std::string name, std::string help) { verbs_.emplace_back(std::move(name), std::move(help)); }

void Command::flag(std::string names, bool& target, std::string help, Strings verbs) {
    option(
        std::move(names), {}, [&target](const std::string&) { target = true; }, std::move(help), std::move(verbs));
}

void Command::option(std::string names, std::string value_name, std::function<void(const std::string&)> take,
                     std::string help, Strings verbs) {
    flags_.push_back({std::move(names), std::move(value_name), std::move(take), std::move(help), std::move(verbs)});
}

void Command::choice(std::string names, const std::string& choices, std::string& target, std::string help,
                     Strings verbs) {
    const auto take = [choices, &target](const std::string& value) {
        if (!has(split(choices, '|'), value)) {
            const auto last = choices.rfind('|');
            throw Error{"'{}' is not {} or {}", shorten(value, 40), replace_all(choices.substr(0, last), "|", ", "),
                        choices.substr(last + 1)};
        }
        target = value;
    };
    option(std::move(names), choices, take, std::move(help), std::move(verbs));
}

void Command::add_common_flags(Arguments& arguments) {
    const auto take_name = [](std::string& target) {
        return [&target](const std::string& value) {
            if (value.empty()) throw Error{"the name is empty"};
            target = value;
        };
    };
    option("-w,--workspace", "DIR", take_name(arguments.workspace), "Use this workspace");
    option("-c,--config", "NAME|FILE", take_name(arguments.config), "Use this configuration");
    option(
        "--set", "KEY=VALUE", [&arguments](const std::string& value) { arguments.overrides.push_back(value); },
        "Override one setting (repeatable)");
    flag("--json", arguments.json, "Print JSON Lines");
    flag("-q,--quiet", arguments.quiet, "Print only results and errors");
    flag("-v,--verbose", arguments.verbose, "Say what is being done");
}

std::string Command::help() const {
    auto text = fmt::format("Usage: {} [OPTION]... {}\n{}\n", name_, operands_, summary_);
    if (!verbs_.empty()) text += "\nVerbs:\n";
    for (const auto& [verb, about] : verbs_)
        text += help_line(verb, verb == verbs_.front().first && verbs_.size() > 1 ? about + " (default)" : about);
    text += "\nOptions:\n";
    for (const auto& flag : flags_) {
        const auto names = (flag.names.starts_with("--") ? "    " : "") + replace_all(flag.names, ",", ", ");
        text += help_line(names + " " + flag.value_name,
                          flag.verbs.empty() ? flag.help : fmt::format("{} [{}]", flag.help, join(flag.verbs, ", ")));
    }
    return text + (epilogue_ ? epilogue_() : "") + fmt::format("\nSee {}(1).\n", name_);
}

std::string Command::advice_on_flag(const std::string& word) const {
    Strings names;
    names.reserve(flags_.size());
    for (const auto& flag : flags_) names.push_back(long_name(flag.names));
    const auto suggestion = suggestion_for(word.substr(0, word.find('=')), names);
    return suggestion.empty() ? "; see --help, or put -- before an operand that starts with a dash" : suggestion;
}

void Command::take_operands(const Strings& loose, Arguments& arguments) const {
    for (const auto& word : loose) {
        const bool looks_like_flag =
            word.size() > 1 && word[0] == '-' && !is_digit(word[1]) && std::none_of(word.begin(), word.end(), is_space);
        if (looks_like_flag && !(adjust_ != nullptr && contains(word, "=")))
            throw Error{"unknown option {}{}", word, advice_on_flag(word)};
        arguments.operands.push_back(word);
    }
    if (verbs_.empty()) return;
    arguments.verb = verbs_.front().first;
    if (loose.empty()) return;
    Strings names;
    names.reserve(verbs_.size());
    for (const auto& entry : verbs_) names.push_back(entry.first);
    if (const auto& first = loose.front(); has(names, first)) {
        arguments.verb = first;
        arguments.operands.erase(arguments.operands.begin());
    } else if (!first.empty() && std::all_of(first.begin(), first.end(), is_alpha)) {
        arguments.verb_hint = suggestion_for(first, names);
    }
}

std::optional<Arguments> Command::parse(int argc, char** argv) {
    Arguments arguments;
    bool wants_help = false;
    bool wants_version = false;
    add_common_flags(arguments);
    flag("-h,--help", wants_help, "Print this help");
    flag("--version", wants_version, "Print the version");

    CLI::App app;
    app.set_help_flag();
    app.allow_extras();
    std::vector<const CLI::Option*> options;
    options.reserve(flags_.size());
    for (const auto& flag : flags_)
        options.push_back(
            flag.value_name.empty()
                ? app.add_flag(flag.names)->disable_flag_override()
                : app.add_option(flag.names)->expected(1)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll));

    // Operands never go through a CLI11 option, which would split those that look like lists.
    const Strings words(argv + 1, argv + argc);
    const auto divider = std::find(words.begin(), words.end(), "--");
    Strings reversed;
    for (auto word = std::make_reverse_iterator(divider); word != words.rend(); ++word) {
        // Where assignments are taken, -query=x is one, and not -q with more.
        const auto key = std::string_view{*word}.substr(0, word->find('='));
        const auto takes_next = [&](const Flag& flag) {
            return !flag.value_name.empty() && word + 1 != words.rend() && has(split(flag.names, ','), *(word + 1));
        };
        const auto is_in_key = [](char c) { return is_alnum(c) || c == '_' || c == '.'; };
        if (adjust_ != nullptr && key.size() > 2 && key.size() < word->size() && key[0] == '-' &&
            std::all_of(key.begin() + 1, key.end(), is_in_key) &&
            std::none_of(flags_.begin(), flags_.end(), takes_next)) {
            reversed.push_back(word->substr(1));
            continue;
        }
        // CLI11 would give "--project=" the next word for its value.
        const auto names_it = [&](const Flag& flag) {
            return !flag.value_name.empty() && *word == long_name(flag.names) + "=";
        };
        const bool empty_value = std::any_of(flags_.begin(), flags_.end(), names_it);
        if (empty_value) reversed.emplace_back();
        reversed.push_back(word->substr(0, word->size() - empty_value));
    }
    try {
        app.parse(reversed);
    } catch (const CLI::Error& error) {
        for (const auto& flag : flags_)
            if (!flag.value_name.empty() && divider != words.begin() && has(split(flag.names, ','), *(divider - 1)))
                throw Error{"{}: the value is missing; give {}", long_name(flag.names), flag.value_name};
        throw Error{"{}; see --help", error.what()};
    }
    take_operands(app.remaining(), arguments);
    if (divider != words.end()) arguments.operands.insert(arguments.operands.end(), divider + 1, words.end());

    for (std::size_t i = 0; i < flags_.size(); ++i) {
        const Flag& flag = flags_[i];
        for (const auto& value : options[i]->results()) {
            try {
                if (!flag.verbs.empty() && !has(flag.verbs, arguments.verb))
                    throw Error{"goes with {}, not with {}{}", join(flag.verbs, " or "), arguments.verb,
                                arguments.verb_hint.value_or("")};
                flag.take(value);
            } catch (const Error& error) {
                throw Error{"{}: {}", long_name(flag.names), error.what()};
            }
        }
    }
    if (!wants_help && !wants_version) {
        if (adjust_ != nullptr) adjust_(arguments);
        return arguments;
    }
    print(wants_help ? help() : fmt::format("{} {}\n", name_, version()));
    return std::nullopt;
}

}  // namespace reme
