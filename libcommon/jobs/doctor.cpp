#include "jobs/doctor.hpp"

#include <unistd.h>
#include <map>

#include "agenda/topics.hpp"
#include "base/encoding.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "base/shell.hpp"
#include "config/keys.hpp"
#include "config/service.hpp"
#include "documents/content.hpp"
#include "dream/dream.hpp"
#include "graph/audit.hpp"
#include "history/holds.hpp"
#include "hosts/install.hpp"
#include "hosts/options.hpp"
#include "index/walk.hpp"
#include "jobs/pending.hpp"
#include "judge/engine.hpp"
#include "model/embeddings.hpp"
#include "resource/inventory.hpp"
#include "sync/conflict_copies.hpp"
#include "vectors/embedding.hpp"
#include "vectors/local_embedder.hpp"
#include "vectors/local_model.hpp"
#include "workspace/vault.hpp"

namespace reme {
namespace {

using Level = Diagnosis::Level;

void find_commands(const Value& settings, Strings& commands) {
    if (contains(settings["command"].text(), "reme-hook")) add_once(commands, settings["command"].text());
    for (const auto& item : settings.items()) find_commands(item, commands);
}

class Doctor {
public:
    explicit Doctor(const JobContext& context) : context_{context}, config_{context.config} {}

    std::vector<Diagnosis> run() && {
        examine("configuration", "man 5 reme-config", &Doctor::configuration);
        examine("workspace", "reme init", &Doctor::workspace);
        examine("model", "man 5 reme-config", &Doctor::model);
        if (workspace_) {
            examine("index", "reme-index rebuild", &Doctor::index);
            examine("vault", "man 5 reme-workspace", &Doctor::vault);
            examine("search", "man 5 reme-config", &Doctor::meaning);
            examine("git", fmt::format("git -C {} status", shell_word(workspace_->root)), &Doctor::git);
            examine("work", "reme nightly -v", &Doctor::work);
        }
        examine("hooks", "", &Doctor::hooks);
        return std::move(found_);
    }

private:
    // An error is a problem, and does not stop the other checks.
    void examine(std::string topic, std::string remedy, void (Doctor::*check)()) {
        topic_ = std::move(topic);
        try {
            (this->*check)();
        } catch (const Error& error) {
            say(Level::problem, error.what(), std::move(remedy));
        }
    }

    void say(Level level, std::string message, std::string remedy = {}) {
        found_.push_back({topic_, level, std::move(message), std::move(remedy)});
    }

    void configuration() {
        const std::string edit = "man 5 reme-config";
        for (const auto& idle : idle_keys(config_))
            idle.kind == IdleKey::Kind::misspelt ? say(Level::problem, idle.message, edit)
                                                 : say(Level::note, idle.message);
        for (const auto& warning : context_.jobs.warnings()) say(Level::problem, warning, edit);
        for (const auto& job : context_.jobs.all()) {
            if (job.enabled && !job.problem.empty()) say(Level::problem, job.problem, edit);
            if (job.enabled && !job.lacking_step.empty())
                say(Level::note,
                    config_.describe("jobs." + job.name, "does not run, since there is no " + job.lacking_step));
        }
        for (const auto& plugin : config_.plugins)
            for (const auto& problem : problems_of(plugin))
                say(Level::problem, problem, "reme plugins validate " + shell_word(plugin.folder));
        if (const ServiceSettings service = read_service_settings(config_);
            !service.is_on_loopback() && service.token.empty())
            say(Level::problem, fmt::format("a service on {} needs a token", service.host),
                "export REME_TOKEN=$(od -An -N16 -tx1 /dev/urandom | tr -d ' ')");
        read_budget(config_);
        if (found_.empty())
            say(Level::ok, fmt::format("{}, {}", counted(context_.jobs.all().size(), "job"),
                                       counted(config_.plugins.size(), "plugin")));
    }

    void workspace() {
        const Workspace opened = context_.open_workspace(Access::read);
        try {
            const State state{opened};
        } catch (const Error& error) {
            return say(Level::problem, error.what(), "reme --version");
        }
        workspace_ = opened;
        if (access(opened.root.c_str(), W_OK) != 0)
            return say(Level::problem, opened.root + " cannot be written to", "chmod u+w " + shell_word(opened.root));
        say(Level::ok, opened.root);
        for (const auto& path : find_conflict_copies(opened))
            say(Level::problem, path + " is a conflict copy, which ReMe passes over; take what you need from it",
                "rm -r " + shell_word(opened.root + "/" + path));
    }

