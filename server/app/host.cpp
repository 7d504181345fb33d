#include "server/app/host.hpp"

#include <sodium.h>
#include <spdlog/spdlog.h>

namespace match3::server {
namespace {

using std::chrono::duration_cast;
using std::chrono::steady_clock;

// For people and monitors, and apart from the players' limit, so that a full server can still be looked at.
constexpr int max_admin_connections = 256;

Encoding encoding(bool json) {
    return json ? Encoding::json : Encoding::binary;
}

}  // namespace

Host::Host(const std::string& database_path, const Limits& limits, const Catalog& catalog)
    : writer_(open_sqlite(database_path, Access::write)),
      keys_(prepare_database()),
      reader_(open_sqlite(database_path, Access::read)),
      node_(*this, limits, catalog, keys_),
      services_{*this, node_, catalog, keys_, limits, [this](Job job) { query(std::move(job)); }} {
    // Nobody is served before the first recovery, and if that fails there is no point in starting.
    handle([this] {
        auto recovery = node_.take_commit();
        recovery->run(*writer_);
        if (recovery->error) throw StorageError(*recovery->error);
        node_.committed(std::move(recovery));
    });
    network_.on_signal([this] {
        spdlog::info("stopping");
        handle([this] { node_.stop(); });
    });
}

Keys Host::prepare_database() {
    MATCH3_CHECK(sodium_init() >= 0);
    Store store(*writer_);
    Keys keys;
    writer_->transaction(Access::write, [&] {
        store.migrate();
        keys = Keys::load(store, *this);
    });
    return keys;
}

std::uint16_t Host::listen_for_players(const Address& address, int max_connections, Router& router) {
    return network_.listen(address, max_connections, requests_.emplace_back(*this, router), this);
}

std::uint16_t Host::listen_for_admins(const Address& address, Router& router) {
    return network_.listen(address, max_admin_connections, requests_.emplace_back(*this, router), nullptr);
}

void Host::run() {
    network_.run();
}

template <class Event>
void Host::handle(Event event) {
    now_ = duration_cast<Time>(steady_clock::now().time_since_epoch());
    event();
    start_commit();
    if (node_.stopped() && !std::exchange(finishing_, true)) network_.finish();
    // An alarm that rings too early does no harm, and leaving it saves a system call.
    if (const Time deadline = node_.deadline(); deadline < alarm_) {
        alarm_ = deadline;
        network_.set_alarm(steady_clock::time_point(std::max(deadline, now_)), [this] { ring(); });
    }
}

void Host::ring() {
    alarm_ = never;
    handle([this] { node_.tick(); });
}

void Host::start_commit() {
    auto commit = node_.take_commit();
    if (!commit) return;
    commit_ = std::move(commit);
    committer_.add([this] {
        commit_->run(*writer_);
        network_.post([this] { handle([this] { node_.committed(std::move(commit_)); }); });
    });
}

// A job is made and destroyed on the node's thread, since it holds a connection. The queue is bounded by the
// connections, each of which has one request at a time.
void Host::query(Job job) {
    querier_.add([this, place = queries_.insert(queries_.end(), std::move(job))] {
        bool succeeded = true;
        try {
            Store store(*reader_);
            reader_->transaction(Access::read, [&] { place->work(store); });
        } catch (const StorageError& failure) {
            spdlog::error("a query failed: {}", failure.what());
            succeeded = false;
        }
        network_.post([this, place, succeeded] {
            (succeeded ? place->done : place->failed)();
            queries_.erase(place);
        });
    });
}

void Host::opened(ConnectionId connection, bool json) {
    handle([&] { node_.opened(connection, encoding(json)); });
}

void Host::received(ConnectionId connection, std::string_view message, bool is_text) {
    handle([&] { node_.received(connection, message, encoding(is_text)); });
}

void Host::closed(ConnectionId connection) {
    handle([&] { node_.closed(connection); });
}

void Host::Requests::handle(const Request& request, const Reply& reply) {
    host_.handle([&] { router_.handle(request, reply); });
}

Response Host::Requests::reject(int status, std::string_view cause) const {
    return router_.reject(status, cause);
}

std::int64_t Host::utc_ms() const {
    return duration_cast<std::chrono::milliseconds>(std::chrono::system_clock::now().time_since_epoch()).count();
}

void Host::fill_random(std::span<std::uint8_t> bytes) {
    randombytes_buf(bytes.data(), bytes.size());
}

}  // namespace match3::server
