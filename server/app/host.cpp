#include "server/app/host.hpp"

#include <sodium.h>

#include <algorithm>

#include "server/app/node_address.hpp"
#include "server/app/process.hpp"
#include "server/log/log.hpp"
#include "server/messages/file_list.hpp"
#include "server/store/players.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;
using std::chrono::duration_cast;
using std::chrono::steady_clock;

// For people and monitors, and apart from the players' limit, so that a full server can still be looked at.
constexpr int max_admin_connections = 256;
// Half of the 10 s after which Docker kills. Nothing unstored was ever answered, so giving up loses nothing.
constexpr Time max_time_to_stop = 5s;

/// Players must not take the descriptors that the database, the admin port and refusals need.
int connections_possible(int wanted) {
    constexpr std::int64_t own_files = 64;
    const std::int64_t files = max_open_files();
    const std::int64_t left =
        std::max(files / 2, files - own_files - max_admin_connections - 2 * max_connections_turned_away);
    return static_cast<int>(std::min<std::int64_t>(left, wanted));
}

Encoding encoding(bool json) {
    return json ? Encoding::json : Encoding::binary;
}

}  // namespace

Host::Host(const Settings& settings, const Storage& storage, const LoadedGame& game, GameLoader& loader)
    : settings_(settings),
      storage_(storage),
      started_ms_(utc_now_ms()),
      max_connections_(connections_possible(settings.port.connections)),
      network_(settings.trusted_proxies, settings.allowed_origins),
      keys_(open_database()),
      node_(*this, settings.limits, game.catalog, keys_, listen_for_nodes()),
      levels_(node_, game, loader,
              [this](auto work, auto done) { run_aside(level_reader_, std::move(work), std::move(done)); }),
      services_{*this,
                node_,
                levels_,
                keys_,
                settings.limits,
                [this](Job job) { readers_.add(std::move(job)); },
                [this] { return facts(); },
                settings.thresholds,
                [this](auto work, auto done) { run_aside(assembler_, std::move(work), std::move(done)); },
                [this](auto work, auto done) { run_aside(hasher_, std::move(work), std::move(done)); }},
      writers_(storage, std::chrono::milliseconds(settings.limits.stall_ms), std::bind_front(&Network::post, &network_),
               [this](std::unique_ptr<Commit> commit) { handle([&] { node_.committed(std::move(commit)); }); }),
      readers_(storage, [this](const auto& answer) { network_.post([this, answer] { handle(answer); }); }),
      detector_(settings, storage, [this](Job job) { commit_from_aside(std::move(job)); }) {
    services_.providers = std::make_unique<oidc::Providers>(
        settings.providers, keys_.token_for("state of sign-ins"), settings.allowed_origins,
        [this](const auto& answer) { network_.post([this, answer] { handle(answer); }); });
    levels_.problem_is_public = settings.show_level_problems;
    // Nobody is served before the first recovery, and if that fails there is no point in starting.
    handle([this] {
        auto recovery = node_.take_commit();
        writers_.run_now(*recovery);
        if (recovery->error && storage_.is_shared()) throw Unreachable(*recovery->error);
        if (recovery->error) throw StorageError(*recovery->error);
        node_.committed(std::move(recovery));
    });
    receipts_.replace_them();
    if (storage.is_shared()) lease_reaper_.emplace(storage.open_for_node(Access::write));
    if (settings.limits.webhook) {
        webhook_.emplace(settings, storage, keys_, std::bind_front(&Host::commit_from_aside, this)).follow(node_);
    }
    network_.on_input([this] { handle([this] { batcher_.input_read(network_.read_input()); }); });
    network_.on_stop_signal([this] { handle([this] { stop(); }); });
    network_.on_hangup([this] {
        certificates_.reload();
        levels_.reload();
    });
}

Keys Host::open_database() {
    KeySettings wanted = settings_.keys;
    wanted.revoked.merge(storage_.data.revoked_keys());
    wanted.remember_revoked = [&data = storage_.data](const PublicKey& key) { data.note_revoked(key); };
    Keys keys;
    std::vector<ListedKey> listed;
    const auto database = storage_.open(Access::write);
    database->transaction(Access::write, [&] {
        prepare_database(*database, random<sizeof(TimelineId)>(), utc_ms());
        players::set_guests_rank(*database, settings_.ranked_guests);
        keys = Keys::load(*database, *this, wanted);
        listed = keys.replay->list(*database);
    });
    for (const ListedKey& each : listed) {
        if (each.revoked_ms) storage_.data.note_revoked(each.key);
    }
    for (const PublicKey& key : settings_.keys.revoked) {
        if (std::ranges::find(listed, key, &ListedKey::key) != listed.end()) continue;
        log::warn("revoked-keys names a key that this database never had", {{"key", to_hex(key)}});
    }
    return keys;
}

std::optional<Identity> Host::listen_for_nodes() {
    if (!storage_.is_shared()) return std::nullopt;
    // No request key has a space in it, so no player's token is made from this text.
    const LinkKey key = from_hex<LinkKey>(keys_.token_for("link between nodes" + settings_.node_secret)).value();
    const Address own = listen_for_links(settings_, network_, key, *this);
    Identity identity{random<sizeof(NodeId)>(), to_string(own), MATCH3_VERSION, started_ms_};
    log::info("joining", {{"node", to_hex(identity.node)}, {"address", identity.address}});
    return identity;
}

