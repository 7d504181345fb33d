#pragma once

#include <functional>
#include <memory>
#include <random>

#include "server/api/routes.hpp"
#include "tests/sim/disk.hpp"
#include "tests/sim/faulty_database.hpp"

namespace match3 {
struct CompetitionSeries;
}

namespace match3::server {

/// `target` is a path, with or without a query.
[[nodiscard]] Request make_request(const std::string& method, const std::string& target, const std::string& token,
                                   const std::string& body);

/// A simulated machine for the real node, routes and store. Its database outlives a crash, and nothing else does.
class Machine final : public World {
    /// What the machines of a cluster have in common.
    struct Shared {
        Time elapsed{};
        std::int64_t calendar_ms = 1'800'000'000'000;
        std::mt19937_64 random_bits;
        FaultyDatabase database;
        std::vector<LevelFile> levels;
        std::vector<std::shared_ptr<const CompetitionSeries>> competitions;
        Limits limits;
        std::shared_ptr<const Economy> economy;
    };
    std::shared_ptr<Shared> shared_;

public:
    Machine(std::vector<LevelFile> level_files, std::uint64_t seed);
    /// One more on the same database.
    Machine(const Machine& first, std::string own_address);
    Machine(const Machine&) = delete;
    ~Machine();

    /// The node then wants its recovery commit. Each boot gets a steady clock with another origin, as in life.
    void boot();
    /// With a disk, this cuts the power too. Returns how many unsynced sectors that lost.
    int crash();
    /// Before the first boot: keeps the database in files, as a real server does.
    void use_disk();
    /// Null unless it uses one.
    [[nodiscard]] Disk* disk() { return disk_.get(); }
    [[nodiscard]] bool is_up() const { return process_ != nullptr; }

    /// What a host's lease reaper does twice a second. Returns true if a lease had ended.
    bool close_expired_epoch();

    Node& node();
    Router& routes();
    /// The node's deadline, on the clock of `elapsed`.
    [[nodiscard]] Time deadline();

    [[nodiscard]] Time now() const override { return elapsed + steady_origin_; }
    [[nodiscard]] std::int64_t utc_ms() const override { return calendar_ms + elapsed.count() / 1000; }
    void fill_random(std::span<std::uint8_t> bytes) override;
    void send(ConnectionId connection, std::string_view message) override { on_send(connection, message); }
    void close(ConnectionId connection, std::uint16_t code) override { on_close(connection, code); }
    ConnectionId dial(std::string_view other) override { return on_dial(other); }

    static constexpr const char* admin_token = "an-admin-token-for-tests";

    Time& elapsed = shared_->elapsed;
    std::int64_t& calendar_ms = shared_->calendar_ms;
    std::mt19937_64& random_bits = shared_->random_bits;
    FaultyDatabase& database = shared_->database;
    /// Read at each boot and each reload.
    std::vector<std::shared_ptr<const CompetitionSeries>>& competitions = shared_->competitions;
    std::vector<LevelFile>& levels = shared_->levels;
    std::shared_ptr<const Economy>& economy = shared_->economy;
    Limits& limits = shared_->limits;
    /// With one, it boots as a node among others.
    std::string address;
    /// As a host keeps them in the data folder, from a crash to the next boot.
    std::vector<Receipt> receipts;
    std::function<ConnectionId(std::string_view)> on_dial;
    std::function<void(ConnectionId, std::string_view)> on_send;
    std::function<void(ConnectionId, std::uint16_t)> on_close;

private:
    struct Process;

    Time steady_origin_{};
    std::unique_ptr<Process> process_;
    std::unique_ptr<Disk> disk_;
};

}  // namespace match3::server
