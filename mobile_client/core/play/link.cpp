#include "play/link.hpp"

#include <algorithm>

#include "wire/encode.hpp"

namespace match3::client {
namespace {

bool forbids_reconnecting(std::uint32_t code) {
    return code == close_code::unsupported || code == close_code::unauthenticated || code == close_code::banned ||
           code == close_code::replaced;
}

}  // namespace

Link::Link(Events& events, std::string hello, std::uint32_t jitter_seed)
    : events_(events), hello_(std::move(hello)), jitter_(jitter_seed) {}

match3_time Link::deadline() const {
    // Silence in either direction calls for a ping: the server closes a client that only listens.
    if (online() && wait_until_ == MATCH3_NEVER) return std::min(heard_at_, sent_at_) + quiet_before_ping_ms;
    return wait_until_;
}

void Link::connect(match3_time now) {
    if (phase_ != Phase::stopped) return;
    retry_ms_ = first_retry_ms;
    open(now);
}

void Link::check(match3_time now) {
    if (phase_ == Phase::stopped) return;
    if (phase_ != Phase::waiting) {
        // A page in the background gets no timers, so it may be long past the time to give up.
        const bool overdue = online() ? now - heard_at_ > quiet_before_ping_ms + ping_patience_ms
                                      : now - (wait_until_ - connect_patience_ms) > check_patience_ms;
        if (!overdue) {
            if (online()) ping(now, check_patience_ms);
            return;
        }
        drop(now, close_code::none);
    }
    retry_ms_ = first_retry_ms;
    open(now);
}

void Link::tick(match3_time now) {
    if (phase_ == Phase::stopped || now < deadline()) return;
    if (phase_ == Phase::waiting) {
        open(now);
    } else if (wait_until_ == MATCH3_NEVER) {
        ping(now, ping_patience_ms);
    } else {
        drop(now, close_code::none);
    }
}

void Link::opened(match3_time now) {
    if (phase_ != Phase::opening) return;
    phase_ = Phase::greeting;
    sent_at_ = now;
    events_.push({.kind = MATCH3_EVENT_SEND, .data = hello_});
}

void Link::heard(match3_time now) {
    heard_at_ = now;
    if (online()) wait_until_ = MATCH3_NEVER;
}

bool Link::welcomed(match3_time now, std::string_view welcome) {
    if (phase_ != Phase::greeting) return false;
    phase_ = Phase::online;
    welcomed_at_ = now;
    wait_until_ = MATCH3_NEVER;
    events_.push({.kind = MATCH3_EVENT_CONNECTED, .data = std::string(welcome)});
    return true;
}

void Link::closed(match3_time now, std::uint32_t code) {
    if (phase_ == Phase::stopped || phase_ == Phase::waiting) return;
    events_.drop_frames();
    if (online()) {
        events_.push({.kind = MATCH3_EVENT_DISCONNECTED, .code = code});
        if (now - welcomed_at_ >= proven_after_ms) retry_ms_ = first_retry_ms;
    }
    if (forbids_reconnecting(code)) {
        phase_ = Phase::stopped;
        wait_until_ = MATCH3_NEVER;
        events_.push({.kind = MATCH3_EVENT_STOPPED, .code = code});
        return;
    }
    phase_ = Phase::waiting;
    wait_until_ = now + retry_ms_ - static_cast<match3_time>(jitter_()) % (retry_ms_ / 2);
    retry_ms_ = std::min(2 * retry_ms_, longest_retry_ms);
}

void Link::drop(match3_time now, std::uint32_t code) {
    events_.push({.kind = MATCH3_EVENT_CLOSE_SOCKET});
    closed(now, code);
}

bool Link::send(match3_time now, std::string frame) {
    if (!online()) return false;
    sent_at_ = now;
    events_.push({.kind = MATCH3_EVENT_SEND, .data = std::move(frame)});
    return true;
}

void Link::open(match3_time now) {
    phase_ = Phase::opening;
    wait_until_ = now + connect_patience_ms;
    events_.push({.kind = MATCH3_EVENT_OPEN_SOCKET});
}

void Link::ping(match3_time now, match3_time patience) {
    send(now, encode_ping());
    wait_until_ = std::min(wait_until_, now + patience);
}

}  // namespace match3::client
