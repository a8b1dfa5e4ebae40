#pragma once
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/date.hpp"
#include "base/text.hpp"

namespace reme {

// The flags that every tool takes, and what is left of the command line.
struct Arguments {
    std::string workspace;
    std::string config;
    Strings overrides;
    bool json = false;
    bool quiet = false;
    bool verbose = false;
    bool look_for_dotenv = true;
    bool warn_of_misspelt_keys = true;
    std::string verb;
    Strings operands;  // verbatim

    // Set if the first operand is a plain word in the verb's place, and no verb: "; did you mean X?", or empty.
    std::optional<std::string> verb_hint;

    // Throws if the first operand is such a word. `alternative` is what else it has turned out not to be.
    void refuse_unknown_verb(std::string_view alternative = {}) const;
};

// A tool's verbs and flags. CLI11 does the parsing, behind this class so that it is compiled once.
class Command {
public:
    Command(std::string name, std::string operands, std::string summary);

    const std::string& name() const { return name_; }

    // The first verb is the default.
    void verb(std::string name, std::string help);

    // `names` is as in "-n,--limit". With `verbs`, any other verb refuses the flag.
    void flag(std::string names, bool& target, std::string help, Strings verbs = {});
    void option(std::string names, std::string value_name, std::function<void(const std::string&)> take,
                std::string help, Strings verbs = {});

    // An option whose value is one of `choices`, which are as in "table|json".
    void choice(std::string names, const std::string& choices, std::string& target, std::string help,
                Strings verbs = {});

    // Takes --key=value as an operand where it is no flag, and lets `adjust` move operands among the arguments.
    void accept_assignments(std::function<void(Arguments&)> adjust) { adjust_ = std::move(adjust); }

    // Printed at the end of the help.
    void epilogue(std::function<std::string()> text) { epilogue_ = std::move(text); }

    // Nothing if it printed the help or the version.
    std::optional<Arguments> parse(int argc, char** argv);

private:
    struct Flag {
        std::string names;
        std::string value_name;  // empty if it takes none
        std::function<void(const std::string&)> take;
        std::string help;
        Strings verbs;
    };

    void add_common_flags(Arguments& arguments);
    void take_operands(const Strings& loose, Arguments& arguments) const;
    std::string advice_on_flag(const std::string& word) const;
    std::string help() const;

    std::string name_;
    std::string operands_;
    std::string summary_;
    std::vector<std::pair<std::string, std::string>> verbs_;

    std::vector<Flag> flags_;
    std::function<void(Arguments&)> adjust_;
    std::function<std::string()> epilogue_;
};

}  // namespace reme
