#include "server/play/updates.hpp"

#include "match3/bots/bots.hpp"
#include "match3/wire/write_update.hpp"
#include "server/domain/modes.hpp"
#include "server/messages/values.hpp"

namespace match3::server {
namespace {

class UpdateWriter {
public:
    UpdateWriter(const LiveGame& live, Seat seat)
        : live_(live),
          game_(live.game.value()),
          seat_(seat),
          grid_(game_.board(seat).grid()),
          out_(buffer(), grid_.width()) {}

    std::string_view message(const Input& input, const Diff& diff) {
        wire::write_update(out_, game_, seat_, input, diff, [&] { state(input.time + input.lag); });
        return out_.bytes();
    }

    std::string_view state_alone(GameTime time) {
        state(time);
        return out_.bytes();
    }

private:
    static std::vector<char>& buffer() {
        thread_local std::vector<char> kept;
        return kept;
    }

    /// For the parts that few updates have.
    template <class Message, class Value>
    void generated(int field, void (*write)(Value, Message&), const std::remove_cvref_t<Value>& value) {
        Message message;
        write(value, message);
        out_.bytes(field, message.SerializeAsString());
    }

    void state(GameTime time) {
        using State = v1::State;
        const LevelSpec& spec = game_.level().spec();
        const Standing& standing = game_.standing(seat_);
        const std::uint32_t sum = checksum(grid_);
        const auto& ending = game_.ending();
        const auto offer = ending ? std::nullopt : game_.offer();
        const bool finished = !ending && !offer && game_.finished(seat_);
        const bool hinted = !ending && !offer && !finished && spec_of(game_.mode()).hints;

        out_.number(State::kNumberFieldNumber, game_.number(seat_));
        out_.fixed32(State::kChecksumFieldNumber, sum);
        out_.number(State::kScoreFieldNumber, standing.score);
        out_.number(State::kMovesFieldNumber, standing.moves);
        out_.number(State::kTimeLeftMsFieldNumber, game_.time_left(time, seat_).count());
        if (hinted) out_.field(State::kHintFieldNumber, hint(game_.legal(seat_), sum));
        if (ending) {
            generated(State::kEndingFieldNumber, write_ending, *ending);
            out_.bytes(State::kSecretFieldNumber, view(live_.opening.secret));
        }
        if (spec.moves != 0) out_.number(State::kMovesLeftFieldNumber, standing.moves_left);
        out_.packed(State::kTargetsLeftFieldNumber, std::span(standing.targets_left).first(spec.goal.targets.size()));
        if (!standing.boosters.empty()) generated(State::kBoostersFieldNumber, write_boosters, standing.boosters);
        if (offer) {
            out_.nested(State::kContinueOfferFieldNumber, [&] {
                out_.number(v1::ContinueOffer::kNumberFieldNumber, *offer);
                out_.number(v1::ContinueOffer::kTimeLeftMsFieldNumber, ms_until(game_.deadline().value(), time));
                out_.number(v1::ContinueOffer::kBoosterOnlyFieldNumber, game_.takes_continues() ? 0 : 1);
            });
        }
        wire::write_turn(out_, game_);
        out_.number(State::kFinishedFieldNumber, finished ? 1 : 0);
    }

    const LiveGame& live_;
    const Game& game_;
    const Seat seat_;
    const Grid grid_;
    wire::Writer out_;
};

}  // namespace

std::string_view encode_update(const LiveGame& live, Seat seat, const Input& input, const Diff& diff) {
    return UpdateWriter(live, seat).message(input, diff);
}

std::string encode_state(const LiveGame& live, Seat seat, GameTime time) {
    return std::string(UpdateWriter(live, seat).state_alone(time));
}

}  // namespace match3::server
