#include "server/net/web_socket.hpp"

#include <sys/epoll.h>

#include "server/net/frames.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

// The limit on messages never sees pings. Clients and proxies send a few a minute.
constexpr int max_control_frames_per_second = 20;
constexpr std::size_t bytes_per_receive = 2 * 1024;
// Bounds how long commits' answers and timers wait for their turn.
constexpr int max_sockets_per_read = 512;

int new_epoll_set() {
    const int set = epoll_create1(EPOLL_CLOEXEC);
    if (set < 0) throw std::system_error(errno, std::generic_category(), "cannot make an epoll set");
    return set;
}

bool set_events(int set, int operation, int descriptor, std::uint32_t events, void* owner = nullptr) {
    epoll_event event{events, {owner}};
    return epoll_ctl(set, operation, descriptor, &event) == 0;
}

}  // namespace

class WebSockets::WebSocket final : public PortConnection, FrameReader::Listener {
public:
    WebSocket(WebSockets& owner, Port& port, int descriptor, AddressShare share, bool json)
        : PortConnection(port), owner_(owner), share_(std::move(share)), descriptor_(descriptor), json_(json) {}
    ~WebSocket() override {
        if (owner_.tls_) owner_.sessions_[descriptor_].reset();
        ::close(descriptor_);
    }

    bool start() {
        // First, because the handler may read input before it takes note of this socket.
        port_.sockets->opened(id_, json_, share_.address());
        if (set_events(owner_.poller_, EPOLL_CTL_ADD, descriptor_, EPOLLIN, this)) return true;
        port_.sockets->closed(id_);
        return false;
    }

    void send(std::string_view message) override { send(json_ ? Opcode::text : Opcode::binary, message); }

    // What the client still sends is read and dropped until it closes too. Closing with input unread would reset the
    // connection, and the client might never see the code.
    void close(std::uint16_t code) override {
        if (stage_ != Stage::open) return;
        send(Opcode::close, std::string{static_cast<char>(code >> 8), static_cast<char>(code)});
        if (owner_.tls_ && stage_ == Stage::open) close_tls();
        if (stage_ == Stage::open) stage_ = Stage::closing;
        deadline = SteadyClock::now() + port_.limits.handshake;
        if (unsent_.empty()) shutdown(descriptor_, SHUT_WR);
    }

    // The poller then reports it, and it ends there.
    void cut() override {
        stage_ = Stage::cut;
        shutdown(descriptor_, SHUT_RDWR);
    }

    /// Returns the part of `room` that it has filled.
    std::span<char> receive(std::uint32_t events, std::span<char> room) {
        if ((events & EPOLLOUT) != 0) flush();
        if ((events & ~EPOLLOUT) == 0 || stage_ == Stage::cut) return {};
        const ssize_t size = recv(descriptor_, room.data(), room.size(), MSG_DONTWAIT);
        if (size == 0 || (size < 0 && errno != EAGAIN)) stage_ = Stage::cut;
        return room.first(std::max<ssize_t>(size, 0));
    }

    /// Returns false once it has ended.
    bool take(std::span<char> bytes) {
        const bool ended = owner_.tls_ && stage_ == Stage::open && !decrypt(bytes);
        const std::uint16_t code =
            stage_ == Stage::open ? reader_.read(bytes, {static_cast<std::size_t>(port_.limits.message_bytes)}, *this)
                                  : 0;
        if (code == close_code::too_big) ++registry_.limits_hit.message_size;
        if (code != 0) close(code);
        if (ended) cut();
        if (stage_ != Stage::open && !std::exchange(reported_closed_, true)) port_.sockets->closed(id_);
        return stage_ != Stage::cut;
    }

    [[nodiscard]] std::uint64_t id() const { return id_; }
    /// Only one port takes WebSockets, so it is the same for all.
    [[nodiscard]] SocketHandler& handler() const { return *port_.sockets; }

    std::list<WebSocket>::iterator place;

private:
    enum class Stage : std::uint8_t { open, closing, cut };

    bool frame(Opcode opcode, std::string_view payload) override {
        if (opcode == Opcode::ping || opcode == Opcode::pong) {
            count_control_frame();
            if (opcode == Opcode::ping) send(Opcode::pong, payload);
        } else {
            port_.sockets->received(id_, payload, opcode == Opcode::text);
        }
        return stage_ == Stage::open;
    }

    void count_control_frame() {
        if (const auto now = SteadyClock::now(); now - counting_since_ >= 1s) {
            counting_since_ = now;
            control_frames_ = 0;
        }
        if (++control_frames_ <= max_control_frames_per_second) return;
        ++registry_.limits_hit.control_frames;
        cut();
    }

    void send(Opcode opcode, std::string_view payload) {
        if (stage_ != Stage::open) return;
        std::string& bytes = owner_.outgoing_;
        bytes.clear();
        append_frame(bytes, opcode, payload);
        if (!owner_.tls_) return transmit(bytes);
        owner_.encrypted_.clear();
        owner_.tls_->encrypt(session(), bytes, owner_.encrypted_) ? transmit(owner_.encrypted_) : cut();
    }

