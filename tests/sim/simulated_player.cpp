#include "tests/sim/simulated_player.hpp"

#include "tools/player/swap_finder.hpp"

namespace match3::server {

using namespace std::chrono_literals;

/// Another copy of the client library at the player's game: in their seat, or watching it.
class SimulatedPlayer::Device final : tools::Transport::Listener {
public:
    Device(SimulatedPlayer& owner, const std::string& token, bool watches)
        : owner_(owner),
          network_(owner.network_),
          client_(match3_client_new(token.c_str(), every_capability, 1), match3_client_free) {
        match3_client_connect(client_.get(), network_.now_ms());
        if (watches) {
            match3_client_watch(client_.get(), network_.now_ms(), owner.game()->id, owner.game()->seat);
        } else {
            match3_client_join(client_.get(), network_.now_ms(), owner.game()->id, Bytes<MATCH3_NONCE_SIZE>{}.data());
        }
    }

    void tick() {
        match3_client_tick(client_.get(), network_.now_ms());
        if (match3_client_can_swap(client_.get()) && network_.chance(20)) {
            const auto swap = tools::find_swap(*client_, 0);
            if (swap && match3_client_swap(client_.get(), network_.now_ms(), &*swap)) {
                owner_.expect_move_from_elsewhere();
                owner_.findings_.count("moves on a second device");
            }
        }
        drain();
    }

private:
    void opened() override {
        match3_client_socket_opened(client_.get(), network_.now_ms());
        drain();
    }

    void received(std::string_view message) override {
        match3_client_socket_received(client_.get(), network_.now_ms(), message.data(), message.size());
        drain();
    }

    void closed(std::uint32_t code) override {
        socket_.reset();
        match3_client_socket_closed(client_.get(), network_.now_ms(), code);
        drain();
    }

    void drain() {
        while (const match3_event* event = match3_client_poll(client_.get())) {
            const std::uint32_t kind = event->kind;
            if (kind == MATCH3_EVENT_OPEN_SOCKET) socket_ = network_.open(*this);
            if (kind == MATCH3_EVENT_CLOSE_SOCKET) socket_.reset();
            if (kind == MATCH3_EVENT_SEND && socket_) {
                socket_->send({reinterpret_cast<const char*>(event->data), event->size});
            }
            if (kind == MATCH3_EVENT_SNAPSHOT || kind == MATCH3_EVENT_ACCEPTED || kind == MATCH3_EVENT_UPDATED) {
                const match3_game& shown = *match3_client_game(client_.get());
                owner_.look(shown);
                owner_.findings_.count_if(shown.watching, "boards that a watcher saw");
            }
            owner_.findings_.expect(kind != MATCH3_EVENT_DESYNC, "a mirror differed from the server's board");
        }
    }

    SimulatedPlayer& owner_;
    SimulatedNetwork& network_;
    std::unique_ptr<match3_client, void (*)(match3_client*)> client_;
    std::unique_ptr<tools::Transport::Socket> socket_;
};

SimulatedPlayer::SimulatedPlayer(SimulatedNetwork& network, tools::Tally& tally, Findings& findings, const Part& part)
    : Player(network, tally, part.mode, part.level, part.studio), network_(network), findings_(findings), part_(part) {}

SimulatedPlayer::~SimulatedPlayer() = default;

bool SimulatedPlayer::done() const {
    return failed() || (replays_ == part_.games && !has_requests_open());
}

void SimulatedPlayer::live() {
    // Long enough to lose a race or a duel, or for the server to drop the link and unload a game with no clock.
    const bool rival = seats_in(part_.mode) > 1;
    if (network_.stormy && network_.chance(rival ? 1500 : 3000)) {
        frozen_until_ = network_.now_ms() + (rival ? 40'000 : 170'000);
    }
    use_other_device();
    if (network_.now_ms() >= frozen_until_) tick();
}

void SimulatedPlayer::use_other_device() {
    if (other_) other_->tick();
    if (other_ && network_.chance(40)) other_.reset();
    if (!other_ && network_.stormy && !done() && game() != nullptr && network_.chance(300)) {
        const bool watches = part_.mode == Mode::duel && network_.chance(2);
        other_ = std::make_unique<Device>(*this, watches ? part_.friends_token : token(), watches);
    }
    if (replaced_ && network_.chance(20)) {
        replaced_ = false;
        findings_.count("seats taken back from a second device");
        take_seat_back();
    }
}

void SimulatedPlayer::on_turn() {
    look(*game());
    const bool hinted = part_.mode == Mode::campaign || part_.mode == Mode::solo;
    findings_.expect(hinted || game()->hint == nullptr, "a ranked mode gave a hint");
    if (network_.now_ms() < std::max(thinking_until_, frozen_until_)) return;
    thinking_until_ = network_.now_ms() + network_.between(0ms, network_.chance(8) ? 9s : 500ms).count() / 1000;
    if (network_.chance(70)) return resign();
    const match3_swap swap = legal_swap().value();
    // Whether or not it has one.
    if (hinted && network_.chance(6))
        return boost(static_cast<std::uint32_t>(network_.between(1us, 6us).count()), swap);
    play(network_.chance(10) ? match3_swap{0, 0, 0, 1} : swap);
}

void SimulatedPlayer::on_offer() {
    look(*game());
    if (!network_.chance(4)) Player::on_offer();  // otherwise it lets the offer run out
}

void SimulatedPlayer::on_game_over() {
    Sighting& seen = look(*game());
    seen.commitment.assign(game()->commitment, game()->commitment + MATCH3_SECRET_SIZE);
    seen.secret.assign(game()->secret, game()->secret + MATCH3_SECRET_SIZE);
    seen.verdict = game()->verdict;
    fetch({"GET", std::string("/api/v1/games/") + game()->id + "/replay", token()},
          [this, &seen](const std::string& replay) {
              seen.replay = replay;
              if (++replays_ < part_.games) ask_for_game();
          });
}

Sighting& SimulatedPlayer::look(const match3_game& shown) {
    Sighting& seen = games[shown.id];
    seen.seat = static_cast<Seat>(shown.seat);
    const auto board = std::pair(shown.checksum, shown.score);
    findings_.expect(seen.boards.emplace(shown.number, board).first->second == board, "one number had two boards");
    return seen;
}

}  // namespace match3::server
