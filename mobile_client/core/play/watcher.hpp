#pragma once

#include "match3/client.h"
#include "match3/model/diff.hpp"

namespace match3::client {

/// Follows a seat's game in order to show it. Each call comes after the change that it reports.
class Watcher {
public:
    /// There is no mirror any more.
    virtual void left() = 0;
    /// A snapshot has replaced the mirror.
    virtual void replaced(match3_time now) = 0;
    /// The seat has made a swap, whose answer is still to come.
    virtual void swapped(match3_time now, Swap swap) = 0;
    virtual void refused(match3_time now) = 0;
    virtual void updated(match3_time now, const Diff& diff) = 0;

protected:
    ~Watcher() = default;
};

}  // namespace match3::client
