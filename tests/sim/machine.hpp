#pragma once

#include <functional>
#include <memory>
#include <random>

#include "server/api/routes.hpp"
#include "tests/sim/disk.hpp"

namespace match3::server {

/// SQLite, at first in memory, with commits that can be made to fail.
class FaultyDatabase final : public Database {
public:
    enum class Fault : std::uint8_t { none, commit_fails, answer_is_lost };

    using Database::run;
    void run(const char* sql, Arguments arguments, const Visitor& visit) override { real_->run(sql, arguments, visit); }
    void script(const char* sql) override { real_->script(sql); }
    bool has_table(std::string_view name) override { return real_->has_table(name); }
    void begin(Access access) override { real_->begin(access); }
    void commit() override;
    void rollback() noexcept override { real_->rollback(); }

    void replace(std::unique_ptr<Database> other) { real_ = std::move(other); }
    /// The first column of the query's last row.
    std::int64_t number(const char* sql);

    /// Befalls the next commit only.
    Fault fault = Fault::none;

private:
    std::unique_ptr<Database> real_ = open_sqlite(":memory:", Access::write);
};

/// `target` is a path, with or without a query.
[[nodiscard]] Request make_request(const std::string& method, const std::string& target, const std::string& token,
                                   const std::string& body);

/// A simulated machine for the real node, routes and store. Its database outlives a crash, and nothing else does.
class Machine final : public World {
public:
    Machine(std::vector<LevelFile> level_files, std::uint64_t seed);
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

    Node& node();
    Router& routes();
    /// The node's deadline, on the clock of `elapsed`.
    [[nodiscard]] Time deadline();

    [[nodiscard]] Time now() const override { return elapsed + steady_origin_; }
    [[nodiscard]] std::int64_t utc_ms() const override { return calendar_ms + elapsed.count() / 1000; }
    void fill_random(std::span<std::uint8_t> bytes) override;
    void send(ConnectionId connection, std::string_view message) override { on_send(connection, message); }
    void close(ConnectionId connection, std::uint16_t code) override { on_close(connection, code); }

    static constexpr const char* admin_token = "an-admin-token-for-tests";

    Time elapsed{};
    std::int64_t calendar_ms = 1'800'000'000'000;
    std::mt19937_64 random_bits;
    FaultyDatabase database;
    /// Read at each boot and each reload.
    std::vector<LevelFile> levels;
    Limits limits;
    std::function<void(ConnectionId, std::string_view)> on_send;
    std::function<void(ConnectionId, std::uint16_t)> on_close;

private:
    struct Process;

    Time steady_origin_{};
    std::unique_ptr<Process> process_;
    std::unique_ptr<Disk> disk_;
};

}  // namespace match3::server
