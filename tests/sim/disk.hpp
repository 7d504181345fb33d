#pragma once

#include <memory>
#include <random>

namespace match3::server {

/// A disk in memory that can lose power, and with it any part of what was written since each file's last sync.
/// While it exists it is SQLite's default VFS, for one connection at a time.
class Disk {
public:
    Disk();
    ~Disk();

    /// That many more writes and syncs succeed. All after them fail.
    void cut_power_after(int operations);
    [[nodiscard]] bool has_power() const;
    /// Once the connection has been closed. Returns how many unsynced sectors were lost.
    int restore_power(std::mt19937_64& random_bits);

    struct State;

private:
    std::unique_ptr<State> state_;
};

}  // namespace match3::server
