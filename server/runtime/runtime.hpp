#pragma once

#include "server/runtime/counters.hpp"
#include "server/runtime/sessions.hpp"
#include "server/runtime/shared_clock.hpp"
#include "server/services/catalog.hpp"

namespace match3::server {

/// What every part of a node works with.
struct Runtime {
    /// With an identity, other nodes may share the database.
    Runtime(World& host, const Limits& settings, Catalog levels, const std::optional<Identity>& identity)
        : world(host),
          limits(settings),
          catalog(std::move(levels)),
          membership(identity ? std::make_unique<Membership>(Membership{*identity, limits.lease_ms()}) : nullptr),
          commits(world, std::chrono::milliseconds(limits.commit_wait_ms), membership.get(), known),
          sessions(world, commits) {}

    [[nodiscard]] bool has_peers() const { return membership != nullptr; }

    World& world;
    const Limits& limits;
    Catalog catalog;
    Counters counters;
    std::unique_ptr<const Membership> membership;
    KnownCommits known{world.random<32>()};
    CommitQueue commits;
    Sessions sessions;
    SharedClock clock;
    /// The first two stages of the node's end: it hands its games over, and then it makes its last commits.
    bool leaving = false;
    bool stopping = false;
};

/// A part of a node. Others keep references to it, so it stays where it is.
class Component {
public:
    Component(const Component&) = delete;
    Component& operator=(const Component&) = delete;

protected:
    explicit Component(Runtime& runtime) : runtime_(runtime) {}
    ~Component() = default;

    Runtime& runtime_;
    World& world_ = runtime_.world;
    const Limits& limits_ = runtime_.limits;
    const Catalog& catalog_ = runtime_.catalog;
    Counters& counters_ = runtime_.counters;
    CommitQueue& commits_ = runtime_.commits;
    Sessions& sessions_ = runtime_.sessions;
};

}  // namespace match3::server