    [[nodiscard]] ssl_st* session() const { return owner_.sessions_[descriptor_].get(); }

    /// Replaces the bytes by what they hold. Returns false if nothing more can follow.
    bool decrypt(std::span<char>& bytes) {
        if (bytes.empty()) return true;
        owner_.decrypted_.clear();
        owner_.encrypted_.clear();
        const bool goes_on =
            owner_.tls_->decrypt(session(), {bytes.data(), bytes.size()}, owner_.decrypted_, owner_.encrypted_);
        if (!owner_.encrypted_.empty()) transmit(owner_.encrypted_);
        bytes = owner_.decrypted_;
        return goes_on;
    }

    void close_tls() {
        owner_.encrypted_.clear();
        owner_.tls_->close(session(), owner_.encrypted_);
        transmit(owner_.encrypted_);
    }

    void transmit(std::string_view bytes) {
        if (!unsent_.empty()) {
            unsent_.append(bytes);
            if (std::ssize(unsent_) <= port_.limits.send_queue_bytes) return;
            ++registry_.limits_hit.send_queue;
            return cut();
        }
        const std::size_t taken = write(bytes);
        if (taken == bytes.size()) return;
        unsent_.assign(bytes.substr(taken));
        set_events(owner_.poller_, EPOLL_CTL_MOD, descriptor_, EPOLLIN | EPOLLOUT, this);
    }

    void flush() {
        unsent_.erase(0, write(unsent_));
        if (!unsent_.empty()) return;
        unsent_.shrink_to_fit();
        set_events(owner_.poller_, EPOLL_CTL_MOD, descriptor_, EPOLLIN, this);
        if (stage_ == Stage::closing) shutdown(descriptor_, SHUT_WR);
    }

    /// Returns how many the socket took.
    std::size_t write(std::string_view bytes) {
        const ssize_t size = ::send(descriptor_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
        if (size < 0 && errno != EAGAIN) cut();
        return std::max<ssize_t>(size, 0);
    }

    WebSockets& owner_;
    AddressShare share_;
    const int descriptor_;
    const bool json_;
    Stage stage_ = Stage::open;
    bool reported_closed_ = false;
    std::uint8_t control_frames_ = 0;
    std::string unsent_;
    FrameReader reader_;
    SteadyClock::time_point counting_since_;
};

WebSockets::WebSockets(boost::asio::io_context& context)
    : poller_(new_epoll_set()), gate_(context, new_epoll_set()), incoming_(max_sockets_per_read * bytes_per_receive) {
    set_events(gate_.native_handle(), EPOLL_CTL_ADD, poller_, EPOLLIN);
    await_input();
}

WebSockets::~WebSockets() {
    close(poller_);
}

void WebSockets::add(Port& port, int descriptor, TlsSession session, AddressShare share, bool json) {
    if (session) {
        if (!tls_) tls_.emplace();
        tls_->adopt(session.get());
        if (descriptor >= std::ssize(sessions_)) sessions_.resize(static_cast<std::size_t>(descriptor) + 1);
        sessions_[descriptor] = std::move(session);
    }
    WebSocket& socket = all_.emplace_front(*this, port, descriptor, std::move(share), json);
    socket.place = all_.begin();
    if (!socket.start()) all_.erase(socket.place);
}

bool WebSockets::read() {
    std::array<epoll_event, max_sockets_per_read> events;  // NOLINT(*-member-init): the kernel fills it
    const int count = epoll_wait(poller_, events.data(), events.size(), 0);
    // All are received before any is acted on, so that the kernel's code and ours each stay in the processor's caches.
    std::span<char> room(incoming_);
    received_.clear();
    ids_.clear();
    for (int i = 0; i < count; ++i) __builtin_prefetch(events[i].data.ptr);
    for (int i = 0; i < count; ++i) {
        auto* socket = static_cast<WebSocket*>(events[i].data.ptr);
        received_.emplace_back(socket, socket->receive(events[i].events, room.first(bytes_per_receive)));
        room = room.subspan(received_.back().second.size());
        ids_.push_back(socket->id());
    }
    if (count > 1) received_[0].first->handler().expect(ids_);
    for (const auto& [socket, bytes] : received_) {
        if (!socket->take(bytes)) all_.erase(socket->place);
    }
    return count == max_sockets_per_read;
}

void WebSockets::watch(bool wanted) {
    if (std::exchange(watched_, wanted) == wanted) return;
    set_events(gate_.native_handle(), EPOLL_CTL_MOD, poller_, wanted ? std::uint32_t{EPOLLIN} : 0);
}

void WebSockets::await_input() {
    gate_.async_wait(boost::asio::posix::descriptor_base::wait_read, [this](boost::system::error_code error) {
        if (error) return;
        if (watched_) on_input();
        await_input();
    });
}

}  // namespace match3::server
