#pragma once

#include <list>

#include "server/api/router.hpp"
#include "server/api/services.hpp"
#include "server/app/certificates.hpp"
#include "server/app/counter.hpp"
#include "server/app/detector.hpp"
#include "server/app/input_batcher.hpp"
#include "server/app/lease_reaper.hpp"
#include "server/app/readers.hpp"
#include "server/app/receipt_files.hpp"
#include "server/app/webhook_sender.hpp"

namespace match3::server {

/// Runs the node in the real world: one thread for sockets and the node, the writers, the readers, one
/// that reads levels, one that examines games, one that counts them, one for the webhook, and among other nodes one
/// that ends expired leases.
class Host final : public World, public SocketHandler, public LinkHandler {
public:
    /// Opens the database and recovers from the last run. All but the game must outlive the host.
    Host(const Settings& settings, const Storage& storage, const LoadedGame& game, GameLoader& loader);

    [[nodiscard]] const Services& services() const { return services_; }

    /// Each returns the port.
    std::uint16_t listen_for_players(Router& router);
    std::uint16_t listen_for_admins(Router& router);

    /// Until a signal has stopped the node.
    void run();

    [[nodiscard]] Time now() const override { return now_; }
    [[nodiscard]] std::int64_t utc_ms() const override;
    void fill_random(std::span<std::uint8_t> bytes) override;
    void send(ConnectionId connection, std::string_view message) override { network_.send(connection, message); }
    void close(ConnectionId connection, std::uint16_t code) override { network_.close(connection, code); }
    ConnectionId dial(std::string_view address) override;

private:
    /// Passes requests to a router as events.
    class Requests final : public HttpHandler {
    public:
        Requests(Host& host, Router& router) : host_(host), router_(router) {}
        void handle(const Request& request, const Reply& reply) override;
        [[nodiscard]] Response reject(int status, std::string_view cause) const override;

    private:
        Host& host_;
        Router& router_;
    };

    void opened(ConnectionId connection, bool json, std::string_view address) override;
    void expect(std::span<const ConnectionId> connections) override { node_.expect(connections); }
    void received(ConnectionId connection, std::string_view message, bool is_text) override;
    void closed(ConnectionId connection) override;
    void heard(ConnectionId link, std::string_view message) override;
    void unlinked(ConnectionId link) override;

    /// Everything that reaches the node comes through here: it reads the clock first, and does what the node wants
    /// after.
    template <class Event>
    void handle(const Event& event);
    void ring();
    void start_commits(CommitQueue::Start start);
    void run_aside(Worker& worker, std::function<void()> work, std::function<void()> done);
    void commit_from_aside(Job job);
    Keys open_database();
    /// Nothing unless the database is one that nodes share.
    std::optional<Identity> listen_for_nodes();
    void stop();
    [[nodiscard]] HostFacts facts() const;

    const Settings& settings_;
    const Storage& storage_;
    const std::int64_t started_ms_;
    const int max_connections_;
    Time now_{};
    Time alarm_ = never;
    InputBatcher batcher_{std::chrono::milliseconds(settings_.limits.commit_wait_ms)};
    Time give_up_at_ = never;
    bool finishing_ = false;
    std::list<Requests> requests_;
    Certificates certificates_{settings_.tls};
    // Jobs hold connections, so the network outlives the node, and the threads end before either.
    Network network_;
    Keys keys_;
    Node node_;
    ReceiptFiles receipts_{storage_.data, node_.known_commits()};
    LevelReloader levels_;
    Services services_;
    Writers writers_;
    Readers readers_;
    Worker level_reader_{"match3-levels"};
    Worker assembler_{"match3-answers"};
    Worker hasher_{"match3-password"};
    Detector detector_;
    Counter counter_{storage_, [this](Job job) { commit_from_aside(std::move(job)); }};
    std::optional<WebhookSender> webhook_;
    std::optional<LeaseReaper> lease_reaper_;
};

}  // namespace match3::server
