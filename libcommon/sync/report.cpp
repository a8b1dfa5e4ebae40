#include "sync/sync.hpp"

namespace reme {

std::string format_report(const SyncReport& report) {
    std::string text;
    for (const auto& [from, to] : report.renamed)
        text += fmt::format("both machines have a {}; ours is now {}\n", from, to);
    if (!report.held.empty())
        text += fmt::format("held {} that could not be replayed; see reme-review pending\n",
                            counted(report.held.size(), "change"));
    if (report.forgotten > 0) text += "erased here too what another machine has forgotten\n";
    for (const auto& branch : report.branches) text += fmt::format("pushed {}\n", branch);
    if (report.received + report.sent == 0) return text + fmt::format("up to date with {}\n", report.remote);
    return text +
           fmt::format("{}: received {}, sent {}{}\n", report.remote, counted(report.received, "commit"), report.sent,
                       report.replayed == 0 ? "" : fmt::format(", replayed {}", counted(report.replayed, "change")));
}

Value report_record(const SyncReport& report) {
    return Value::map({{"remote", report.remote},
                       {"committed", report.committed},
                       {"received", report.received},
                       {"sent", report.sent},
                       {"replayed", report.replayed},
                       {"forgotten", report.forgotten},
                       {"held", report.held},
                       {"renamed", Value::list_of(report.renamed,
                                                  [](const auto& one) {
                                                      return Value::map({{"from", one.first}, {"to", one.second}});
                                                  })},
                       {"branches", report.branches}});
}

}  // namespace reme
