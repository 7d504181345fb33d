#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "server/domain/world.hpp"

namespace match3::server {

/// Those who wait for an opponent in one mode. Two may meet when each one's window holds the other's rating.
class Pairing {
public:
    /// Whoever came later has a higher one.
    using Ticket = std::uint64_t;

    Pairing(int first_window, int widening_per_second) : first_window_(first_window), widening_(widening_per_second) {}

    void add(Ticket ticket, int rating, Time since) { waiting_[ticket] = {rating, since}; }
    void remove(Ticket ticket);
    /// These two are never paired, though they are taken out and added again. `remove` ends that.
    void keep_apart(Ticket earlier, Ticket later) { apart_.emplace(later, earlier); }
    [[nodiscard]] std::size_t size() const { return waiting_.size(); }

    [[nodiscard]] int window_after(Time waited) const;

    /// Takes out pairs, each with its longer waiter first, in O(n log n). Unless it stops at `most`, no two that are
    /// left could meet.
    std::vector<std::pair<Ticket, Ticket>> take_pairs(Time now, std::size_t most);

private:
    struct Waiter {
        int rating = 0;
        Time since{};
    };

    int first_window_;
    int widening_;
    std::map<Ticket, Waiter> waiting_;
    /// The later one is first.
    std::set<std::pair<Ticket, Ticket>> apart_;
};

}  // namespace match3::server
