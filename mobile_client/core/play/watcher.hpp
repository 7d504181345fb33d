#pragma once

#include "wire/messages.hpp"

namespace match3::client {

/// Follows a seat's game in order to show it. Each call comes after the change that it reports.
class Watcher {
public:
    /// There is no mirror any more.
    virtual void left() = 0;
    /// A snapshot has replaced the mirror.
    virtual void replaced(match3_time now) = 0;
    /// The seat has made a move, whose answer is still to come.
    virtual void moved(match3_time now, const Move& move) = 0;
    virtual void refused(match3_time now) = 0;
    virtual void updated(match3_time now, const Update& update) = 0;

protected:
    ~Watcher() = default;
};

}  // namespace match3::client
