match3_library(store
    SOURCES actions.cpp backups.cpp campaign.cpp daily.cpp entries.cpp epochs.cpp evidence.cpp feed.cpp games.cpp leaderboards.cpp
            level_versions.cpp listings.cpp log_row.cpp no_shows.cpp notices.cpp players.cpp progress.cpp ratings.cpp replay_export.cpp
            score_counts.cpp seats.cpp secrets.cpp signing_keys.cpp tokens.cpp webhook.cpp
            stakes.cpp wallets.cpp
            counted.cpp counting.cpp level_stats.cpp
            build_files.cpp changes.cpp parts.cpp staff.cpp versions.cpp
            challenges.cpp friends.cpp inbox.cpp
            experiments.cpp participants.cpp
            blocks.cpp cleared_names.cpp reports.cpp
            backlogs.cpp headings.cpp identities.cpp openings.cpp shares.cpp timelines.cpp
            competition_entries.cpp competitions.cpp rating_resets.cpp tries.cpp
    PUBLIC match3::db match3::domain
    PRIVATE match3::log ZLIB::ZLIB)
