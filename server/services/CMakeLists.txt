match3_library(services
    SOURCES accounts.cpp backlog.cpp campaign.cpp catalog.cpp checkpoints.cpp daily_level.cpp game_factory.cpp handlers/handler.cpp
            handlers/leaderboards.cpp handlers/progress.cpp handlers/rating.cpp handlers/trial.cpp keys.cpp
            level_leaderboards.cpp moderation.cpp outcomes.cpp publishing.cpp recovery.cpp retention.cpp
            handlers/wallet.cpp new_stakes.cpp payments.cpp shop.cpp stakes.cpp
            challenge_views.cpp challenges.cpp climb.cpp friends.cpp handlers/social.cpp inbox.cpp
            handlers/reports.cpp names.cpp
            handlers/statistics.cpp
            experiments.cpp handlers/experiments.cpp
            known_commits.cpp linking.cpp replay_keys.cpp restores.cpp
            competitions/entering.cpp competitions/payout.cpp competitions/prizes.cpp competitions/seasons.cpp
            competitions/stages.cpp handlers/competitions.cpp
    PUBLIC match3::messages match3::store
    PRIVATE match3::log PkgConfig::sodium)
