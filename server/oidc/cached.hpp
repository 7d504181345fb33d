#pragma once

#include <algorithm>
#include <chrono>
#include <memory>
#include <mutex>

namespace match3::server::oidc {

using Clock = std::chrono::steady_clock;

/// A document of a provider's, and the rules for fetching it again. Any thread may `look`, and one may `renew`.
template <class Document>
class Cached {
public:
    struct Fetched {
        Document document;
        Clock::duration lifetime;
    };
    struct View {
        /// Null if there is none, or it is too old to trust.
        std::shared_ptr<const Document> document;
        bool fresh = false;
        /// Whether the last try to fetch it failed.
        bool failing = false;
    };

    [[nodiscard]] View look() const {
        const std::lock_guard lock(mutex_);
        const auto now = Clock::now();
        return {now < fresh_until_ + max_staleness ? document_ : nullptr, document_ && now < fresh_until_, failing_};
    }

    /// `fetch` gives a `Fetched`, or nothing. It is not called if a try has ended since `wanted_at`, or there have been
    /// too many: anybody can send a token that names an unknown key.
    template <class Fetch>
    void renew(Clock::time_point wanted_at, const Fetch& fetch) {
        const auto now = Clock::now();
        if (tried_at_ > wanted_at || now < next_try_) return;
        next_try_ = std::max(next_try_, now - (tries_at_once - 1) * time_between_tries) + time_between_tries;
        auto fetched = fetch();
        const std::lock_guard lock(mutex_);
        tried_at_ = Clock::now();
        failing_ = !fetched;
        if (!fetched) return;
        document_ = std::make_shared<const Document>(std::move(fetched->document));
        fresh_until_ = tried_at_ + fetched->lifetime;
    }

private:
    static constexpr int tries_at_once = 3;
    static constexpr std::chrono::seconds time_between_tries{10};
    // Players can sign in through an outage of the provider's, but a withdrawn key does not count for ever.
    static constexpr std::chrono::hours max_staleness{24};

    mutable std::mutex mutex_;
    std::shared_ptr<const Document> document_;
    bool failing_ = false;
    Clock::time_point fresh_until_;
    Clock::time_point tried_at_;
    Clock::time_point next_try_ = Clock::time_point::min();
};

}  // namespace match3::server::oidc
