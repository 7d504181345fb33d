match3_library(play
    SOURCES clocks.cpp commands.cpp house_bot.cpp live_game.cpp live_game_list.cpp live_games.cpp ready_check.cpp
            referee.cpp seating.cpp standings_broadcaster.cpp unattended_games.cpp updates.cpp views.cpp
            help_sales.cpp live_stakes.cpp
    PUBLIC match3::runtime
    PRIVATE match3::bots match3::log match3::wire_writer)