ConnectionId Host::dial(std::string_view address) {
    return network_.dial(parse_address(address).value_or(Address{}));
}

std::uint16_t Host::listen_for_players(Router& router) {
    PortLimits limits = settings_.port;
    limits.connections = max_connections_;
    limits.certificate = certificates_.for_players();
    return network_.listen(settings_.listen, limits, requests_.emplace_back(*this, router), this);
}

std::uint16_t Host::listen_for_admins(Router& router) {
    PortLimits limits = settings_.port;
    limits.connections = max_admin_connections;
    limits.connections_per_address = 0;
    limits.upload_paths = {"/admin/v1/parts", "/admin/v1/source-files"};
    limits.upload_bytes = max_upload_body_bytes;
    limits.certificate = certificates_.for_admins();
    // For the health check and the admin command, which know this port by no name that a certificate could have.
    limits.plain_on_loopback = true;
    return network_.listen(settings_.admin_listen, limits, requests_.emplace_back(*this, router), nullptr);
}

void Host::run() {
    if (max_connections_ < settings_.port.connections) {
        log::warn("the limit on open files allows fewer connections than max-connections",
                  {{"open_files", max_open_files()}, {"connections", max_connections_}});
    }
    network_.run();
}

void Host::stop() {
    log::info("stopping");
    give_up_at_ = now_ + max_time_to_stop;
    node_.stop();
    if (node_.draining()) give_up_at_ += std::chrono::seconds(settings_.limits.drain_seconds);
}

HostFacts Host::facts() const {
    const DataFolder& data = storage_.data;
    return {MATCH3_VERSION,
            started_ms_,
            cpu_seconds_used(),
            resident_bytes(),
            storage_.is_shared() ? 0 : data.database_bytes(),
            data.free_bytes(),
            storage_.is_shared() ? 0 : data.last_backup_ms(),
            max_connections_,
            network_.limits_hit(),
            detector_.facts(),
            lease_reaper_ ? lease_reaper_->replication().problem() : "",
            certificates_.facts(),
            webhook_ ? std::optional(webhook_->facts()) : std::nullopt,
            counter_.lag_ms()};
}

template <class Event>
void Host::handle(const Event& event) {
    now_ = duration_cast<Time>(steady_clock::now().time_since_epoch());
    const bool waited = batcher_.end() <= now_;
    if (waited) batcher_.input_read(network_.read_input());
    event();
    start_commits(waited ? CommitQueue::Start::now : CommitQueue::Start::when_due);
    network_.watch_input(batcher_.end() == never);
    if (node_.stopped() && !std::exchange(finishing_, true)) network_.finish();
    // An alarm that rings too early does no harm, and leaving it saves a system call.
    if (const Time deadline = std::min({node_.deadline(), batcher_.end(), finishing_ ? never : give_up_at_});
        deadline < alarm_) {
        alarm_ = deadline;
        network_.set_alarm(steady_clock::time_point(std::max(deadline, now_)), [this] { ring(); });
    }
}

void Host::ring() {
    alarm_ = never;
    handle([this] { node_.tick(); });
    detector_.on_duty = node_.leads();
    counter_.on_duty = node_.leads();
    if (webhook_) webhook_->follow(node_);
    levels_.watch(now_, services_.query);
    if (finishing_ || now_ < give_up_at_) return;
    log::error("stopped without waiting any longer for the database");
    (void)log::finish();
    std::_Exit(1);  // a writer's thread cannot be joined
}

void Host::start_commits(CommitQueue::Start start) {
    while (auto commit = node_.take_commit(start)) {
        if (commit->writer == 0) batcher_.commit_started(now_, commit->moves.size(), node_.connections());
        writers_.start(std::move(commit));
    }
}

void Host::run_aside(Worker& worker, std::function<void()> work, std::function<void()> done) {
    worker.add([this, work = std::move(work), done = std::move(done)]() mutable {
        work();
        // It may hold a connection, which only the node's thread may let go of.
        network_.post([this, done = std::move(done)] { handle(done); });
    });
}

void Host::commit_from_aside(Job job) {
    network_.post([this, job = std::move(job)] {
        handle([&] {
            if (!node_.ready()) return job.failed();
            node_.commits().add(job, Lane::chores);
        });
    });
}

void Host::opened(ConnectionId connection, bool json, std::string_view address) {
    handle([&] { node_.opened(connection, encoding(json), address); });
}

void Host::received(ConnectionId connection, std::string_view message, bool is_text) {
    node_.received(connection, message, encoding(is_text));
}

void Host::closed(ConnectionId connection) {
    node_.closed(connection);
}

void Host::heard(ConnectionId link, std::string_view message) {
    handle([&] { node_.heard(link, message); });
}

void Host::unlinked(ConnectionId link) {
    handle([&] { node_.unlinked(link); });
}

void Host::Requests::handle(const Request& request, const Reply& reply) {
    host_.handle([&] { router_.handle(request, reply); });
}

Response Host::Requests::reject(int status, std::string_view cause) const {
    return router_.reject(status, cause);
}

std::int64_t Host::utc_ms() const {
    return utc_now_ms();
}

void Host::fill_random(std::span<std::uint8_t> bytes) {
    randombytes_buf(bytes.data(), bytes.size());
}

}  // namespace match3::server
