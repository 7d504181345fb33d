# Apart, so that its benchmark needs no database.
match3_library(pairing SOURCES pairing.cpp PUBLIC match3::replay)

match3_library(node
    SOURCES catalog.cpp clocks.cpp commands.cpp dispatch.cpp games.cpp journal.cpp keys.cpp lobby.cpp messages.cpp node.cpp referee.cpp sessions.cpp
            back_office.cpp back_office_live.cpp names.cpp new_game.cpp updates.cpp upkeep.cpp
            daily.cpp named_leaderboard.cpp people.cpp
            announcer.cpp house_bot.cpp live_game.cpp matchmaker.cpp modes.cpp queues.cpp rooms.cpp seats.cpp
            drain.cpp gateway.cpp peers.cpp pulse.cpp showcase.cpp stand_ins.cpp
    PUBLIC match3::storage match3::level_file match3::pairing Boost::headers
    PRIVATE match3::bots match3::proto)
