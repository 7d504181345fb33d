#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace match3::anticheat {

/// Numbered as in the schema, and stored.
enum class Signal : std::uint8_t { engine_help = 1, foresight, automation, win_trading };
inline constexpr std::array all_signals{Signal::engine_help, Signal::foresight, Signal::automation,
                                        Signal::win_trading};

/// The enumerator's own name.
[[nodiscard]] std::string_view name(Signal signal);

struct Thresholds {
    /// The strength at which each signal flags. Of players who keep within the shares below, a signal at N flags at
    /// most one in 10^N for each game that they play.
    int engine_help = 5;
    int foresight = 6;
    int automation = 6;
    int win_trading = 6;

    /// How often, in the long run, the most suspicious honest player does what each measure counts.
    int honest_best_percent = 90;
    int honest_hasty_percent = 50;
    int honest_even_percent = 50;
    int honest_thrown_percent = 35;

    [[nodiscard]] int of(Signal signal) const {
        return std::array{engine_help, foresight, automation, win_trading}[static_cast<int>(signal) - 1];
    }
};

}  // namespace match3::anticheat
