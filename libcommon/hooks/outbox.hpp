#pragma once
#include "dialog/capture.hpp"
#include "hosts/link.hpp"

namespace reme {

// The turns that wait for a service, a file for each reading, under queue/ENDPOINT/SESSION/. They stay with the
// address that they were meant for. A file goes only once the service has taken it, and the service drops repeats.
class Outbox {
public:
    explicit Outbox(const HostLink& link)
        : link_{link}, folder_{own_file(link.host, "queue/" + link.options.endpoint())} {}

    void put(Capture batch, const Clock& clock) const;

    // Full batches, those of a day that is over, and with `all` the rest. What fails stays.
    void deliver(bool all) const;

    struct Counts {
        std::size_t turns = 0;
        std::size_t sessions = 0;
        std::size_t turns_for_others = 0;
    };

    Counts count() const;

private:
    // Returns whether there may be more.
    bool deliver_batch(const std::string& session, bool all) const;

    const HostLink& link_;
    std::string folder_;
};

}  // namespace reme