    void model() {
        for (const auto& name : config_.at("components.as_classifier").keys()) read_classifier_settings(config_, name);
        const auto settings = read_model_settings(config_);
        if (!settings) {
            if (workspace_) Engine{EngineChoice::automatic, config_, *workspace_, context_.clock}.model();
            say(Level::ok, "none is configured, so the extractive engine is used");
            if (workspace_ && exists(State{*workspace_}.local_file(foreign_text_mark)))
                say(Level::note, std::string{foreign_text_notice}, "man 5 reme-config");
            return;
        }
        if (!settings->command.empty() && !can_run(settings->command.front()))
            return say(Level::problem, fmt::format("the program {} cannot be found", settings->command.front()),
                       "export LLM_COMMAND=/path/to/it");
        say(Level::ok,
            fmt::format("{} through {}; not called", settings->name.empty() ? "a model" : settings->name,
                        settings->backend_name()),
            "reme-model check");
        const Budget budget = read_budget(config_);
        const Spent spent = workspace_ ? Usage{State{*workspace_}, context_.clock, budget}.spent_today() : Spent{};
        if (budget.enabled &&
            (spent.calls >= budget.calls - budget.calls / 3 || spent.tokens >= budget.tokens - budget.tokens / 3))
            say(Level::note, "two thirds of today's budget or more are spent", "reme-model usage");
    }

    void index() {
        const IndexStatus status = inspect_index(*workspace_, Area::notes);
        std::vector<Finding> findings;
        std::size_t notes = 0;
        with_index(*workspace_, Freshness::in_memory, {}, [&](Index& index) {
            findings = audit(*workspace_, index.snapshot());
            notes = index.snapshot().totals().notes;
        });
        const std::size_t behind = status.changes.added + status.changes.changed + status.changes.removed;
        say(Level::ok,
            counted(notes, "note") +
                (behind == 0 ? "" : fmt::format("; the next search takes in {}", counted(behind, "change"))));
        std::erase_if(findings, [](const Finding& finding) { return finding.kind == Finding::Kind::orphan; });
        if (!findings.empty())
            say(Level::problem,
                findings.front().message +
                    (findings.size() > 1 ? fmt::format(" (and {} more)", findings.size() - 1) : ""),
                "reme-index check");
    }

    void vault() {
        const VaultChoices choices = read_vault_choices(*workspace_);
        const ResourceStamps documents = list_resources(*workspace_);
        std::size_t notes = 0;
        std::map<std::string, std::size_t> others;
        for (const auto& path : vault_files(*workspace_)) {
            const auto name = file_name(path);
            if (is_markdown(path))
                ++notes;
            else if (!documents.contains(path))
                ++others[contains(name, ".") ? ascii_lower(name.substr(name.rfind('.'))) : "with no extension"];
        }
        // The index's check names the links to notes and folders.
        const Scope scope{*workspace_, Area::notes};
        for (const auto& path : symbolic_links_in(*workspace_, scope))
            if (is_document(path) && !scope.ignores_file(path))
                say(Level::note, path + " is a symbolic link, which is not followed");
        Strings kinds;
        for (const auto& [extension, count] : others) kinds.push_back(fmt::format("{} {}", count, extension));
        if (!kinds.empty()) say(Level::note, "files that are not searched: " + shorten(join(kinds, ", "), 300));
        if (notes == 0) return;
        const bool dreams = choices.dream || !context_.settings.dream_sources.empty();
        const auto dream = choices.dream ? "reads them" : dreams ? "reads those in dream.sources" : "leaves them out";
        say(dreams && choices.sync ? Level::ok : Level::note,
            fmt::format("{} of your own; the dream {}, and sync {}", counted(notes, "note"), dream,
                        choices.sync ? "sends them" : "leaves them out"),
            dreams && choices.sync                     ? ""
            : workspace_->has_file(vault_choices_file) ? "$EDITOR " + shell_word(workspace_->file(vault_choices_file))
                                                       : "reme init");
    }

    void meaning() {
        const auto embedder = embedder_in_use(connect_embedder(config_), *workspace_);
        if (!embedder) return say(Level::ok, "searches go by keywords; reme-model fetch adds their meaning");
        try {
            if (is_local_space(embedder->space)) embedder->embed({"memory"}, Urgency::query);
        } catch (const Error& error) {
            return say(Level::problem, error.what(), "reme-model fetch");
        }
        if (const VectorStatus vectors = inspect_vectors(*workspace_, embedder->space);
            vectors.with_vector < vectors.passages)
            return say(Level::note, counted(vectors.passages - vectors.with_vector, "passage") + " without a vector",
                       "reme-index update");
        say(Level::ok, "searches go by keywords and by meaning, with " + embedder->name);
    }

