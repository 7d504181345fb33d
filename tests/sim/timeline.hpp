#pragma once

#include <functional>
#include <map>
#include <random>

#include "server/domain/world.hpp"

namespace match3::server {

/// What is to happen when, and the chance that decides it.
class Timeline {
public:
    Timeline(Time& now, std::mt19937_64& random_bits) : now_(now), random_bits_(random_bits) {}

    [[nodiscard]] Time now() const { return now_; }
    /// One time in `odds`.
    bool chance(int odds) { return random_bits_() % odds == 0; }
    std::size_t below(std::size_t bound) { return random_bits_() % bound; }
    Time between(Time least, Time most) {
        return least + Time(static_cast<std::int64_t>(random_bits_() % (most - least).count()));
    }

    /// Events for the same time keep their order.
    void at(Time time, std::function<void()> event) { events_.emplace(time, std::move(event)); }
    void after(Time delay, std::function<void()> event) { at(now_ + delay, std::move(event)); }
    [[nodiscard]] Time next() const { return events_.empty() ? never : events_.begin()->first; }
    void run_next() { events_.extract(events_.begin()).mapped()(); }

    /// While set, things go wrong.
    bool stormy = true;

private:
    Time& now_;
    std::mt19937_64& random_bits_;
    std::multimap<Time, std::function<void()>> events_;
};

}  // namespace match3::server
