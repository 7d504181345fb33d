#include "server/app/webhook_sender.hpp"

#include <pthread.h>
#include <sodium.h>

#include <algorithm>

#include "server/api/admin/cursor_text.hpp"
#include "server/api/parameters.hpp"
#include "server/app/process.hpp"
#include "server/log/log.hpp"
#include "server/log/text.hpp"
#include "server/store/feed.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

// A player may be waiting for the backend to hear that they want a continue.
constexpr auto between_looks = 200ms;
constexpr auto between_looks_of_others = 1s;
constexpr int events_per_batch = 100;
// How far it has come is stored at least this often, so a crash repeats little.
constexpr auto max_time_per_batch = 1s;
// The specification advises 15 to 30 s.
constexpr auto max_wait_for_answer = 15s;
constexpr std::size_t max_answer_bytes = 1024 * 1024;
// Every later event waits too, so the waits stay short, and it never gives up.
constexpr std::chrono::seconds first_backoff = 1s;
constexpr std::chrono::seconds max_backoff = 1min;
constexpr std::chrono::seconds max_retry_after = 10min;
constexpr std::uint32_t max_jitter_ms = 250;

}  // namespace

WebhookSender::WebhookSender(const Settings& settings, const Storage& storage, const Keys& keys,
                             std::function<void(Job)> commit)
    : settings_(settings),
      keys_(keys),
      database_(storage.open_for_node(Access::read)),
      commits_(std::move(commit)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {
    pthread_setname_np(thread_.native_handle(), "match3-webhook");
}

void WebhookSender::follow(Node& node) {
    const std::lock_guard lock(mutex_);
    if (!node.ready()) return duty_.reset();
    // Its lease is longer, so a node that wakes from a freeze sends nothing beside its successor.
    const auto until = Clock::now() + std::chrono::milliseconds(settings_.limits.stall_ms) + 1s;
    duty_ = {node.commits().epoch(), node.catalog(), until};
}

WebhookFacts WebhookSender::facts() const {
    const std::lock_guard lock(mutex_);
    return facts_;
}

std::optional<WebhookSender::Duty> WebhookSender::duty() const {
    const std::lock_guard lock(mutex_);
    return duty_ && Clock::now() < duty_->until ? duty_ : std::nullopt;
}

void WebhookSender::run(const std::stop_token& stop) {
    give_way_to_play();
    std::string last_error;
    while (!stop.stop_requested()) {
        try {
            commits_.pause(take_turn(stop), stop);
            last_error.clear();
        } catch (const StorageError& failure) {
            if (std::exchange(last_error, failure.what()) != failure.what()) {
                log::error("the webhook cannot read the feed", {{"cause", last_error}});
            }
            {
                const std::lock_guard lock(mutex_);
                facts_.problem = valid_utf8("the feed cannot be read: " + last_error);
            }
            commits_.pause(between_looks_of_others, stop);
        }
    }
}

WebhookSender::Clock::duration WebhookSender::take_turn(const std::stop_token& stop) {
    const WebhookState state = look();
    const std::optional<Duty> own = duty();
    if (!own) return between_looks;
    if (state.sender == 0) {
        commits_.commit([epoch = own->epoch](Database& db) { webhook::claim(db, epoch); }, stop);
        return between_looks;
    }
    if (state.sender != own->epoch) return between_looks_of_others;
    // Staff may have moved it on meanwhile.
    const bool backing_off = state.position == backoff_.position && Clock::now() < backoff_.next_try;
    return state.waiting > 0 && !backing_off && send_some(*own, state, stop) ? 0ms : between_looks;
}

WebhookState WebhookSender::look() {
    WebhookState state;
    FeedPage next;
    database_->transaction(Access::read, [&] {
        state = webhook::read(*database_);
        if (state.waiting > 0) next = feed::read_after(*database_, state.position, 1);
    });
    if (next.events.empty()) state.waiting = 0;
    const std::lock_guard lock(mutex_);
    facts_.waiting = state.waiting;
    facts_.problem = state.problem;
    facts_.oldest_ms = next.events.empty() ? 0 : next.events.front().first.utc_ms;
    facts_.oldest_cursor = next.events.empty() ? "" : admin_api::to_text(next.next, keys_);
    return state;
}

bool WebhookSender::send_some(const Duty& own, const WebhookState& state, const std::stop_token& stop) {
    std::vector<WebhookMessage> messages;
    const int count = state.problem.empty() ? events_per_batch : 1;
    database_->transaction(Access::read, [&] {
        messages = read_webhook_messages(*database_, state.position, count, keys_, own.catalog, utc_now_ms());
    });
    const auto still_sends = [&] {
        const std::optional<Duty> present = duty();
        return present && present->epoch == own.epoch && !stop.stop_requested();
    };
    std::int64_t reached = state.position;
    std::optional<Failure> failure;
    const auto end = Clock::now() + max_time_per_batch;
    for (const WebhookMessage& message : messages) {
        if (Clock::now() >= end || !still_sends()) break;
        failure = post(message, stop);
        if (failure) break;
        reached = message.position;
    }
    if (!still_sends()) return false;
    const std::string problem = failure ? failure->cause : "";
    if (failure) back_off(reached, *failure);
    if (problem == state.problem && reached == state.position) return false;
    if (failure) log::warn("the webhook's receiver fails, so events wait", {{"cause", problem}});
    if (!failure && !state.problem.empty()) log::info("the webhook's receiver takes events again");
    const auto store = [epoch = own.epoch, from = state.position, reached, problem](Database& db) {
        webhook::advance(db, epoch, from, reached, problem);
    };
    return commits_.commit(store, stop);
}

std::optional<WebhookSender::Failure> WebhookSender::post(const WebhookMessage& message, const std::stop_token& stop) {
    auto answer = fetcher_.fetch({.url = settings_.webhook_url,
                                  .headers = settings_.webhook_secrets.headers_for(message, utc_now_ms()),
                                  .body = message.body,
                                  .max_wait = max_wait_for_answer,
                                  .max_answer_bytes = max_answer_bytes},
                                 stop);
    const bool taken = answer && answer->status / 100 == 2;
    const std::lock_guard lock(mutex_);
    ++(taken ? facts_.delivered : facts_.failures);
    if (taken) return std::nullopt;
    if (!answer) return Failure{valid_utf8(answer.error())};
    const std::int64_t asked = natural_number(answer->headers["retry-after"]).value_or(0);
    return Failure{"it answers with status " + std::to_string(answer->status) +
                       (answer->status / 100 == 3 ? ", and a redirect is not followed" : ""),
                   std::min(std::chrono::seconds(asked), max_retry_after)};
}

void WebhookSender::back_off(std::int64_t position, const Failure& failure) {
    backoff_.wait = backoff_.position == position ? std::min(2 * backoff_.wait, max_backoff) : first_backoff;
    backoff_.position = position;
    backoff_.next_try = Clock::now() + std::max(backoff_.wait, failure.wait) +
                        std::chrono::milliseconds(randombytes_uniform(max_jitter_ms));
}

}  // namespace match3::server