    void git() {
        if (!can_run("git"))
            say(Level::note, "git is not installed, so the history is never packed", "sudo apt install git");
        if (!Repository::exists_at(workspace_->root))
            return say(Level::ok, "no repository yet; the first change to the digest makes it");
        const State state{*workspace_};
        if (exists(state.local_file("journal.json")) || exists(state.local_file("batch.json")))
            return say(Level::note, "a run is under way, or was cut short", "reme-dream");
        const Repository repository{workspace_->root, context_.clock};
        repository.require_committable({});
        const std::size_t edited = repository.changed_notes(workspace_->folders.digest).size();
        say(Level::ok, edited == 0 ? "the digest is committed"
                                   : counted(edited, "note") + " edited by hand, which the next dream commits");
        if (const std::size_t held = pending_holds(Log{repository}, *workspace_).size())
            say(Level::note, counted(held, "change") + " held for review", "reme-review pending -i");
    }

    void work() {
        const PendingWork all = pending_work({*workspace_, context_.clock, context_.settings.dream_sources});
        if (all.messages + all.notes == 0)
            say(Level::ok, "nothing is pending");
        else
            say(Level::note,
                fmt::format("{} to write up, {} to dream", counted(all.messages, "message"),
                            counted(all.notes, "note")),
                "reme nightly");
        if (has_early_digest({*workspace_, context_.clock, context_.settings.dream_sources}))
            say(Level::note,
                "an earlier release made the digest without a model, and kept much that this one leaves out",
                "reme-dream --redo");
        if (all.parked_messages > 0)
            say(Level::problem, counted(all.parked_messages, "message") + " parked after three failures",
                "reme-memory flush --retry");
        if (all.skipped_messages > 0)
            say(Level::note, counted(all.skipped_messages, "message") + " skipped as too large to store",
                "reme-memory status");
        if (all.parked_notes > 0)
            say(Level::problem,
                fmt::format("lines of {} parked after three failures", counted(all.parked_notes, "note")),
                "reme-dream --retry");
        for (const auto& failure : all.failures) say(Level::problem, failure, "reme-dream");
        for (const auto& [path, problem] : all.resources)
            problem.empty() ? say(Level::note, path + " has no note yet", "reme-resource scan")
                            : say(Level::note, path + ": " + problem, "reme-resource scan --retry");
        load_topics(*workspace_, context_.clock.today());
    }

    void hooks() {
        bool any = false;
        for (const Host host : all_hosts) {
            const auto file = hooks_file(host);
            const auto text = decode_text(read_file_if_any(file).value_or(""));
            if (!contains(text, "reme-hook")) continue;
            any = true;
            if (const auto reason = why_hooks_are_off(host)) say(Level::problem, *reason, "take that setting out");
            const auto settings = try_parse_json(text);
            if (!settings)
                say(Level::problem, file + " is not valid JSON, so the host runs no hook", "$EDITOR " + file);
            Strings commands;
            find_commands(settings.value_or(Value{}), commands);
            for (const auto& command : commands) {
                std::string program;
                for (const auto& word : shell_words(command))
                    if (file_name(word) == "reme-hook" && !contains(word, "$")) program = word;
                if (program.empty()) continue;
                if (program.starts_with('~')) program = resolve_path(program);
                can_run(program) ? say(Level::ok, fmt::format("{} runs {}", file, program))
                                 : say(Level::problem, fmt::format("{} runs {}, which cannot be found", file, program),
                                       "$EDITOR " + file);
            }
        }
        for (const Host host : all_hosts)
            for (const auto& problem : read_options(host).problems) say(Level::problem, problem, "man reme-hook");
        if (!any) say(Level::ok, "none in Claude Code or Codex");
    }

    const JobContext& context_;
    const Config& config_;
    std::optional<Workspace> workspace_;
    std::string topic_;
    std::vector<Diagnosis> found_;
};

}  // namespace

std::string_view Diagnosis::level_name() const {
    return level == Level::ok ? "ok" : level == Level::note ? "note" : "problem";
}

std::vector<Diagnosis> diagnose(const JobContext& context) { return Doctor{context}.run(); }

}  // namespace reme
