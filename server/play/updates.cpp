#include "server/play/updates.hpp"

#include "match3/bots/bots.hpp"
#include "server/domain/modes.hpp"
#include "server/messages/field_writer.hpp"
#include "server/messages/values.hpp"

namespace match3::server {
namespace {

class UpdateWriter {
public:
    UpdateWriter(const LiveGame& live, Seat seat)
        : out_(buffer()), live_(live), game_(live.game.value()), seat_(seat), grid_(game_.board(seat).grid()) {}

    std::string_view message(const Input& input, const Diff& diff) {
        out_.nested(v1::ServerMessage::kUpdateFieldNumber, [&] { update(input, diff); });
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

    void update(const Input& input, const Diff& diff) {
        using Update = v1::Update;
        if (diff.swap) cell_pair(Update::kSwapFieldNumber, *diff.swap);
        for (const Wave& each : diff.waves) wave(Update::kWavesFieldNumber, each);
        if (diff.shuffle) wave(Update::kShuffleFieldNumber, *diff.shuffle);
        out_.nested(Update::kStateFieldNumber, [&] { state(input.time + input.lag); });
        if (diff.aftermath) wave(Update::kAftermathFieldNumber, *diff.aftermath);
        if (const auto* boost = std::get_if<Boost>(&input.what);
            boost != nullptr && (input.seat == seat_ || game_.turn())) {
            out_.nested(Update::kBoostFieldNumber, [&] {
                out_.number(v1::Boost::kBoosterFieldNumber, static_cast<std::uint64_t>(boost->booster()));
                cell_pair(v1::Boost::kCellsFieldNumber, boost->cells());
            });
        }
        out_.number(Update::kBonusFieldNumber, diff.bonus);
        if (game_.turn()) out_.number(Update::kSeatFieldNumber, input.seat);
    }

    void cell_pair(int field, Swap swap) {
        out_.nested(field, [&] {
            out_.number(v1::CellPair::kFromXFieldNumber, swap.from.x);
            out_.number(v1::CellPair::kFromYFieldNumber, swap.from.y);
            out_.number(v1::CellPair::kToXFieldNumber, swap.to.x);
            out_.number(v1::CellPair::kToYFieldNumber, swap.to.y);
        });
    }

    void wave(int field, const Wave& wave) {
        const auto index = [this](Position at) { out_.varint(grid_.index(at)); };
        const auto placement = [&](const Placement& placed) {
            index(placed.at);
            out_.varint(pack(placed.cell));
        };
        out_.nested(field, [&] {
            out_.packed(v1::Wave::kClearedFieldNumber, wave.cleared, index);
            out_.packed(v1::Wave::kChangedFieldNumber, wave.changed, placement);
            out_.packed(v1::Wave::kMadeFieldNumber, wave.made, placement);
            out_.packed(v1::Wave::kMovedFieldNumber, wave.moved, [&](const auto& move) {
                index(move.from);
                index(move.to);
            });
            out_.packed(v1::Wave::kEnteredFieldNumber, wave.entered, placement);
            out_.number(v1::Wave::kPointsFieldNumber, wave.points);
            for (const Shot& each : wave.shots) out_.nested(v1::Wave::kShotsFieldNumber, [&] { shot(each); });
            out_.packed(v1::Wave::kSlidesFieldNumber, wave.slides, [&](const auto& slide) {
                const auto& [rests_at, step] = slide;
                for (const Position at : {rests_at, step.from, step.to}) index(at);
            });
            out_.packed(v1::Wave::kCollectedFieldNumber, wave.collected,
                        [&](std::uint32_t count) { out_.varint(count); });
        });
    }

    void shot(const Shot& shot) {
        out_.number(v1::Shot::kAtFieldNumber, grid_.index(shot.at));
        if (const auto* area = std::get_if<Area>(&shot.what)) generated(v1::Shot::kAreaFieldNumber, write_area, *area);
        if (const auto* color = std::get_if<Color>(&shot.what)) {
            out_.present_number(v1::Shot::kColorFieldNumber, static_cast<std::uint64_t>(*color));
        }
        if (const auto* target = std::get_if<Position>(&shot.what)) {
            out_.present_number(v1::Shot::kLandsOnFieldNumber, grid_.index(*target));
        }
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
        if (hinted) cell_pair(State::kHintFieldNumber, hint(game_.legal(seat_), sum));
        if (ending) {
            generated(State::kEndingFieldNumber, write_ending, *ending);
            out_.bytes(State::kSecretFieldNumber, view(live_.opening.secret));
        }
        if (spec.moves != 0) out_.number(State::kMovesLeftFieldNumber, standing.moves_left);
        out_.packed(State::kTargetsLeftFieldNumber, std::span(standing.targets_left).first(spec.goal.targets.size()),
                    [this](std::uint32_t left) { out_.varint(left); });
        if (!standing.boosters.empty()) generated(State::kBoostersFieldNumber, write_boosters, standing.boosters);
        if (offer) {
            out_.nested(State::kContinueOfferFieldNumber, [&] {
                out_.number(v1::ContinueOffer::kNumberFieldNumber, *offer);
                out_.number(v1::ContinueOffer::kTimeLeftMsFieldNumber, ms_until(game_.deadline().value(), time));
            });
        }
        if (const auto now = game_.turn()) out_.nested(State::kTurnFieldNumber, [&] { turn(*now); });
        out_.number(State::kFinishedFieldNumber, finished ? 1 : 0);
    }

    void turn(Turn turn) {
        out_.number(v1::Turn::kSeatFieldNumber, turn.seat);
        out_.number(v1::Turn::kRoundFieldNumber, turn.round);
        out_.number(v1::Turn::kMovesLeftFieldNumber, turn.moves_left);
        out_.number(v1::Turn::kExtraMoveEarnedFieldNumber, turn.extra_move_earned ? 1 : 0);
        out_.nested(v1::Turn::kScoresFieldNumber, [&] {
            for (Seat seat = 0; seat < game_.seats(); ++seat) out_.varint(game_.standing(seat).score);
        });
    }

    FieldWriter out_;
    const LiveGame& live_;
    const Game& game_;
    const Seat seat_;
    const Grid grid_;
};

}  // namespace

std::string_view encode_update(const LiveGame& live, Seat seat, const Input& input, const Diff& diff) {
    return UpdateWriter(live, seat).message(input, diff);
}

std::string encode_state(const LiveGame& live, Seat seat, GameTime time) {
    return std::string(UpdateWriter(live, seat).state_alone(time));
}

}  // namespace match3::server
