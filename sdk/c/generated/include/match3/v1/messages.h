/* Written by sdk/generate from the schema and the table of routes. */
/* clang-format off */
/* The messages of proto/match3/v1 that a player's client sends and receives.
 *
 * In what the library hands out, a text is never NULL, and a message that is absent is. A list or a map NAME has
 * NAME_count items, none of which is NULL. A oneof holds the number of the field that is set. An enum's field may hold a
 * value that is newer than this header. In what you pass in, 0 and NULL stand for the default. */
#ifndef MATCH3_V1_MESSAGES_H
#define MATCH3_V1_MESSAGES_H

#include "match3/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One bit for each Capability that this header has. */
#define MATCH3_EVERY_CAPABILITY 0x2fffeU

/* LeaderboardKind. What a leaderboard ranks. Each has ids of one form. */
enum {
    MATCH3_V1_LEADERBOARD_KIND_UNSPECIFIED = 0,
    /* "level.LEVEL_ID": the best win in the campaign, on the level as it is now. Once its play has been edited, each
     * version has a leaderboard of its own, "level.LEVEL_ID.HASH". */
    MATCH3_V1_LEADERBOARD_KIND_LEVEL = 1,
    /* "daily.2027-01-31": the ranked try. */
    MATCH3_V1_LEADERBOARD_KIND_DAILY = 2,
    /* "timed.2027-W04", for an ISO week, and "timed.all": the best score. */
    MATCH3_V1_LEADERBOARD_KIND_TIMED = 3,
    /* "rating.race" and "rating.duel". */
    MATCH3_V1_LEADERBOARD_KIND_RATING = 4,
    /* "named.NAME": games that the operator's backend made for it. */
    MATCH3_V1_LEADERBOARD_KIND_NAMED = 5
};

/* Tally. How a player's games make their score on a leaderboard. */
enum {
    MATCH3_V1_TALLY_UNSPECIFIED = 0,
    MATCH3_V1_TALLY_BEST_SCORE = 1,
    MATCH3_V1_TALLY_TOTAL_SCORE = 2,
    MATCH3_V1_TALLY_WINS = 3,
    MATCH3_V1_TALLY_RATING = 4
};

/* CompetitionKind. The three things that game.toml can schedule. */
enum {
    MATCH3_V1_COMPETITION_KIND_UNSPECIFIED = 0,
    MATCH3_V1_COMPETITION_KIND_TOURNAMENT = 1,
    MATCH3_V1_COMPETITION_KIND_LEAGUE = 2,
    MATCH3_V1_COMPETITION_KIND_SEASON = 3
};

/* PrizeState. What has become of a prize. */
enum {
    /* The payout has not reached this entry, or its place wins nothing. */
    MATCH3_V1_PRIZE_STATE_UNSPECIFIED = 0,
    MATCH3_V1_PRIZE_STATE_PAID = 1,
    /* The player was flagged at the payout, and staff have yet to decide. */
    MATCH3_V1_PRIZE_STATE_HELD = 2,
    /* Staff have decided against it. */
    MATCH3_V1_PRIZE_STATE_WITHHELD = 3
};

/* CompetitionTally. How a player's games make their score. A campaign level counts once, with the best result on it. */
enum {
    MATCH3_V1_COMPETITION_TALLY_UNSPECIFIED = 0,
    MATCH3_V1_COMPETITION_TALLY_BEST_SCORE = 1,
    MATCH3_V1_COMPETITION_TALLY_TOTAL_SCORE = 2,
    MATCH3_V1_COMPETITION_TALLY_WINS = 3,
    MATCH3_V1_COMPETITION_TALLY_STARS = 4,
    /* Only in a season. */
    MATCH3_V1_COMPETITION_TALLY_RATING = 5
};

/* TieRule. What becomes of equal scores. */
enum {
    MATCH3_V1_TIE_RULE_UNSPECIFIED = 0,
    /* Whoever reached the score first is ahead. */
    MATCH3_V1_TIE_RULE_EARLIER = 1,
    /* They share the higher place, and each wins its prize. */
    MATCH3_V1_TIE_RULE_SAME = 2,
    /* They share the higher place, and split the prizes of the places that they take up. */
    MATCH3_V1_TIE_RULE_SPLIT = 3
};

/* SkillMeasure. What a tournament's groups are made by. */
enum {
    MATCH3_V1_SKILL_MEASURE_UNSPECIFIED = 0,
    /* Those earned in the campaign. */
    MATCH3_V1_SKILL_MEASURE_STARS = 1,
    /* These two are ratings. */
    MATCH3_V1_SKILL_MEASURE_RACE = 2,
    MATCH3_V1_SKILL_MEASURE_DUEL = 3
};

/* CompetitionStage. How far a competition has come. */
enum {
    MATCH3_V1_COMPETITION_STAGE_UNSPECIFIED = 0,
    MATCH3_V1_COMPETITION_STAGE_OPEN = 1,
    /* It has ended, and waits for games in play. */
    MATCH3_V1_COMPETITION_STAGE_CLOSING = 2,
    /* A season has ended, and its ratings are being noted and reset. */
    MATCH3_V1_COMPETITION_STAGE_RESETTING = 3,
    /* It waits until detection has examined its games. */
    MATCH3_V1_COMPETITION_STAGE_EXAMINING = 4,
    MATCH3_V1_COMPETITION_STAGE_PAYING = 5,
    /* Staff have cancelled it, and costs are being given back. */
    MATCH3_V1_COMPETITION_STAGE_REFUNDING = 6,
    MATCH3_V1_COMPETITION_STAGE_PAID = 7,
    MATCH3_V1_COMPETITION_STAGE_CANCELLED = 8,
    /* It has not opened, so its terms and times may still change, and no other route knows its id. */
    MATCH3_V1_COMPETITION_STAGE_UPCOMING = 9
};

/* Mode. How a game is played and what it counts for. */
enum {
    MATCH3_V1_MODE_UNSPECIFIED = 0,
    /* One seat. A win unlocks the next level. */
    MATCH3_V1_MODE_CAMPAIGN = 1,
    /* One seat. Unranked practice on any level. */
    MATCH3_V1_MODE_SOLO = 2,
    /* One seat. The best score within a time limit. */
    MATCH3_V1_MODE_TIMED = 3,
    /* One seat. The level of the UTC day, which each player may try once for a rank. */
    MATCH3_V1_MODE_DAILY = 4,
    /* Two to eight seats, each on its own board from one seed, within a time limit. */
    MATCH3_V1_MODE_RACE = 5,
    /* Two seats that take turns on one board. */
    MATCH3_V1_MODE_DUEL = 6
};

/* Color. The color that a block matches on. */
enum {
    /* The block has no color and never matches. */
    MATCH3_V1_COLOR_UNSPECIFIED = 0,
    MATCH3_V1_COLOR_RED = 1,
    MATCH3_V1_COLOR_GREEN = 2,
    MATCH3_V1_COLOR_BLUE = 3,
    MATCH3_V1_COLOR_YELLOW = 4,
    MATCH3_V1_COLOR_PURPLE = 5,
    MATCH3_V1_COLOR_ORANGE = 6,
    MATCH3_V1_COLOR_CYAN = 7,
    MATCH3_V1_COLOR_WHITE = 8
};

/* Behavior. What a block does beyond matching. The first four are specials, which fire when hit and combine. */
enum {
    MATCH3_V1_BEHAVIOR_UNSPECIFIED = 0,
    MATCH3_V1_BEHAVIOR_LINE = 1,
    MATCH3_V1_BEHAVIOR_BLAST = 2,
    MATCH3_V1_BEHAVIOR_BOMB = 3,
    MATCH3_V1_BEHAVIOR_FLYER = 4,
    /* It takes over a piece beside it after each move that clears none of it. */
    MATCH3_V1_BEHAVIOR_GROWTH = 5,
    /* Its cell's counter goes down with each move, and the game is lost at 0. */
    MATCH3_V1_BEHAVIOR_COUNTDOWN = 6,
    /* It leaves the board through an exit. */
    MATCH3_V1_BEHAVIOR_INGREDIENT = 7
};

/* HitBy. What takes a layer from a block. Boosters count as specials. */
enum {
    /* Both. */
    MATCH3_V1_HIT_BY_UNSPECIFIED = 0,
    /* Only a match beside it. */
    MATCH3_V1_HIT_BY_MATCHES = 1,
    MATCH3_V1_HIT_BY_SPECIALS = 2
};

/* Direction. Where blocks fall to. A lane is a column if that is down or up, and otherwise a row. */
enum {
    /* Down. */
    MATCH3_V1_DIRECTION_UNSPECIFIED = 0,
    MATCH3_V1_DIRECTION_UP = 1,
    MATCH3_V1_DIRECTION_LEFT = 2,
    MATCH3_V1_DIRECTION_RIGHT = 3
};

/* Spread. How a floor spreads. */
enum {
    /* It does not, and wears away as jelly does. */
    MATCH3_V1_SPREAD_UNSPECIFIED = 0,
    /* It never wears, and matches carry it to bare cells. */
    MATCH3_V1_SPREAD_WITH_MATCHES = 1,
    /* It wears, and takes a bare cell after each move that wears none of it. */
    MATCH3_V1_SPREAD_AFTER_MOVES = 2
};

/* Booster. Help that costs no move. */
enum {
    MATCH3_V1_BOOSTER_UNSPECIFIED = 0,
    /* Hits one cell. */
    MATCH3_V1_BOOSTER_HAMMER = 1,
    /* Swaps two blocks, whether or not they make a match. */
    MATCH3_V1_BOOSTER_FREE_SWAP = 2,
    MATCH3_V1_BOOSTER_SHUFFLE = 3,
    /* Adds five moves. */
    MATCH3_V1_BOOSTER_EXTRA_MOVES = 4,
    /* Before the first move: turns pieces into one of each special that the level makes. */
    MATCH3_V1_BOOSTER_STARTING_SPECIALS = 5,
    /* Hits every cell in the row of one cell. */
    MATCH3_V1_BOOSTER_ROW = 6,
    /* Hits every cell in its column. */
    MATCH3_V1_BOOSTER_COLUMN = 7
};

/* EndReason. Why a game ended. In a race, it is why play ended on the last board. */
enum {
    MATCH3_V1_END_REASON_UNSPECIFIED = 0,
    MATCH3_V1_END_REASON_GOAL_REACHED = 1,
    MATCH3_V1_END_REASON_OUT_OF_MOVES = 2,
    MATCH3_V1_END_REASON_OUT_OF_TIME = 3,
    /* No shuffle could make a board with a legal swap. */
    MATCH3_V1_END_REASON_STUCK = 4,
    MATCH3_V1_END_REASON_RESIGNED = 5,
    /* Left untouched for so long that the server resigned it, or a seat stayed away beyond its grace period. */
    MATCH3_V1_END_REASON_ABANDONED = 6,
    /* A countdown piece reached 0. */
    MATCH3_V1_END_REASON_COUNTED_DOWN = 7,
    MATCH3_V1_END_REASON_MISSED_TURNS = 8,
    MATCH3_V1_END_REASON_DRAW_AGREED = 9
};

/* Verdict. How a game went for one seat. */
enum {
    MATCH3_V1_VERDICT_UNSPECIFIED = 0,
    MATCH3_V1_VERDICT_WON = 1,
    MATCH3_V1_VERDICT_LOST = 2,
    /* It shares the first place. */
    MATCH3_V1_VERDICT_DRAWN = 3
};

/* ErrorCode. The cause of a failure, as a code that never changes its meaning. */
enum {
    MATCH3_V1_ERROR_CODE_UNSPECIFIED = 0,
    /* The bytes are not the message expected, or a field is out of range. */
    MATCH3_V1_ERROR_CODE_MALFORMED = 1,
    /* The message makes no sense at this point, such as a swap before a join. */
    MATCH3_V1_ERROR_CODE_OUT_OF_ORDER = 2,
    /* The client or the server lacks a version, a capability or a kind of request. */
    MATCH3_V1_ERROR_CODE_UNSUPPORTED = 3,
    /* The token is missing, unknown or expired. */
    MATCH3_V1_ERROR_CODE_UNAUTHENTICATED = 4,
    MATCH3_V1_ERROR_CODE_BANNED = 5,
    /* No such thing exists, or it is another player's. */
    MATCH3_V1_ERROR_CODE_NOT_FOUND = 6,
    /* The campaign level before this one has not been won, or its chapter asks for more stars. */
    MATCH3_V1_ERROR_CODE_LEVEL_LOCKED = 7,
    /* The player has as many unfinished games as the server allows. */
    MATCH3_V1_ERROR_CODE_TOO_MANY_GAMES = 8,
    MATCH3_V1_ERROR_CODE_RATE_LIMITED = 9,
    MATCH3_V1_ERROR_CODE_TOO_LARGE = 10,
    /* The server cannot store anything just now. Ask again. */
    MATCH3_V1_ERROR_CODE_UNAVAILABLE = 11,
    /* The game's record is damaged, and it has been set aside. */
    MATCH3_V1_ERROR_CODE_GAME_DAMAGED = 12,
    /* The game has not ended, so it has no replay. */
    MATCH3_V1_ERROR_CODE_GAME_UNFINISHED = 13,
    /* The path exists, but not with this HTTP method. */
    MATCH3_V1_ERROR_CODE_METHOD_NOT_ALLOWED = 14,
    /* The operator has switched this off. */
    MATCH3_V1_ERROR_CODE_SWITCHED_OFF = 15,
    /* This key or number was used before, for a request that differs. */
    MATCH3_V1_ERROR_CODE_CONFLICT = 16,
    /* The game is not waiting for this continue. */
    MATCH3_V1_ERROR_CODE_NO_CONTINUE_OFFER = 17,
    /* The game has no result, and will have none. */
    MATCH3_V1_ERROR_CODE_GAME_VOID = 18,
    /* A level file has a mistake. */
    MATCH3_V1_ERROR_CODE_BAD_LEVEL = 19,
    /* The feed cannot go on from this cursor without skipping events. */
    MATCH3_V1_ERROR_CODE_CURSOR_EXPIRED = 20,
    /* Nobody sees another's board in a race until it has ended. */
    MATCH3_V1_ERROR_CODE_BOARD_HIDDEN = 21,
    /* The room, or the game's audience, has no place left. */
    MATCH3_V1_ERROR_CODE_FULL = 22,
    /* The code is unknown, used up or expired. */
    MATCH3_V1_ERROR_CODE_BAD_CODE = 23,
    /* The display name is not allowed; `name_problem` says why. */
    MATCH3_V1_ERROR_CODE_BAD_NAME = 24,
    /* The player is in an unfinished race or duel, which has to end first. The Error names it. */
    MATCH3_V1_ERROR_CODE_BUSY = 25,
    /* Only a room's host may do this, or it has too few players. */
    MATCH3_V1_ERROR_CODE_NOT_ALLOWED = 26,
    /* The request answers a state that has passed, and did nothing. Show the player the present one. */
    MATCH3_V1_ERROR_CODE_STALE = 27,
    /* The game no longer lets this version of its client play. GET /api/v1/game has the links to a newer one. */
    MATCH3_V1_ERROR_CODE_CLIENT_TOO_OLD = 28,
    /* The player cannot pay for this, and has paid nothing. The Error names the item. */
    MATCH3_V1_ERROR_CODE_NOT_ENOUGH_ITEMS = 40
};

/* NameProblem. Why a display name was refused. */
enum {
    MATCH3_V1_NAME_PROBLEM_UNSPECIFIED = 0,
    MATCH3_V1_NAME_PROBLEM_TOO_LONG = 1,
    /* It holds a control, direction or private-use character, or is not UTF-8. */
    MATCH3_V1_NAME_PROBLEM_BAD_CHARACTER = 2,
    /* One letter has too many accents or other marks. */
    MATCH3_V1_NAME_PROBLEM_TOO_MANY_MARKS = 3,
    /* None of its characters can be seen. */
    MATCH3_V1_NAME_PROBLEM_INVISIBLE = 4,
    /* It holds a word of a list of refused ones. */
    MATCH3_V1_NAME_PROBLEM_OFFENSIVE = 5,
    /* It could be taken for that of staff or of the bot. */
    MATCH3_V1_NAME_PROBLEM_RESERVED = 6,
    /* Staff have taken it, or one just like it, from a player. */
    MATCH3_V1_NAME_PROBLEM_CLEARED = 7
};

/* BanCause. What a ban is for. A client says it in the player's language. */
enum {
    MATCH3_V1_BAN_CAUSE_UNSPECIFIED = 0,
    MATCH3_V1_BAN_CAUSE_CHEATING = 1,
    MATCH3_V1_BAN_CAUSE_NAME = 2,
    /* Stalling, losing on purpose, false reports and the like. */
    MATCH3_V1_BAN_CAUSE_CONDUCT = 3
};

/* LedgerCause. Why a wallet changed. */
enum {
    MATCH3_V1_LEDGER_CAUSE_UNSPECIFIED = 0,
    /* What every player has of an item at first. */
    MATCH3_V1_LEDGER_CAUSE_START = 1,
    /* Time has added some. The step is the item's `most`. */
    MATCH3_V1_LEDGER_CAUSE_REFILL = 2,
    /* Minutes of a spell have passed. */
    MATCH3_V1_LEDGER_CAUSE_SPELL_RAN = 3,
    /* From here to LEDGER_CAUSE_VOID_UNDONE, the key is a game's id, and the subject its level. During a spell, the
     * amount is 0. */
    MATCH3_V1_LEDGER_CAUSE_GAME_COST = 4,
    /* For a win, or because the game became void before its end. */
    MATCH3_V1_LEDGER_CAUSE_COST_RETURNED = 5,
    /* The step is the number of the board on which it was asked for. */
    MATCH3_V1_LEDGER_CAUSE_BOOSTER = 6,
    /* The step is the offer's number. */
    MATCH3_V1_LEDGER_CAUSE_CONTINUE = 7,
    /* These two were paid for, and then not used, or used in a game that became void before its end. */
    MATCH3_V1_LEDGER_CAUSE_BOOSTER_RETURNED = 8,
    MATCH3_V1_LEDGER_CAUSE_CONTINUE_RETURNED = 9,
    MATCH3_V1_LEDGER_CAUSE_FIRST_WIN = 10,
    /* The step is how many stars the player had on the level before. */
    MATCH3_V1_LEDGER_CAUSE_STARS = 11,
    MATCH3_V1_LEDGER_CAUSE_CHAPTER = 12,
    /* Staff have voided the game, which takes its rewards back. */
    MATCH3_V1_LEDGER_CAUSE_GAME_VOIDED = 13,
    MATCH3_V1_LEDGER_CAUSE_VOID_UNDONE = 14,
    /* The key is the day in UTC, and the step how many days in a row that makes. */
    MATCH3_V1_LEDGER_CAUSE_STREAK = 15,
    /* The key is the request's, and the subject the offer. */
    MATCH3_V1_LEDGER_CAUSE_PURCHASE = 16,
    /* By the backend or by staff. The key is the request's. */
    MATCH3_V1_LEDGER_CAUSE_GRANT = 17,
    /* The grant with the same key was taken back. */
    MATCH3_V1_LEDGER_CAUSE_REFUND = 18,
    /* For entering a tournament or a league. */
    MATCH3_V1_LEDGER_CAUSE_ENTRY = 19,
    MATCH3_V1_LEDGER_CAUSE_ENTRY_RETURNED = 20,
    MATCH3_V1_LEDGER_CAUSE_TOURNAMENT_PRIZE = 21,
    MATCH3_V1_LEDGER_CAUSE_LEAGUE_PRIZE = 22,
    MATCH3_V1_LEDGER_CAUSE_SEASON_PRIZE = 23,
    MATCH3_V1_LEDGER_CAUSE_PRIZE_CORRECTED = 24,
    /* From a friend. */
    MATCH3_V1_LEDGER_CAUSE_GIFT = 25
};

/* ReportKind. What a report is about. */
enum {
    MATCH3_V1_REPORT_KIND_UNSPECIFIED = 0,
    MATCH3_V1_REPORT_KIND_NAME = 1,
    /* Cheating, stalling or the like, in one game. */
    MATCH3_V1_REPORT_KIND_PLAY = 2
};

/* Capability. Something that a client can show. The server starts and joins no game that needs one that is missing. */
enum {
    MATCH3_V1_CAPABILITY_UNSPECIFIED = 0,
    /* A time limit, and updates that no swap caused. */
    MATCH3_V1_CAPABILITY_CLOCK = 1,
    /* Specials, and blocks with layers. */
    MATCH3_V1_CAPABILITY_SPECIALS = 2,
    /* Jelly, locks, growths, countdowns, ingredients and exits; pieces that slide, and cells that stay empty. */
    MATCH3_V1_CAPABILITY_BLOCKERS = 3,
    /* Goal.targets, and blocks that multiply points, add moves or seconds, or attack. */
    MATCH3_V1_CAPABILITY_GOALS = 4,
    /* State.continue_offer. */
    MATCH3_V1_CAPABILITY_CONTINUE = 5,
    /* Races and duels: State.turn and State.finished, and updates for the swaps of others. */
    MATCH3_V1_CAPABILITY_RIVALS = 6,
    /* It answers a Probe. No game needs this, but without it a slow link gets no credit. */
    MATCH3_V1_CAPABILITY_PROBE = 7,
    /* It shows an Invitation. No game needs this. */
    MATCH3_V1_CAPABILITY_INVITATIONS = 8,
    /* What any game of rules version 2 may bring: the row and column boosters, boosters that come during play, extra
     * moves during a continue offer, cells that start empty, and blocks with more than nine layers. */
    MATCH3_V1_CAPABILITY_RULES_2 = 9,
    /* Profile.taps, and a hint that is a tap. */
    MATCH3_V1_CAPABILITY_TAPS = 10,
    /* Terrain.floors, covers and treasures; three layers of jelly; locks with layers or over any block; and the
     * targets that count any of these, or `all`. */
    MATCH3_V1_CAPABILITY_FLOORS_AND_COVERS = 11,
    /* Blocks with a footprint of several cells, those that only some hits reach, and generators. */
    MATCH3_V1_CAPABILITY_OBSTACLES = 12,
    /* Terrain.direction, catching_exits, walls, portals, spawners and dry_lanes. */
    MATCH3_V1_CAPABILITY_PATHS = 13,
    /* Update.finale. */
    MATCH3_V1_CAPABILITY_FINALE = 14,
    /* It may use boosters from the player's stock, which are answered as Move says, and it shows the price of a
     * continue. Without this, a game that the client starts has neither. Its cost and its rewards are the same. */
    MATCH3_V1_CAPABILITY_WALLET = 15,
    /* It wants InboxChanged. No game needs this. */
    MATCH3_V1_CAPABILITY_INBOX = 17
};

/* RefusalReason. Why a move was refused. The first reason that applies is given, with STALE before the rules' own. */
enum {
    MATCH3_V1_REFUSAL_REASON_UNSPECIFIED = 0,
    MATCH3_V1_REFUSAL_REASON_GAME_OVER = 1,
    MATCH3_V1_REFUSAL_REASON_OUT_OF_BOUNDS = 2,
    MATCH3_V1_REFUSAL_REASON_NOT_ADJACENT = 3,
    MATCH3_V1_REFUSAL_REASON_NOT_SWAPPABLE = 4,
    MATCH3_V1_REFUSAL_REASON_NO_MATCH = 5,
    /* It was made on another board than the current one. */
    MATCH3_V1_REFUSAL_REASON_STALE = 6,
    /* The seat already has a move waiting for the board to settle. */
    MATCH3_V1_REFUSAL_REASON_TOO_EARLY = 7,
    /* The seat has none of that booster. */
    MATCH3_V1_REFUSAL_REASON_NO_BOOSTER = 8,
    /* The booster would do nothing here, and was not used up. */
    MATCH3_V1_REFUSAL_REASON_NO_EFFECT = 9,
    /* The game is waiting for a continue. */
    MATCH3_V1_REFUSAL_REASON_OUT_OF_MOVES = 10,
    /* Given before STALE. */
    MATCH3_V1_REFUSAL_REASON_NOT_YOUR_TURN = 11,
    /* The sender is only watching. Given before any other. */
    MATCH3_V1_REFUSAL_REASON_WATCHING = 12
};

/* Keep. The answer to an AccountChoice. */
enum {
    /* Ask, if there is a choice. */
    MATCH3_V1_KEEP_UNSPECIFIED = 0,
    /* The identity leaves the other account for this one. The other stays as it is in all else. */
    MATCH3_V1_KEEP_CURRENT = 1,
    /* Go on as the other account. The current one stays as it is, and so does its token. */
    MATCH3_V1_KEEP_OTHER = 2
};

/* FriendState. How two players stand, as one of them sees it. */
enum {
    MATCH3_V1_FRIEND_STATE_UNSPECIFIED = 0,
    /* The player has asked, and waits for an answer. */
    MATCH3_V1_FRIEND_STATE_ASKED = 1,
    /* The other has asked. */
    MATCH3_V1_FRIEND_STATE_ASKING = 2,
    MATCH3_V1_FRIEND_STATE_FRIENDS = 3
};

/* ChallengeState. Whether a challenge can be played. */
enum {
    MATCH3_V1_CHALLENGE_STATE_UNSPECIFIED = 0,
    MATCH3_V1_CHALLENGE_STATE_OPEN = 1,
    MATCH3_V1_CHALLENGE_STATE_EXPIRED = 2,
    /* As many have tried it as may. */
    MATCH3_V1_CHALLENGE_STATE_FULL = 3,
    /* Its sender has left or is banned, or staff have voided their game. */
    MATCH3_V1_CHALLENGE_STATE_WITHDRAWN = 4
};

/* CloseCode. The codes with which the server closes a socket, beside those of RFC 6455. After any code that does not
 * say otherwise, a client reconnects. */
enum {
    MATCH3_V1_CLOSE_CODE_UNSPECIFIED = 0,
    /* The client sent something malformed or out of order. */
    MATCH3_V1_CLOSE_CODE_PROTOCOL_ERROR = 4000,
    /* The client is too old or too new. Do not reconnect. */
    MATCH3_V1_CLOSE_CODE_UNSUPPORTED = 4001,
    /* The token is unknown. Do not reconnect with it. */
    MATCH3_V1_CLOSE_CODE_UNAUTHENTICATED = 4002,
    /* Do not reconnect. */
    MATCH3_V1_CLOSE_CODE_BANNED = 4003,
    /* The account connected from somewhere else. Do not reconnect until the player asks. After an Error with
     * `account_moved`, the token has ended too. */
    MATCH3_V1_CLOSE_CODE_REPLACED = 4004,
    /* The server is stopping or recovering. */
    MATCH3_V1_CLOSE_CODE_TRY_AGAIN = 4005,
    /* The client sent too much. */
    MATCH3_V1_CLOSE_CODE_RATE_LIMITED = 4006,
    /* The client was silent for too long. */
    MATCH3_V1_CLOSE_CODE_IDLE = 4007
};

typedef struct match3_v1_error_response match3_v1_error_response;
typedef struct match3_v1_create_guest_request match3_v1_create_guest_request;
typedef struct match3_v1_create_guest_response match3_v1_create_guest_response;
typedef struct match3_v1_recall_guest_response match3_v1_recall_guest_response;
typedef struct match3_v1_game_description match3_v1_game_description;
typedef struct match3_v1_game_links match3_v1_game_links;
typedef struct match3_v1_client_versions match3_v1_client_versions;
typedef struct match3_v1_level_summary match3_v1_level_summary;
typedef struct match3_v1_list_levels_response match3_v1_list_levels_response;
typedef struct match3_v1_campaign_level match3_v1_campaign_level;
typedef struct match3_v1_chapter match3_v1_chapter;
typedef struct match3_v1_get_map_response match3_v1_get_map_response;
typedef struct match3_v1_list_practice_response match3_v1_list_practice_response;
typedef struct match3_v1_get_campaign_response match3_v1_get_campaign_response;
typedef struct match3_v1_seat_summary match3_v1_seat_summary;
typedef struct match3_v1_game_summary match3_v1_game_summary;
typedef struct match3_v1_resign_request match3_v1_resign_request;
typedef struct match3_v1_request_continue_request match3_v1_request_continue_request;
typedef struct match3_v1_list_games_response match3_v1_list_games_response;
typedef struct match3_v1_list_keys_response match3_v1_list_keys_response;
typedef struct match3_v1_key_details match3_v1_key_details;
typedef struct match3_v1_held_replay match3_v1_held_replay;
typedef struct match3_v1_mode_rating match3_v1_mode_rating;
typedef struct match3_v1_me match3_v1_me;
typedef struct match3_v1_set_name_request match3_v1_set_name_request;
typedef struct match3_v1_create_transfer_code_response match3_v1_create_transfer_code_response;
typedef struct match3_v1_redeem_transfer_code_request match3_v1_redeem_transfer_code_request;
typedef struct match3_v1_identity match3_v1_identity;
typedef struct match3_v1_device match3_v1_device;
typedef struct match3_v1_sign_ins match3_v1_sign_ins;
typedef struct match3_v1_level_won match3_v1_level_won;
typedef struct match3_v1_export_response_items_entry match3_v1_export_response_items_entry;
typedef struct match3_v1_export_response match3_v1_export_response;
typedef struct match3_v1_player_arm_spent_entry match3_v1_player_arm_spent_entry;
typedef struct match3_v1_player_arm match3_v1_player_arm;
typedef struct match3_v1_games_counted match3_v1_games_counted;
typedef struct match3_v1_mode_summary match3_v1_mode_summary;
typedef struct match3_v1_daily match3_v1_daily;
typedef struct match3_v1_get_modes_response match3_v1_get_modes_response;
typedef struct match3_v1_leaderboard_entry match3_v1_leaderboard_entry;
typedef struct match3_v1_leaderboard match3_v1_leaderboard;
typedef struct match3_v1_list_leaderboards_response match3_v1_list_leaderboards_response;
typedef struct match3_v1_get_leaderboard_response match3_v1_get_leaderboard_response;
typedef struct match3_v1_watchable_game match3_v1_watchable_game;
typedef struct match3_v1_watchable_seat match3_v1_watchable_seat;
typedef struct match3_v1_list_watchable_games_response match3_v1_list_watchable_games_response;
typedef struct match3_v1_competition_result_prize_entry match3_v1_competition_result_prize_entry;
typedef struct match3_v1_competition_result match3_v1_competition_result;
typedef struct match3_v1_prize_bracket_gives_entry match3_v1_prize_bracket_gives_entry;
typedef struct match3_v1_prize_bracket match3_v1_prize_bracket;
typedef struct match3_v1_league_tier match3_v1_league_tier;
typedef struct match3_v1_try_level match3_v1_try_level;
typedef struct match3_v1_competition_terms_cost_entry match3_v1_competition_terms_cost_entry;
typedef struct match3_v1_competition_terms match3_v1_competition_terms;
typedef struct match3_v1_competition match3_v1_competition;
typedef struct match3_v1_list_competitions_response match3_v1_list_competitions_response;
typedef struct match3_v1_competition_standing_prize_entry match3_v1_competition_standing_prize_entry;
typedef struct match3_v1_competition_standing match3_v1_competition_standing;
typedef struct match3_v1_get_competition_response match3_v1_get_competition_response;
typedef struct match3_v1_list_friends_response_gift_entry match3_v1_list_friends_response_gift_entry;
typedef struct match3_v1_list_friends_response match3_v1_list_friends_response;
typedef struct match3_v1_friend_code_request match3_v1_friend_code_request;
typedef struct match3_v1_friend_code match3_v1_friend_code;
typedef struct match3_v1_ask_friend_request match3_v1_ask_friend_request;
typedef struct match3_v1_invite_friend_request match3_v1_invite_friend_request;
typedef struct match3_v1_create_challenge_request match3_v1_create_challenge_request;
typedef struct match3_v1_find_recording_request match3_v1_find_recording_request;
typedef struct match3_v1_list_challenges_response match3_v1_list_challenges_response;
typedef struct match3_v1_area match3_v1_area;
typedef struct match3_v1_profile match3_v1_profile;
typedef struct match3_v1_floor_kind match3_v1_floor_kind;
typedef struct match3_v1_cover_kind match3_v1_cover_kind;
typedef struct match3_v1_spawner match3_v1_spawner;
typedef struct match3_v1_terrain match3_v1_terrain;
typedef struct match3_v1_target match3_v1_target;
typedef struct match3_v1_goal match3_v1_goal;
typedef struct match3_v1_boosters match3_v1_boosters;
typedef struct match3_v1_allowance match3_v1_allowance;
typedef struct match3_v1_turns match3_v1_turns;
typedef struct match3_v1_person match3_v1_person;
typedef struct match3_v1_rating match3_v1_rating;
typedef struct match3_v1_seat_result match3_v1_seat_result;
typedef struct match3_v1_ending match3_v1_ending;
typedef struct match3_v1_ban match3_v1_ban;
typedef struct match3_v1_error match3_v1_error;
typedef struct match3_v1_inbox_message match3_v1_inbox_message;
typedef struct match3_v1_items_granted_items_entry match3_v1_items_granted_items_entry;
typedef struct match3_v1_items_granted match3_v1_items_granted;
typedef struct match3_v1_friend_request match3_v1_friend_request;
typedef struct match3_v1_friend_accepted match3_v1_friend_accepted;
typedef struct match3_v1_gift_items_entry match3_v1_gift_items_entry;
typedef struct match3_v1_gift match3_v1_gift;
typedef struct match3_v1_room_invitation match3_v1_room_invitation;
typedef struct match3_v1_challenge_received match3_v1_challenge_received;
typedef struct match3_v1_challenge_result match3_v1_challenge_result;
typedef struct match3_v1_inbox match3_v1_inbox;
typedef struct match3_v1_mark_read_request match3_v1_mark_read_request;
typedef struct match3_v1_amounts_items_entry match3_v1_amounts_items_entry;
typedef struct match3_v1_amounts match3_v1_amounts;
typedef struct match3_v1_ledger_entry_items_entry match3_v1_ledger_entry_items_entry;
typedef struct match3_v1_ledger_entry_balances_entry match3_v1_ledger_entry_balances_entry;
typedef struct match3_v1_ledger_entry match3_v1_ledger_entry;
typedef struct match3_v1_lobby_request match3_v1_lobby_request;
typedef struct match3_v1_lobby_event match3_v1_lobby_event;
typedef struct match3_v1_start_game match3_v1_start_game;
typedef struct match3_v1_daily_try match3_v1_daily_try;
typedef struct match3_v1_enter_queue match3_v1_enter_queue;
typedef struct match3_v1_queued match3_v1_queued;
typedef struct match3_v1_create_room match3_v1_create_room;
typedef struct match3_v1_join_room match3_v1_join_room;
typedef struct match3_v1_start_room match3_v1_start_room;
typedef struct match3_v1_room match3_v1_room;
typedef struct match3_v1_stop_waiting match3_v1_stop_waiting;
typedef struct match3_v1_wait_ended match3_v1_wait_ended;
typedef struct match3_v1_follow match3_v1_follow;
typedef struct match3_v1_rival match3_v1_rival;
typedef struct match3_v1_standings match3_v1_standings;
typedef struct match3_v1_draw match3_v1_draw;
typedef struct match3_v1_rematch match3_v1_rematch;
typedef struct match3_v1_game_assigned match3_v1_game_assigned;
typedef struct match3_v1_invitation match3_v1_invitation;
typedef struct match3_v1_inbox_changed match3_v1_inbox_changed;
typedef struct match3_v1_start_refused match3_v1_start_refused;
typedef struct match3_v1_report_request match3_v1_report_request;
typedef struct match3_v1_report match3_v1_report;
typedef struct match3_v1_blocked_player match3_v1_blocked_player;
typedef struct match3_v1_list_blocks_response match3_v1_list_blocks_response;
typedef struct match3_v1_client_message match3_v1_client_message;
typedef struct match3_v1_server_message match3_v1_server_message;
typedef struct match3_v1_hello match3_v1_hello;
typedef struct match3_v1_welcome match3_v1_welcome;
typedef struct match3_v1_unfinished_game match3_v1_unfinished_game;
typedef struct match3_v1_ping match3_v1_ping;
typedef struct match3_v1_pong match3_v1_pong;
typedef struct match3_v1_probe match3_v1_probe;
typedef struct match3_v1_leave match3_v1_leave;
typedef struct match3_v1_join match3_v1_join;
typedef struct match3_v1_join_refused match3_v1_join_refused;
typedef struct match3_v1_offer match3_v1_offer;
typedef struct match3_v1_ready match3_v1_ready;
typedef struct match3_v1_cell_pair match3_v1_cell_pair;
typedef struct match3_v1_boost match3_v1_boost;
typedef struct match3_v1_move match3_v1_move;
typedef struct match3_v1_resign match3_v1_resign;
typedef struct match3_v1_refusal match3_v1_refusal;
typedef struct match3_v1_shot match3_v1_shot;
typedef struct match3_v1_wave match3_v1_wave;
typedef struct match3_v1_continue_offer match3_v1_continue_offer;
typedef struct match3_v1_turn match3_v1_turn;
typedef struct match3_v1_state match3_v1_state;
typedef struct match3_v1_update match3_v1_update;
typedef struct match3_v1_touch match3_v1_touch;
typedef struct match3_v1_look match3_v1_look;
typedef struct match3_v1_snapshot match3_v1_snapshot;
typedef struct match3_v1_share_game_response match3_v1_share_game_response;
typedef struct match3_v1_shared_game match3_v1_shared_game;
typedef struct match3_v1_sign_in_request match3_v1_sign_in_request;
typedef struct match3_v1_sign_in_response match3_v1_sign_in_response;
typedef struct match3_v1_account_summary match3_v1_account_summary;
typedef struct match3_v1_account_choice match3_v1_account_choice;
typedef struct match3_v1_sign_in_provider match3_v1_sign_in_provider;
typedef struct match3_v1_list_sign_in_providers_response match3_v1_list_sign_in_providers_response;
typedef struct match3_v1_begin_sign_in_request match3_v1_begin_sign_in_request;
typedef struct match3_v1_begin_sign_in_response match3_v1_begin_sign_in_response;
typedef struct match3_v1_finish_sign_in_request match3_v1_finish_sign_in_request;
typedef struct match3_v1_finish_sign_in_response match3_v1_finish_sign_in_response;
typedef struct match3_v1_create_recovery_code_response match3_v1_create_recovery_code_response;
typedef struct match3_v1_recover_request match3_v1_recover_request;
typedef struct match3_v1_friend match3_v1_friend;
typedef struct match3_v1_climb_step match3_v1_climb_step;
typedef struct match3_v1_challenge_try match3_v1_challenge_try;
typedef struct match3_v1_challenge match3_v1_challenge;
typedef struct match3_v1_social_data match3_v1_social_data;
typedef struct match3_v1_item_refill match3_v1_item_refill;
typedef struct match3_v1_spell match3_v1_spell;
typedef struct match3_v1_daily_streak match3_v1_daily_streak;
typedef struct match3_v1_wallet_items_entry match3_v1_wallet_items_entry;
typedef struct match3_v1_wallet match3_v1_wallet;
typedef struct match3_v1_shop_item match3_v1_shop_item;
typedef struct match3_v1_shop_offer_price_entry match3_v1_shop_offer_price_entry;
typedef struct match3_v1_shop_offer_gives_entry match3_v1_shop_offer_gives_entry;
typedef struct match3_v1_shop_offer match3_v1_shop_offer;
typedef struct match3_v1_shop_campaign_cost_entry match3_v1_shop_campaign_cost_entry;
typedef struct match3_v1_shop match3_v1_shop;
typedef struct match3_v1_purchase_request_price_entry match3_v1_purchase_request_price_entry;
typedef struct match3_v1_purchase_request match3_v1_purchase_request;
typedef struct match3_v1_stakes_cost_entry match3_v1_stakes_cost_entry;
typedef struct match3_v1_stakes_first_win_entry match3_v1_stakes_first_win_entry;
typedef struct match3_v1_stakes_star_entry match3_v1_stakes_star_entry;
typedef struct match3_v1_stakes_chapter_entry match3_v1_stakes_chapter_entry;
typedef struct match3_v1_stakes match3_v1_stakes;
typedef struct match3_v1_game_stakes_continue_price_entry match3_v1_game_stakes_continue_price_entry;
typedef struct match3_v1_game_stakes match3_v1_game_stakes;
typedef struct match3_v1_list_ledger_response match3_v1_list_ledger_response;
typedef struct match3_query match3_query;

/* The body of every answer whose status is 400 or above. */
struct match3_v1_error_response {
    const match3_v1_error* error;
};

/* POST /api/v1/guests, with no token. */
struct match3_v1_create_guest_request {
    /* Optional: 32 to 64 random letters, digits, "-" or "_". The same key gives the same guest and token, so keep it
     * as secret as the token, and forget it once answered. */
    const char* request_key;
};

/* A new account. Also the answer to RedeemTransferCodeRequest. To a page of the server's own origin, both come with
 * the guest's cookie. */
struct match3_v1_create_guest_response {
    const char* player_id;
    const char* token;
};

/* POST /api/v1/guest-cookie/token, with no token and no body, only from a page of the server's own origin: gives
 * back the token that the guest's cookie holds, whether or not it is still good, or ERROR_CODE_NOT_FOUND. PUT
 * /api/v1/guest-cookie, with a guest's token and no body, from such a page: sets the cookie or renews it, and
 * answers {}. Signing that token out, or deleting its account, clears the cookie. */
struct match3_v1_recall_guest_response {
    const char* token;
};

/* GET /api/v1/game, with no token: what game.toml says of the app. Files are named by their paths in the game's
 * folder, which are also their addresses beside the page. */
struct match3_v1_game_description {
    const char* name;
    const char* short_name;
    const char* description;
    /* The main one: of the menus, and under the game's other themes. */
    const char* theme;
    /* All that a player can choose from. */
    const char* const* themes;
    uint32_t themes_count;
    const char* logo;
    /* Its game.toml has [friends], and [challenges]. */
    bool has_friends;
    bool has_challenges;
    /* As "#rrggbb". */
    const char* theme_color;
    const char* background_color;
    const match3_v1_game_links* links;
    /* BCP 47 tags. The first is for a player whose language is not among them. */
    const char* const* languages;
    uint32_t languages_count;
    /* It has tournaments, leagues or seasons. */
    bool has_competitions;
    const match3_v1_client_versions* client;
    /* Players have a wallet. */
    bool has_items;
};

/* Each is a URL, or empty. */
struct match3_v1_game_links {
    const char* privacy;
    const char* terms;
    const char* support;
};

/* Which versions of the app may play, and where to get a newer one. */
struct match3_v1_client_versions {
    /* What the game's own page sends in Hello. */
    const char* version;
    /* Empty: any. */
    const char* oldest;
    const char* app_store;
    const char* play_store;
};

/* A level that the server offers. Also the answer to GET /api/v1/levels/LEVEL_ID, with no token. That route, the map
 * and the practice list take ?language=TAG, and then translate titles, tips and chapters' names. */
struct match3_v1_level_summary {
    const char* id;
    const char* title;
    const match3_v1_goal* goal;
    const match3_v1_allowance* allowance;
    /* Those that the goal's targets name: here, Target.block is a place in this list. */
    const match3_v1_profile* const* profiles;
    uint32_t profiles_count;
    /* A sentence for the player, before the level starts. */
    const char* tip;
    const char* theme;
    /* Changes whenever the level's rules or looks do. */
    const char* revision;
    /* Only its kinds of floor and cover, where the goal's targets name any. */
    const match3_v1_terrain* terrain;
    /* Those from CAPABILITY_RULES_2 on that a client must have to be given the level. */
    const uint32_t* needs; /* Capability */
    uint32_t needs_count;
};

/* GET /api/v1/levels, with no token: all that can be played in MODE_SOLO. */
struct match3_v1_list_levels_response {
    const match3_v1_level_summary* const* levels;
    uint32_t levels_count;
    /* Only under `match3 level play`: "FILE:LINE: CAUSE", while the level's file has a mistake. */
    const char* problem;
};

/* A campaign level, and how far one player is with it. */
struct match3_v1_campaign_level {
    const match3_v1_level_summary* level;
    bool unlocked;
    bool won;
    /* Of the games won. */
    uint32_t best_score;
    /* The most that one game earned. */
    uint32_t stars;
    /* Its place in the campaign, from 1. */
    uint32_t number;
};

/* A run of the campaign's levels, and how far one player is with it. */
struct match3_v1_chapter {
    /* From 1. */
    uint32_t number;
    const char* name;
    /* The number of its first level, and how many it has. */
    uint32_t first;
    uint32_t count;
    /* The stars that a player needs for its first level. */
    uint32_t gate;
    /* The gate does not hold this player back. */
    bool open;
    /* Those that the player has earned in it. */
    uint32_t stars;
    /* It has the chapter's scenery and music. */
    const char* theme;
};

/* GET /api/v1/map[?first=NUMBER | ?around=LEVEL_ID][&limit=N]: 40 of the campaign's levels unless N, at most 200,
 * says otherwise. They are around the player's current level if nothing else is asked for. */
struct match3_v1_get_map_response {
    /* How many levels the campaign has. */
    uint32_t total;
    /* All that the player has earned, also on levels that have since been retired. */
    uint32_t stars;
    /* The number of the level to play next. It may be behind a gate. */
    uint32_t current;
    const match3_v1_campaign_level* const* levels;
    uint32_t levels_count;
    /* Those that these levels are in. */
    const match3_v1_chapter* const* chapters;
    uint32_t chapters_count;
};

/* GET /api/v1/practice[?first=NUMBER][&limit=N], with no token: a page of the practice list, as for the map. */
struct match3_v1_list_practice_response {
    /* How many levels the list has. */
    uint32_t total;
    const match3_v1_level_summary* const* levels;
    uint32_t levels_count;
};

/* GET /api/v1/campaign: the levels in the order of play. */
struct match3_v1_get_campaign_response {
    const match3_v1_campaign_level* const* levels;
    uint32_t levels_count;
};

/* One seat of a race or a duel. */
struct match3_v1_seat_summary {
    const match3_v1_person* person;
    /* Absent while the game is unfinished. */
    const match3_v1_seat_result* result;
    /* Before the game. Absent if it is unrated, and in a game from the queue until it has started. */
    const match3_v1_rating* rating;
    int32_t rating_change;
};

/* One of a player's games. Also the answer to GET /api/v1/games/GAME_ID, which anybody may ask of a finished public
 * one. */
struct match3_v1_game_summary {
    const char* game_id;
    uint32_t mode; /* Mode */
    const char* level;
    int64_t created; /* ms since 1970 */
    /* Unspecified while the game is unfinished. A finished one has its replay at GET /api/v1/games/GAME_ID/replay. */
    uint32_t reason; /* EndReason */
    /* The asker's own. */
    const match3_v1_seat_result* result;
    /* Only in a race or a duel: every seat, in seat order. */
    const match3_v1_seat_summary* const* seats;
    uint32_t seats_count;
    bool rated;
    /* The ids of the leaderboards that the asker's result counted for, whether or not it beat their entry. */
    const char* const* leaderboards;
    uint32_t leaderboards_count;
    /* By staff. It then counts for no leaderboard and no rating. */
    bool voided;
    /* It is the asker's one ranked try at its day's level. */
    bool ranked_try;
    /* The id of the challenge that it is a try at. */
    const char* challenge;
    /* The operator's backend made it, so the player may be unable to start its like. */
    bool by_backend;
    /* The id of the tournament or the league that it is a try at. */
    const char* competition;
};

/* POST /api/v1/games/GAME_ID/resign: as Resign on the play socket, for a game that need not be joined. It answers
 * {}, also if play is over for the player already, or ERROR_CODE_STALE. A game that has not started is called off.
 * POST /api/v1/games/GAME_ID/withdraw, with no body: calls off a game that has not started, for all of its players,
 * and answers {}, also if it is void already. Once it has started, the answer is ERROR_CODE_STALE, and the game goes
 * on. */
struct match3_v1_resign_request {
    /* As in Resign. */
    uint32_t continue_number;
};

/* POST /api/v1/games/GAME_ID/continue-requests: the player wants the continue that is on offer. The operator's
 * backend hears of it once, by its feed, and may then grant it. It answers {}, also if the continue has been
 * granted, or ERROR_CODE_NO_CONTINUE_OFFER. */
struct match3_v1_request_continue_request {
    /* As the offer says. */
    uint32_t number;
};

/* GET /api/v1/games[?before=GAME_ID]: a page of the player's games, newest first. An empty page is the last. */
struct match3_v1_list_games_response {
    const match3_v1_game_summary* const* games;
    uint32_t games_count;
};

/* GET /api/v1/keys, with no token. */
struct match3_v1_list_keys_response {
    /* The Ed25519 keys that sign this server's replays, in hexadecimal, newest first. None of them is revoked. */
    const char* const* public_keys;
    uint32_t public_keys_count;
    /* Somebody else may have these. Trust a replay that one has signed only if the server holds the same bytes. */
    const char* const* revoked_keys;
    uint32_t revoked_keys_count;
    /* Of both kinds, newest first. Only the admin API gives them. */
    const match3_v1_key_details* const* details;
    uint32_t details_count;
};

/* A key that signs replays, or once did. */
struct match3_v1_key_details {
    const char* public_key;
    int64_t created; /* ms since 1970 */
    /* Absent unless it is revoked. */
    int64_t revoked; /* ms since 1970 */
    /* Whether its secret is in the database unwrapped, and so in each backup that is made now. */
    bool in_backups;
};

/* GET /api/v1/held-replays/GAME_ID?sha256=HEX, with no token. */
struct match3_v1_held_replay {
    /* Whether the server has a replay of this game, and the file's SHA-256 is this. */
    bool held;
};

/* A player's rating in one mode. */
struct match3_v1_mode_rating {
    uint32_t mode; /* Mode */
    const match3_v1_rating* rating;
    /* The rated games that it rests on. */
    uint32_t games;
};

/* GET /api/v1/me. DELETE of the same deletes the account for good, and answers {}. POST /api/v1/me/sign-out, with no
 * body, ends the token that it is sent with, and answers {}. Both close the play socket with
 * CLOSE_CODE_UNAUTHENTICATED. */
struct match3_v1_me {
    const match3_v1_person* person;
    int64_t created; /* ms since 1970 */
    /* False if the account has a studio id or an identity. */
    bool guest;
    /* Whether its results count for ratings and leaderboards. */
    bool ranked;
    /* For MODE_RACE and MODE_DUEL, also before the first game. */
    const match3_v1_mode_rating* const* ratings;
    uint32_t ratings_count;
    /* For a new guest: how many more games it has to play to their end before others see its leaderboard entries. */
    uint32_t games_until_listed;
};

/* PUT /api/v1/me/name: gives Me, or ERROR_CODE_BAD_NAME. */
struct match3_v1_set_name_request {
    /* Up to 32 code points in any script. Spaces around it are dropped. Empty: no name. */
    const char* name;
};

/* POST /api/v1/me/transfer-code, with no body. A new code ends the one before. */
struct match3_v1_create_transfer_code_response {
    /* Such as "7KQ2-M9XD-4HBT". Whoever has it can take the account. */
    const char* code;
    uint32_t expires_in_seconds;
};

/* POST /api/v1/transfers, with no token: gives CreateGuestResponse, or ERROR_CODE_BAD_CODE. The account's other
 * tokens end, and its play socket gets ERROR_CODE_UNAUTHENTICATED and then CLOSE_CODE_REPLACED. */
struct match3_v1_redeem_transfer_code_request {
    /* Letter case, spaces and "-" do not matter. */
    const char* code;
    /* As in CreateGuestRequest, but required. The same code and key give the same token again. */
    const char* request_key;
};

/* Who a player is at an OpenID Connect provider. DELETE /api/v1/me/identities/IDENTITY_ID unlinks it and answers {},
 * also if it is gone already. The last one gives ERROR_CODE_NOT_ALLOWED. */
struct match3_v1_identity {
    const char* identity_id;
    /* Its name in the server's settings, when the identity was linked. */
    const char* provider;
    const char* issuer;
    const char* subject;
    int64_t linked; /* ms since 1970 */
};

/* One of a player's tokens. DELETE /api/v1/me/devices/DEVICE_ID ends it as a transfer does, and answers {}, also if
 * it is gone already. */
struct match3_v1_device {
    const char* device_id;
    /* From the User-Agent that asked for the token, as in "Safari, iPhone". Empty if that is not known. */
    const char* kind;
    /* It is the one that asks. */
    bool current;
    int64_t signed_in; /* ms since 1970 */
    /* When it last connected for play, to the day. */
    int64_t last_used; /* ms since 1970 */
};

/* GET /api/v1/me/sign-ins: all the ways into the account. */
struct match3_v1_sign_ins {
    const match3_v1_identity* const* identities;
    uint32_t identities_count;
    /* Absent if there is no recovery code. */
    int64_t recovery_code_made; /* ms since 1970 */
    /* The one last used first. */
    const match3_v1_device* const* devices;
    uint32_t devices_count;
    /* The token is a backend's, and cannot link or unlink an identity, or get a code. */
    bool backend_only;
};

/* A campaign level that a player has won. */
struct match3_v1_level_won {
    const char* level;
    uint32_t best_score;
    uint32_t stars;
    /* Absent if it was won under release 0.1. */
    int64_t first_won; /* ms since 1970 */
};

struct match3_v1_export_response_items_entry {
    const char* key;
    int32_t value;
};

/* GET /api/v1/me/export[?before=GAME_ID]: what the server holds about the player, as a file to save. */
struct match3_v1_export_response {
    const match3_v1_me* me;
    const char* studio_id;
    bool banned;
    const match3_v1_ban* ban;
    /* These two are the player's own. Those of others about them are left out. */
    const match3_v1_blocked_player* const* blocks;
    uint32_t blocks_count;
    const match3_v1_report* const* reports;
    uint32_t reports_count;
    const match3_v1_social_data* social;
    /* Those that staff took from the player. */
    const char* const* cleared_names;
    uint32_t cleared_names_count;
    const match3_v1_level_won* const* progress;
    uint32_t progress_count;
    /* Those that the player has joined. */
    const match3_v1_player_arm* const* experiments;
    uint32_t experiments_count;
    /* What the statistics keep of the player: their games on each level of the campaign, and on each day, as
     * "2027-01-31". */
    const match3_v1_games_counted* const* games_by_level;
    uint32_t games_by_level_count;
    const match3_v1_games_counted* const* games_by_day;
    uint32_t games_by_day_count;
    /* Each that the player has an entry on. */
    const match3_v1_leaderboard* const* leaderboards;
    uint32_t leaderboards_count;
    /* Each tournament, league and season that the player has taken part in. */
    const match3_v1_competition_result* const* competitions;
    uint32_t competitions_count;
    /* Up to 1,000, newest first. */
    const match3_v1_game_summary* const* games;
    uint32_t games_count;
    /* If there are older games: the `before` that gives them, and nothing else. */
    const char* next;
    /* How many of the games that the queue lately found the player did not get ready for. */
    uint32_t no_shows;
    const match3_v1_sign_ins* sign_ins;
    const match3_v1_export_response_items_entry* const* items;
    uint32_t items_count;
    /* Up to 1,000, newest first. Unless the last is number 1, GET /api/v1/wallet/ledger has the older ones. */
    const match3_v1_ledger_entry* const* ledger;
    uint32_t ledger_count;
};

struct match3_v1_player_arm_spent_entry {
    const char* key;
    uint32_t value;
};

/* Which arm of an experiment a player is in. */
struct match3_v1_player_arm {
    const char* experiment;
    const char* arm;
    bool running;
    /* From when the player counts in its report. Absent until they do, and then all that follows is 0. */
    int64_t joined; /* ms since 1970 */
    /* What the report knows of them. */
    uint32_t games;
    uint32_t tries;
    uint32_t wins;
    bool came_back;
    const match3_v1_player_arm_spent_entry* const* spent;
    uint32_t spent_count;
};

/* How many games a player started on one level, or on one day. */
struct match3_v1_games_counted {
    const char* on;
    uint32_t games;
};

/* A mode's numbers on this server. 0 or absent: it has no such thing. */
struct match3_v1_mode_summary {
    uint32_t mode; /* Mode */
    uint32_t seconds;
    uint32_t moves;
    const match3_v1_turns* turns;
    /* In a private room. */
    uint32_t most_seats;
    uint32_t grace_seconds;
};

/* The day's level, and one player's ranked try at it. */
struct match3_v1_daily {
    /* By the server's clock, in UTC: "2027-01-31". */
    const char* day;
    /* Until the next day. */
    uint32_t seconds_left;
    /* The id of the day's leaderboard. */
    const char* leaderboard;
    /* Absent until it has been started. While its reason is unspecified, StartGame gives it again. */
    const match3_v1_game_summary* ranked_try;
};

/* GET /api/v1/modes. */
struct match3_v1_get_modes_response {
    /* MODE_TIMED, MODE_DAILY, MODE_RACE and MODE_DUEL. */
    const match3_v1_mode_summary* const* modes;
    uint32_t modes_count;
    const match3_v1_daily* daily;
    /* These two are as in Me. */
    bool ranked;
    uint32_t games_until_listed;
};

/* One player's place on a leaderboard. */
struct match3_v1_leaderboard_entry {
    /* One more than the number of higher scores, so equals share it. 0 in `mine` while staff keep it off the list. */
    uint32_t rank;
    const match3_v1_person* person;
    uint32_t score;
    int64_t achieved; /* ms since 1970 */
    /* The score is a rating that rests on few games, or on old ones. */
    bool provisional;
    /* Only in the admin API: the game that last changed the score, the player's studio id, and whether they are
     * flagged. */
    const char* game_id;
    const char* studio_id;
    bool flagged;
    /* Only in `mine`: nobody else sees it, and `rank` is the place that it would have. So are a new guest's entries
     * until Me.games_until_listed is 0, and for good a daily try that was begun before then. */
    bool unlisted;
};

/* A leaderboard, without its entries. */
struct match3_v1_leaderboard {
    const char* id;
    uint32_t kind; /* LeaderboardKind */
    /* Of the level, or as the backend gave it. Otherwise empty. */
    const char* title;
    uint32_t tally; /* Tally */
    /* Games created from the one time until the other count. Absent: no bound. */
    int64_t starts; /* ms since 1970 */
    int64_t ends; /* ms since 1970 */
    /* How many entries it has. */
    uint32_t players;
    /* The asker's entry, if there is one. */
    const match3_v1_leaderboard_entry* mine;
    /* A game that ends at this time or later does not count. Absent if `ends` is. */
    int64_t closes; /* ms since 1970 */
    /* It has closed, and the feed has said so. Only staff's decisions and deleted accounts can still change it. */
    bool final;
};

/* GET /api/v1/leaderboards: today's, this week's, all-time, the ratings, the named ones that the asker was lately
 * on, and the campaign's levels, in that order. */
struct match3_v1_list_leaderboards_response {
    const match3_v1_leaderboard* const* leaderboards;
    uint32_t leaderboards_count;
};

/* GET /api/v1/leaderboards/ID[?limit=N][&around=me | &after=CURSOR | &before=CURSOR]: 25 entries unless N, at most
 * 100, says otherwise. It is the top if nothing else is asked for, or if the asker has no entry to be around. */
struct match3_v1_get_leaderboard_response {
    const match3_v1_leaderboard* leaderboard;
    /* Best first. Of equals, the earlier comes first. */
    const match3_v1_leaderboard_entry* const* entries;
    uint32_t entries_count;
    /* Cursors for `after` and for `before`. Empty at that end of the leaderboard. */
    const char* next;
    const char* previous;
};

/* A race or a duel in play that anybody may watch. */
struct match3_v1_watchable_game {
    const char* game_id;
    uint32_t mode; /* Mode */
    /* In seat order. */
    const match3_v1_watchable_seat* const* seats;
    uint32_t seats_count;
    uint32_t watchers;
};

/* One seat of a WatchableGame. */
struct match3_v1_watchable_seat {
    const match3_v1_person* person;
    /* Absent if the game is unrated. */
    const match3_v1_rating* rating;
    uint32_t score;
};

/* GET /api/v1/live-games: up to 50, the highest rated first. */
struct match3_v1_list_watchable_games_response {
    const match3_v1_watchable_game* const* games;
    uint32_t games_count;
};

struct match3_v1_competition_result_prize_entry {
    const char* key;
    int32_t value;
};

/* One player's part in one competition. */
struct match3_v1_competition_result {
    /* As "tournament.weekend-cup.3": the kind, the table's name in game.toml, and which of its runs this is. */
    const char* competition;
    uint32_t kind; /* CompetitionKind */
    /* In the game's own language. Its translations have the key "KIND.NAME.name". */
    const char* name;
    uint32_t number;
    int64_t ends; /* ms since 1970 */
    /* In a season, the rating at its end. */
    uint32_t score;
    /* Those that count. */
    uint32_t games;
    /* In the player's group, from 1. 0: none, or none yet. */
    uint32_t place;
    const match3_v1_competition_result_prize_entry* const* prize;
    uint32_t prize_count;
    uint32_t prize_state; /* PrizeState */
    /* Only in a league, from 1 for the lowest. The next is 0 until the payout. */
    uint32_t tier;
    uint32_t next_tier;
    /* In the game's own language. Its translations have the key "league.NAME.tier.NUMBER". */
    const char* next_tier_name;
    /* Staff called it off, and `prize` is the entry's cost, which has been given back. */
    bool cancelled;
    /* A void or a decision of staff has changed it since the payout. */
    bool corrected;
};

struct match3_v1_prize_bracket_gives_entry {
    const char* key;
    int32_t value;
};

/* A player wins the first of a list that they qualify for. */
struct match3_v1_prize_bracket {
    /* One of these two is set: the lowest place that wins it, or in a season the lowest rating. */
    uint32_t top;
    uint32_t rating;
    const match3_v1_prize_bracket_gives_entry* const* gives;
    uint32_t gives_count;
};

/* One step of a league. */
struct match3_v1_league_tier {
    const char* name;
    const match3_v1_prize_bracket* const* prizes;
    uint32_t prizes_count;
};

/* A level that tries are played on. */
struct match3_v1_try_level {
    const char* id;
    /* Of the level as it was when the competition opened, which is what all its tries get. */
    match3_bytes hash;
};

struct match3_v1_competition_terms_cost_entry {
    const char* key;
    int32_t value;
};

/* All that decides a competition. It keeps those that it opened with, and is stored with this message. */
struct match3_v1_competition_terms {
    uint32_t kind; /* CompetitionKind */
    const char* name;
    const char* description;
    uint32_t tally; /* CompetitionTally */
    /* That of its tries, for StartGame; or of the rating that a season is for. */
    uint32_t mode; /* Mode */
    /* Tries go through them in turn. */
    const match3_v1_try_level* const* levels;
    uint32_t levels_count;
    /* In place of levels: the modes in which a player's ordinary games count. */
    const uint32_t* counts; /* Mode */
    uint32_t counts_count;
    /* For joining. */
    const match3_v1_competition_terms_cost_entry* const* cost;
    uint32_t cost_count;
    /* 0: no limit but the server's own of 2,000. */
    uint32_t tries;
    /* Games with boosters from stock or with continues count. */
    bool bought_help;
    /* How long after the end a game in play may still finish and count. */
    uint32_t grace_seconds;
    uint32_t group_size;
    uint32_t skill; /* SkillMeasure */
    /* Each begins a band of skill. Only players of one band share a group. */
    const uint32_t* skill_bands;
    uint32_t skill_bands_count;
    uint32_t ties; /* TieRule */
    /* A league has its own in each tier. */
    const match3_v1_prize_bracket* const* prizes;
    uint32_t prizes_count;
    /* From the lowest. */
    const match3_v1_league_tier* const* tiers;
    uint32_t tiers_count;
    /* How many of a full group go up, and down. */
    uint32_t promote;
    uint32_t relegate;
    /* How much of its distance from 1500 a rating keeps at a season's end. */
    uint32_t keep_percent;
    /* With fewer, a player gets no place. */
    uint32_t least_games;
};

/* One run of a tournament, a league or a season. Also the answer to these two, which take a StopCompetitionRequest:
 * POST /admin/v1/competitions/ID/end, which ends it now, with its payout POST /admin/v1/competitions/ID/cancel,
 * which gives the costs back, and pays no prize and resets no rating */
struct match3_v1_competition {
    const char* id;
    /* Which run of its series it is, from 1. */
    uint32_t number;
    uint32_t stage; /* CompetitionStage */
    const match3_v1_competition_terms* terms;
    int64_t starts; /* ms since 1970 */
    int64_t ends; /* ms since 1970 */
    /* By the server's clock: until it ends, or until it starts if it is upcoming. */
    uint32_t seconds_left;
    /* The asker's own, once they have joined. Until the payout, its place and prize are those that the standings
     * would give now. A season needs no joining, and has the rating and the games so far. */
    const match3_v1_competition_result* mine;
    /* These two are set once they have joined. A try in play has been used. */
    uint32_t tries_left;
    /* The try in play, if the competition has levels of its own. */
    const char* unfinished_game_id;
    /* The tier of a league that they are in, or would join. 0 while that waits for the result of their last one. */
    uint32_t tier;
    /* These two are only in the admin API. */
    uint32_t entries;
    uint32_t held_prizes;
};

/* GET /api/v1/competitions. */
struct match3_v1_list_competitions_response {
    /* Those that are open, each series' next if it has none open, and those that the player awaits a result of. */
    const match3_v1_competition* const* competitions;
    uint32_t competitions_count;
    /* The player's latest 20, newest first. */
    const match3_v1_competition_result* const* results;
    uint32_t results_count;
};

struct match3_v1_competition_standing_prize_entry {
    const char* key;
    int32_t value;
};

/* One player in a group. */
struct match3_v1_competition_standing {
    const match3_v1_person* person;
    /* 0: none, for want of a score. */
    uint32_t place;
    uint32_t score;
    uint32_t games;
    /* What the place wins. */
    const match3_v1_competition_standing_prize_entry* const* prize;
    uint32_t prize_count;
    /* In a league: 1 for a promotion, and -1 for a relegation. */
    int32_t move;
    /* The rest is only in the admin API, which also lists those who are banned, hidden or deleted. */
    const char* studio_id;
    bool flagged;
    bool unlisted;
    uint32_t prize_state; /* PrizeState */
};

/* GET /api/v1/competitions/ID[?after=CURSOR]: it has the player's group, or 50 of a past season's standings. Those
 * of a season under way are the leaderboard of its rating. POST /api/v1/competitions/ID/join, with no body, gives
 * the same. It takes the cost once, however often it is sent. A refusal is ERROR_CODE_STALE once it has ended,
 * ERROR_CODE_NOT_ENOUGH_ITEMS or ERROR_CODE_NOT_ALLOWED. GET /admin/v1/competitions/ID[?after=CURSOR |
 * ?around=PLAYER_ID]: one group after another, or that player's. */
struct match3_v1_get_competition_response {
    const match3_v1_competition* competition;
    /* Best first. */
    const match3_v1_competition_standing* const* standings;
    uint32_t standings_count;
    /* Of the group: its band of skill or its tier, and its number within that. Both count from 1. */
    uint32_t band;
    uint32_t group;
    /* If there is more: the `after` that gives it. */
    const char* next;
};

struct match3_v1_list_friends_response_gift_entry {
    const char* key;
    int32_t value;
};

/* GET /api/v1/friends. PUT /api/v1/friends/PLAYER_ID, with no body, accepts that player's request and gives Friend.
 * DELETE of the same declines it, takes the player's own back, or ends the friendship, and answers {}. POST
 * /api/v1/friends/PLAYER_ID/gifts, with no body, sends today's gift and answers {}, also if it has been sent. If the
 * friend has had all that they may today, the answer is ERROR_CODE_FULL. */
struct match3_v1_list_friends_response {
    /* With the requests that wait, newest first. */
    const match3_v1_friend* const* friends;
    uint32_t friends_count;
    /* How many friends a player may have. */
    uint32_t most;
    /* What a gift holds. Empty: the game has none. */
    const match3_v1_list_friends_response_gift_entry* const* gift;
    uint32_t gift_count;
    /* How many a player may receive in a day, by UTC, and how many this one has today. */
    uint32_t gifts_per_day;
    uint32_t gifts_received;
};

/* POST /api/v1/me/friend-code: gives FriendCode. */
struct match3_v1_friend_code_request {
    /* To end a code, name it here. If it is still the player's, they get a new one. */
    const char* replace;
};

/* The code by which others ask to be a player's friend. */
struct match3_v1_friend_code {
    /* Such as "7KQ2-M9XD-4HBT". */
    const char* code;
};

/* POST /api/v1/friend-requests: gives Friend, or ERROR_CODE_BAD_CODE. If the code's owner has asked too, they are
 * friends at once. */
struct match3_v1_ask_friend_request {
    /* Letter case, spaces and "-" do not matter. */
    const char* code;
};

/* POST /api/v1/friends/PLAYER_ID/invitations: tells the friend of a room that the player has made, and answers {}. */
struct match3_v1_invite_friend_request {
    /* As in Room. */
    const char* code;
    uint32_t mode; /* Mode */
};

/* POST /api/v1/challenges: gives Challenge. The same game gives the same one. */
struct match3_v1_create_challenge_request {
    /* A timed game of the player's, which has ended. */
    const char* game_id;
    /* A friend to tell through their inbox. Anybody who has the challenge's id may play it, with or without this. */
    const char* friend_id;
};

/* POST /api/v1/recorded-challenges: gives a Challenge for this player alone, or ERROR_CODE_NOT_FOUND if nobody has a
 * game that suits. */
struct match3_v1_find_recording_request {
    /* MODE_RACE or MODE_DUEL: the rating to go by. */
    uint32_t mode; /* Mode */
};

/* GET /api/v1/challenges. */
struct match3_v1_list_challenges_response {
    /* The latest 50 that the player has sent or played, newest first. */
    const match3_v1_challenge* const* challenges;
    uint32_t challenges_count;
};

/* A rectangle of cells, as offsets from a block, edges included. A row is left -11, right 11. */
struct match3_v1_area {
    int32_t left;
    int32_t top;
    int32_t right;
    int32_t bottom;
};

/* A kind of block. Cells refer to a profile by its place in the level's list, counted from 1. */
struct match3_v1_profile {
    /* Its name in level files, such as "R" or "#". Themes choose the picture by it. */
    const char* token;
    /* A block matches exactly when it has a color. */
    uint32_t color; /* Color */
    bool swaps;
    bool falls;
    /* Scored when it is cleared, times the number of the wave. */
    uint32_t points;
    /* An ordinary piece: the one that refills draw for its color, and that a shuffle moves. */
    bool plain;
    /* Nothing removes it. */
    bool indestructible;
    /* The most hits that it takes to clear; a cell's counter holds how many are left. 0: one hit, and no counter. */
    uint32_t layers;
    uint32_t behavior; /* Behavior */
    /* What it hits when it fires. */
    const match3_v1_area* const* areas;
    uint32_t areas_count;
    /* The last four take effect when it is cleared. This one multiplies the wave's points; 0: it does not. */
    uint32_t multiplier;
    uint32_t extra_moves;
    uint32_t extra_seconds;
    /* Points taken from each opponent. */
    uint32_t attack;
    /* A special that fires when it is tapped, or swapped with any block. */
    bool taps;
    /* Its footprint, where 0 means 1. It stands in each of those cells, with the same counter and cover. In reading
     * order, each cell with this profile that no earlier block has taken is the top left of another. */
    uint32_t width;
    uint32_t height;
    uint32_t hit_by; /* HitBy */
    /* Of the matches beside it, only those of this color hit it. */
    uint32_t only_color; /* Color */
    /* A generator gives emit_count of this piece whenever it is hit. It is contents, as in play.proto. */
    uint32_t emits;
    uint32_t emit_count;
    /* Those pieces go straight to the goal, and not onto the board. */
    bool delivers;
    /* A generator that loses no layer. */
    bool endless;
};

/* A kind of floor other than jelly. */
struct match3_v1_floor_kind {
    /* Its name in level files, such as "CARPET". Themes choose the picture by it. */
    const char* token;
    uint32_t spread; /* Spread */
};

/* A kind of cover other than the lock. Every cover holds its block. */
struct match3_v1_cover_kind {
    /* Its name in level files, such as "ICE". Themes choose the picture by it. */
    const char* token;
    /* Its block does not match, and a match beside it takes a layer off. */
    bool hides;
};

/* A cell where new pieces enter. */
struct match3_v1_spawner {
    /* Its index: y * width + x. */
    uint32_t cell;
    /* Triples of a piece's contents, its weight, and its limit or 0. With none that can be drawn, the spawner brings
     * what the level does. */
    const uint32_t* spawns;
    uint32_t spawns_count;
};

/* What a board has beside its cells' contents. None of it changes during a game. Cells are given by their indexes. */
struct match3_v1_terrain {
    uint32_t direction; /* Direction */
    /* An ingredient stops at the first exit on its way. */
    bool catching_exits;
    /* Pairs: a cell, and the one right of it or below it. Nothing is swapped or falls between the two. */
    const uint32_t* walls;
    uint32_t walls_count;
    /* Pairs, from and to: what falls out of the first cell goes on in the second. */
    const uint32_t* portals;
    uint32_t portals_count;
    const match3_v1_spawner* const* spawners;
    uint32_t spawners_count;
    /* The x or y of each lane into which nothing enters from the board's edge. */
    const uint32_t* dry_lanes;
    uint32_t dry_lanes_count;
    /* Pairs: the top left and bottom right cell of a hidden object. It has been found once none of its cells has a
     * floor that does not spread. */
    const uint32_t* treasures;
    uint32_t treasures_count;
    /* A cell's floor and cover refer to these by their places, counted from 1. */
    const match3_v1_floor_kind* const* floors;
    uint32_t floors_count;
    const match3_v1_cover_kind* const* covers;
    uint32_t covers_count;
};

/* A number of things to clear. */
struct match3_v1_target {
    /* 0 with `all`. */
    uint32_t count;
    uint32_t kind;
    /* Blocks of this color, specials included. */
    uint32_t color; /* Color */
    /* Blocks of one profile, by its place in the list, counted from 1. */
    uint32_t block;
    /* Blocks with this behavior, such as ingredients. */
    uint32_t behavior; /* Behavior */
    /* Layers of jelly. Always true. */
    bool jelly;
    /* Cells that lose their last layer of floor, or get one that spreads with matches. Bit k stands for kind k,
     * where kind 0 is jelly. */
    uint32_t floors;
    /* Cells that lose their last layer of cover. Bit k stands for kind k, where kind 0 is the lock. */
    uint32_t covers;
    /* Treasures found. Always true. */
    bool treasures;
    /* It stands at what the board has left to do, and so rises when a growth or a floor spreads. */
    bool all;
};
enum {
    MATCH3_V1_TARGET_IS_COLOR = 2,
    MATCH3_V1_TARGET_IS_BLOCK = 3,
    MATCH3_V1_TARGET_IS_BEHAVIOR = 4,
    MATCH3_V1_TARGET_IS_JELLY = 5,
    MATCH3_V1_TARGET_IS_FLOORS = 6,
    MATCH3_V1_TARGET_IS_COVERS = 7,
    MATCH3_V1_TARGET_IS_TREASURES = 8
};

/* What a level asks for. */
struct match3_v1_goal {
    /* 0: no score is asked for. */
    uint32_t score;
    /* With any of these, the game is won as soon as they and the score are all met. */
    const match3_v1_target* const* targets;
    uint32_t targets_count;
    /* Three scores, in rising order. A win earns a star for each that it reaches, and at least one. With none given,
     * it earns all three. */
    const uint32_t* stars;
    uint32_t stars_count;
    /* Points for each move left when the targets are met. */
    uint32_t move_bonus;
};

/* How many of each booster. A field's number is its Booster. */
struct match3_v1_boosters {
    uint32_t hammer;
    uint32_t free_swap;
    uint32_t shuffle;
    uint32_t extra_moves;
    uint32_t starting_specials;
    uint32_t row;
    uint32_t column;
};

/* What a level allows. With neither limit, a game is endless. */
struct match3_v1_allowance {
    /* 0: no limit. */
    uint32_t moves;
    /* 0: no clock. */
    uint32_t seconds;
    /* What the level gives each seat. A game may grant more. */
    const match3_v1_boosters* boosters;
};

/* A duel's numbers. */
struct match3_v1_turns {
    /* In each turn. A match of four or more earns one more, once a turn. */
    uint32_t moves;
    /* Each has a turn for each seat. */
    uint32_t rounds;
    /* For each turn. */
    uint32_t seconds;
    /* A seat that makes no move in this many of its turns in a row forfeits. */
    uint32_t misses;
};

/* Who plays, as others see it. */
struct match3_v1_person {
    const char* player_id;
    /* Empty if the player has chosen none, or has deleted the account. Show it as text, never as markup. */
    const char* name;
    /* A program on the server. */
    bool bot;
};

/* A Glicko-2 rating, in whole points. */
struct match3_v1_rating {
    int32_t rating;
    /* It rests on few games, or on old ones. */
    bool provisional;
};

/* One seat's part of an ending. */
struct match3_v1_seat_result {
    uint32_t verdict; /* Verdict */
    uint32_t score;
    /* Swaps that were accepted, free ones aside. */
    uint32_t moves;
    /* 1 to 3 for a win in a game with one seat, else 0. */
    uint32_t stars;
    /* From 1 in a game with several seats, where equals share a place; else 0. */
    uint32_t place;
};

/* How a game ended. */
struct match3_v1_ending {
    uint32_t reason; /* EndReason */
    /* In seat order. */
    const match3_v1_seat_result* const* seats;
    uint32_t seats_count;
};

/* What a banned player is told. The reason in staff's log is never part of it. */
struct match3_v1_ban {
    uint32_t cause; /* BanCause */
    /* Staff's words to the player: up to 1,000 bytes of text with no control characters. */
    const char* message;
    /* Absent: it lasts until it is lifted. */
    int64_t ends; /* ms since 1970 */
};

/* A failure. Programs read the code; the message is English, for developers. */
struct match3_v1_error {
    uint32_t code; /* ErrorCode */
    const char* message;
    /* With ERROR_CODE_RATE_LIMITED, where it is known: how long to wait before asking again. */
    bool has_retry_after_seconds;
    uint32_t retry_after_seconds;
    /* With ERROR_CODE_BUSY: the game that is in the way. */
    bool has_game_id;
    const char* game_id;
    /* With ERROR_CODE_BANNED and ERROR_CODE_BUSY: the player whom it is about. */
    bool has_player_id;
    const char* player_id;
    /* With ERROR_CODE_UNAUTHENTICATED: the token ended because a transfer code took its account to another device. */
    bool has_account_moved;
    bool account_moved;
    /* With ERROR_CODE_BAD_NAME: what is wrong with the name. */
    bool has_name_problem;
    uint32_t name_problem; /* NameProblem */
    /* With ERROR_CODE_LEVEL_LOCKED at a chapter's gate: how many stars it asks for in all. */
    bool has_stars_needed;
    uint32_t stars_needed;
    /* With ERROR_CODE_BANNED. Absent if staff gave neither a cause, a message nor an end. */
    const match3_v1_ban* ban;
    /* With ERROR_CODE_NOT_ALLOWED, for a room or a rematch: one of its players has blocked another. */
    bool has_kept_apart;
    bool kept_apart;
    /* With ERROR_CODE_NOT_ENOUGH_ITEMS: one that is short. If it refills, `retry_after_seconds` says when there is
     * enough. */
    bool has_item;
    const char* item;
};

/* One message. A client skips those of a kind that it does not know. */
struct match3_v1_inbox_message {
    /* Opaque. */
    const char* id;
    int64_t time; /* ms since 1970 */
    int64_t expires; /* ms since 1970 */
    bool read;
    /* The other player, as they are named now. Absent in a message from the game itself. */
    const match3_v1_person* from;
    uint32_t kind;
    const match3_v1_items_granted* grant;
    const match3_v1_competition_result* competition_result;
    const match3_v1_friend_request* friend_request;
    const match3_v1_friend_accepted* friend_accepted;
    const match3_v1_gift* gift;
    const match3_v1_room_invitation* room_invitation;
    const match3_v1_challenge_received* challenge_received;
    const match3_v1_challenge_result* challenge_result;
};
enum {
    MATCH3_V1_INBOX_MESSAGE_IS_GRANT = 40,
    MATCH3_V1_INBOX_MESSAGE_IS_COMPETITION_RESULT = 50,
    MATCH3_V1_INBOX_MESSAGE_IS_FRIEND_REQUEST = 60,
    MATCH3_V1_INBOX_MESSAGE_IS_FRIEND_ACCEPTED = 61,
    MATCH3_V1_INBOX_MESSAGE_IS_GIFT = 62,
    MATCH3_V1_INBOX_MESSAGE_IS_ROOM_INVITATION = 63,
    MATCH3_V1_INBOX_MESSAGE_IS_CHALLENGE_RECEIVED = 64,
    MATCH3_V1_INBOX_MESSAGE_IS_CHALLENGE_RESULT = 65
};

struct match3_v1_items_granted_items_entry {
    const char* key;
    int32_t value;
};

/* The studio's backend or its staff have changed the player's wallet. */
struct match3_v1_items_granted {
    /* Below 0 for what was taken. */
    const match3_v1_items_granted_items_entry* const* items;
    uint32_t items_count;
    /* An earlier grant was taken back. */
    bool refund;
};

/* They ask to be the player's friend. The message goes once that is answered. */
struct match3_v1_friend_request {
    uint8_t unused;
};

/* They have accepted the player's request. */
struct match3_v1_friend_accepted {
    uint8_t unused;
};

struct match3_v1_gift_items_entry {
    const char* key;
    int32_t value;
};

/* A friend's daily gift. */
struct match3_v1_gift {
    const match3_v1_gift_items_entry* const* items;
    uint32_t items_count;
};

/* A friend waits in a private room. To accept, send JoinRoom. */
struct match3_v1_room_invitation {
    const char* code;
    uint32_t mode; /* Mode */
};

/* A friend has sent a challenge. The message goes once the player has played it. */
struct match3_v1_challenge_received {
    const char* challenge_id;
    uint32_t score;
};

/* Somebody has played the player's challenge. */
struct match3_v1_challenge_result {
    const char* challenge_id;
    uint32_t own_score;
    uint32_t their_score;
};

/* GET /api/v1/inbox. Also the answer to MarkReadRequest, and to DELETE /api/v1/inbox/MESSAGE. */
struct match3_v1_inbox {
    /* All that have not expired, newest first. There are 100 at most. */
    const match3_v1_inbox_message* const* messages;
    uint32_t messages_count;
    uint32_t unread;
};

/* POST /api/v1/inbox-reads. */
struct match3_v1_mark_read_request {
    /* Up to 100. Those that are gone or read already are passed over. */
    const char* const* ids;
    uint32_t ids_count;
};

struct match3_v1_amounts_items_entry {
    const char* key;
    int32_t value;
};

/* For a list of amounts. Elsewhere they are a map, as here. */
struct match3_v1_amounts {
    /* By the item's name in game.toml. */
    const match3_v1_amounts_items_entry* const* items;
    uint32_t items_count;
};

struct match3_v1_ledger_entry_items_entry {
    const char* key;
    int32_t value;
};

struct match3_v1_ledger_entry_balances_entry {
    const char* key;
    int32_t value;
};

/* One change of a wallet. */
struct match3_v1_ledger_entry {
    /* Counts the player's entries, from 1. */
    uint32_t number;
    int64_t time; /* ms since 1970 */
    uint32_t cause; /* LedgerCause */
    /* What was added, or below 0, taken. */
    const match3_v1_ledger_entry_items_entry* const* items;
    uint32_t items_count;
    /* What the player had of those items afterwards. */
    const match3_v1_ledger_entry_balances_entry* const* balances;
    uint32_t balances_count;
    /* The cause says what these three mean. */
    const char* key;
    const char* subject;
    uint32_t step;
    /* Only in the admin API: who made a grant or a refund, and why. */
    const char* by;
    const char* reason;
};

/* A request to the lobby. */
struct match3_v1_lobby_request {
    uint32_t kind;
    const match3_v1_start_game* start_game;
    const match3_v1_enter_queue* enter_queue;
    const match3_v1_create_room* create_room;
    const match3_v1_join_room* join_room;
    const match3_v1_start_room* start_room;
    const match3_v1_stop_waiting* stop_waiting;
    const match3_v1_follow* follow;
    const match3_v1_draw* draw;
    const match3_v1_rematch* rematch;
};
enum {
    MATCH3_V1_LOBBY_REQUEST_IS_START_GAME = 1,
    MATCH3_V1_LOBBY_REQUEST_IS_ENTER_QUEUE = 2,
    MATCH3_V1_LOBBY_REQUEST_IS_CREATE_ROOM = 3,
    MATCH3_V1_LOBBY_REQUEST_IS_JOIN_ROOM = 4,
    MATCH3_V1_LOBBY_REQUEST_IS_START_ROOM = 5,
    MATCH3_V1_LOBBY_REQUEST_IS_STOP_WAITING = 6,
    MATCH3_V1_LOBBY_REQUEST_IS_FOLLOW = 7,
    MATCH3_V1_LOBBY_REQUEST_IS_DRAW = 8,
    MATCH3_V1_LOBBY_REQUEST_IS_REMATCH = 9
};

/* The lobby's answer to a request, or its news. */
struct match3_v1_lobby_event {
    uint32_t kind;
    const match3_v1_game_assigned* game_assigned;
    const match3_v1_start_refused* start_refused;
    /* The request is of a kind that this server does not have. The socket stays open. */
    const match3_v1_error* unsupported;
    const match3_v1_queued* queued;
    const match3_v1_room* room;
    const match3_v1_wait_ended* wait_ended;
    const match3_v1_standings* standings;
    /* A StartRoom, Follow, Draw or Rematch did nothing. The socket stays open. */
    const match3_v1_error* refused;
    const match3_v1_invitation* invitation;
    const match3_v1_inbox_changed* inbox_changed;
};
enum {
    MATCH3_V1_LOBBY_EVENT_IS_GAME_ASSIGNED = 1,
    MATCH3_V1_LOBBY_EVENT_IS_START_REFUSED = 2,
    MATCH3_V1_LOBBY_EVENT_IS_UNSUPPORTED = 3,
    MATCH3_V1_LOBBY_EVENT_IS_QUEUED = 4,
    MATCH3_V1_LOBBY_EVENT_IS_ROOM = 5,
    MATCH3_V1_LOBBY_EVENT_IS_WAIT_ENDED = 6,
    MATCH3_V1_LOBBY_EVENT_IS_STANDINGS = 7,
    MATCH3_V1_LOBBY_EVENT_IS_REFUSED = 8,
    MATCH3_V1_LOBBY_EVENT_IS_INVITATION = 9,
    MATCH3_V1_LOBBY_EVENT_IS_INBOX_CHANGED = 60
};

/* Asks for a new game: for one seat, or an unrated race or duel against a bot. Send it again after a reconnect until
 * it is answered. In MODE_DAILY, an unfinished ranked try is given again, and any try after that is unranked. */
struct match3_v1_start_game {
    /* 16 to 64 letters, digits, "-" or "_", new for each game. The same key always gives the same game. */
    const char* request_key;
    uint32_t mode; /* Mode */
    /* A level's id, only in MODE_CAMPAIGN and MODE_SOLO. In the campaign, empty means the first level not yet won,
     * or the last one. In MODE_SOLO, it means the first of the practice list, or else of the campaign. */
    const char* level;
    /* The id of a challenge, to have the one try at it. The mode must be MODE_TIMED, and the level empty. An
     * unfinished try is given again. If the challenge is not open, or the player has had their try, the answer is
     * ERROR_CODE_STALE. */
    const char* challenge;
    /* In MODE_DAILY: the try that the player was offered. If the day has ended since, or the game would be of the
     * other kind, the answer is ERROR_CODE_STALE. Absent: whichever try is due. */
    const match3_v1_daily_try* daily;
    /* The id of a tournament or a league that the player has entered, to have a try at it. The mode must be its own,
     * and the level empty. An unfinished try is given again. Once it has ended, the answer is ERROR_CODE_STALE. */
    const char* competition;
};

/* A try at the day's level. */
struct match3_v1_daily_try {
    /* As in Daily: "2027-01-31". */
    const char* day;
    bool ranked;
};

/* Waits for an opponent of a like rating. The answer is Queued, and later GameAssigned; or StartRefused. A player
 * waits in one queue or room at a time, and only while connected: send it again after a reconnect. A player who has
 * lately failed to get ready for a game from the queue is refused with ERROR_CODE_RATE_LIMITED, for longer each
 * time. */
struct match3_v1_enter_queue {
    /* As in StartGame. */
    const char* request_key;
    /* MODE_RACE or MODE_DUEL. */
    uint32_t mode; /* Mode */
};

/* The player is in a queue. It comes again when something in it changes. */
struct match3_v1_queued {
    const char* request_key;
    uint32_t mode; /* Mode */
    /* How far from the player's rating an opponent's may be by now. */
    uint32_t window;
    /* The wait has been long. To take the offer, send StartGame with this mode. */
    bool bot_offered;
};

/* Opens a private room, with the sender as its host. The answer is Room or StartRefused. Its games are unrated. */
struct match3_v1_create_room {
    /* As in StartGame. The same key gives the same room while that lasts. */
    const char* request_key;
    /* MODE_RACE or MODE_DUEL. */
    uint32_t mode; /* Mode */
};

/* The answer is Room or StartRefused. After a reconnect, every member sends this, the host too. If the room's game
 * was called off before it started, send it with a new key to return to the room. */
struct match3_v1_join_room {
    /* As in StartGame: the GameAssigned for the room's game will carry it. */
    const char* request_key;
    /* Letter case, spaces and "-" do not matter. */
    const char* code;
};

/* From the host: makes a game of the members who are not away, each of whom gets GameAssigned. The room is closed
 * unless that game is called off. */
struct match3_v1_start_room {
    uint8_t unused;
};

/* The room that the player is in. It comes again whenever anything in it changes. */
struct match3_v1_room {
    const char* request_key;
    const char* code;
    uint32_t mode; /* Mode */
    /* The host is the first. */
    const match3_v1_person* const* members;
    uint32_t members_count;
    uint32_t most_members;
    uint32_t expires_in_ms;
    /* The ids of the members who have no connection to the room just now. */
    const char* const* away;
    uint32_t away_count;
    /* While the host is away and another member is not: how long until that one becomes the host. */
    uint32_t host_passes_in_ms;
};

/* Leaves the queue or the room. The answer is WaitEnded. A GameAssigned may still come before it. */
struct match3_v1_stop_waiting {
    uint8_t unused;
};

/* The player is in no queue or room any more, and has no game from it. */
struct match3_v1_wait_ended {
    const char* request_key;
    /* The room's code has expired. */
    bool expired;
};

/* Asks for a race's or a duel's Standings from now on, and leaves any joined game. Send it again after a reconnect,
 * and Leave to stop. Whoever joins a game gets them without it. */
struct match3_v1_follow {
    const char* game_id;
};

/* One seat of Standings. */
struct match3_v1_rival {
    const match3_v1_person* person;
    /* Before the game. Absent if it is unrated, and until every seat is ready. */
    const match3_v1_rating* rating;
    /* It has given its nonce. */
    bool ready;
    bool connected;
    /* While it is away from a game in play: how long until it forfeits. */
    uint32_t grace_left_ms;
    uint32_t score;
    uint32_t moves;
    /* Play is over on its board. */
    bool finished;
    bool forfeited;
    bool offers_draw;
    /* The last two come after the ending. */
    int32_t rating_change;
    bool wants_rematch;
    /* It called the game off before the start. */
    bool withdrew;
};

/* How a race or a duel stands. They are not numbered: the latest wins. Times count from when they were made. */
struct match3_v1_standings {
    const char* game_id;
    uint32_t mode; /* Mode */
    /* In seat order. */
    const match3_v1_rival* const* seats;
    uint32_t seats_count;
    bool rated;
    /* Until every seat is ready: what is left of the time for that. */
    uint32_t ready_left_ms;
    /* It was called off, or somebody never got ready, so the game has no result. */
    bool void_;
    /* Until the last board's time limit, or the end of the turn. */
    uint32_t time_left_ms;
    const match3_v1_ending* ending;
    uint32_t watchers;
};

/* A word about a draw in the joined game. It shows in the Standings. */
struct match3_v1_draw {
    /* True offers one or agrees; false declines, or takes the offer back. */
    bool wanted;
};

/* Asks to play the joined race or duel again, once it has ended. When all who are still at the game have asked, and
 * they are at least two, each gets GameAssigned. Leaving the game takes the request back. */
struct match3_v1_rematch {
    /* As in StartGame. */
    const char* request_key;
};

/* The game exists, and the player has a seat in it. Join it next. */
struct match3_v1_game_assigned {
    const char* request_key;
    const char* game_id;
    uint32_t mode; /* Mode */
    /* Where others wait too: the game is void unless every seat has joined and is ready within this time. */
    uint32_t ready_within_ms;
};

/* The operator's backend has made a race or a duel for the player, which has not started. It comes at once, and
 * after each Welcome, to a client with CAPABILITY_INVITATIONS. Join the game, or decline with POST
 * /api/v1/games/GAME_ID/withdraw. */
struct match3_v1_invitation {
    const char* game_id;
    uint32_t mode; /* Mode */
    /* In seat order, with the player among them. */
    const match3_v1_person* const* people;
    uint32_t people_count;
    bool rated;
    /* The game is void unless every seat is ready within this time. After a restart of the server it may be longer. */
    uint32_t ready_within_ms;
};

/* GET /api/v1/inbox has something new. It comes to a client with CAPABILITY_INBOX. None is kept for a player who is
 * away, so read the inbox after each Welcome too. */
struct match3_v1_inbox_changed {
    uint8_t unused;
};

/* No game was made. */
struct match3_v1_start_refused {
    const char* request_key;
    const match3_v1_error* error;
};

/* POST /api/v1/reports: tells staff about another player, who never learns of it. It answers {}, also for a name or
 * a game that the sender has reported before. Past the day's limit, the answer is ERROR_CODE_RATE_LIMITED. */
struct match3_v1_report_request {
    const char* player_id;
    uint32_t kind; /* ReportKind */
    /* Where the sender saw it. A report of play needs one of these two: a game in which that player had a seat, or a
     * leaderboard, which stands for the game behind their entry. */
    const char* game_id;
    const char* leaderboard;
};

/* One player's report of another. */
struct match3_v1_report {
    const char* player_id;
    uint32_t kind; /* ReportKind */
    int64_t time; /* ms since 1970 */
    const char* game_id;
    const char* leaderboard;
    /* The reported player's name at that time. */
    const char* name;
    /* These two are only in the admin API. */
    const match3_v1_person* reporter;
    /* The id of the StaffAction that closed it. Empty while it is open. */
    const char* closed_by;
};

/* A player whom the asker has blocked. */
struct match3_v1_blocked_player {
    const match3_v1_person* person;
    int64_t since; /* ms since 1970 */
    /* The queues keep them apart too, as rooms and rematches always do. Absent in the export. */
    bool has_in_queues;
    bool in_queues;
};

/* GET /api/v1/blocks. Also the answer to PUT /api/v1/blocks/PLAYER_ID, which blocks a player, and to DELETE of the
 * same. With `most` blocks already, the answer to a PUT is ERROR_CODE_FULL. */
struct match3_v1_list_blocks_response {
    /* The latest first. */
    const match3_v1_blocked_player* const* players;
    uint32_t players_count;
    uint32_t most;
    /* How many of the latest count in the queues. */
    uint32_t most_in_queues;
};

/* All that a client may send. */
struct match3_v1_client_message {
    uint32_t kind;
    const match3_v1_hello* hello;
    const match3_v1_ping* ping;
    const match3_v1_join* join;
    const match3_v1_ready* ready;
    const match3_v1_move* move;
    const match3_v1_resign* resign;
    const match3_v1_probe* probe;
    const match3_v1_leave* leave;
    const match3_v1_lobby_request* lobby;
};
enum {
    MATCH3_V1_CLIENT_MESSAGE_IS_HELLO = 1,
    MATCH3_V1_CLIENT_MESSAGE_IS_PING = 2,
    MATCH3_V1_CLIENT_MESSAGE_IS_JOIN = 3,
    MATCH3_V1_CLIENT_MESSAGE_IS_READY = 4,
    MATCH3_V1_CLIENT_MESSAGE_IS_MOVE = 5,
    MATCH3_V1_CLIENT_MESSAGE_IS_RESIGN = 6,
    MATCH3_V1_CLIENT_MESSAGE_IS_PROBE = 7,
    MATCH3_V1_CLIENT_MESSAGE_IS_LEAVE = 8,
    MATCH3_V1_CLIENT_MESSAGE_IS_LOBBY = 15
};

/* All that the server may send. A client skips kinds that it does not know. */
struct match3_v1_server_message {
    uint32_t kind;
    const match3_v1_welcome* welcome;
    const match3_v1_pong* pong;
    const match3_v1_offer* offer;
    const match3_v1_snapshot* snapshot;
    const match3_v1_update* update;
    const match3_v1_refusal* refusal;
    const match3_v1_join_refused* join_refused;
    /* The cause of the close that follows it. */
    const match3_v1_error* error;
    const match3_v1_probe* probe;
    const match3_v1_lobby_event* lobby;
};
enum {
    MATCH3_V1_SERVER_MESSAGE_IS_WELCOME = 1,
    MATCH3_V1_SERVER_MESSAGE_IS_PONG = 2,
    MATCH3_V1_SERVER_MESSAGE_IS_OFFER = 3,
    MATCH3_V1_SERVER_MESSAGE_IS_SNAPSHOT = 4,
    MATCH3_V1_SERVER_MESSAGE_IS_UPDATE = 5,
    MATCH3_V1_SERVER_MESSAGE_IS_REFUSAL = 6,
    MATCH3_V1_SERVER_MESSAGE_IS_JOIN_REFUSED = 7,
    MATCH3_V1_SERVER_MESSAGE_IS_ERROR = 8,
    MATCH3_V1_SERVER_MESSAGE_IS_PROBE = 9,
    MATCH3_V1_SERVER_MESSAGE_IS_LOBBY = 15
};

/* The first message on a socket. Send nothing else until Welcome. */
struct match3_v1_hello {
    /* 1. */
    uint32_t protocol_version;
    const char* token;
    const uint32_t* capabilities; /* Capability */
    uint32_t capabilities_count;
    /* The app's own version, such as "1.4.0", for a game that has an oldest one. Empty counts as "0". */
    const char* client_version;
};

/* The answer to Hello. */
struct match3_v1_welcome {
    const char* player_id;
    /* Newest first. */
    const match3_v1_unfinished_game* const* unfinished;
    uint32_t unfinished_count;
    /* A client that keeps sending more than this is closed. 0: no limit. */
    uint32_t messages_per_second;
    /* The operator's backend creates every game, so StartGame would be refused. */
    bool starts_switched_off;
    /* The modes in which a player may start a game. For a race or a duel, that covers the queue, rooms and
     * rematches. */
    const uint32_t* startable_modes; /* Mode */
    uint32_t startable_modes_count;
};

/* A game that the player can join again. */
struct match3_v1_unfinished_game {
    const char* game_id;
    uint32_t mode; /* Mode */
    const char* level;
    /* The id of the challenge that it is a try at. */
    const char* challenge;
    /* The id of the tournament or the league that it is a try at. */
    const char* competition;
};

/* A heartbeat. Send one after a few seconds without traffic: a browser cannot see WebSocket pings. */
struct match3_v1_ping {
    uint8_t unused;
};

/* The answer to Ping. */
struct match3_v1_pong {
    uint8_t unused;
};

/* The server measures the link with it where a clock runs. Send it back at once. */
struct match3_v1_probe {
    /* Nobody can guess it, so nobody can answer early. */
    uint32_t id;
};

/* Leaves the joined game without ending it, as closing the socket would. There is no answer. */
struct match3_v1_leave {
    uint8_t unused;
};

/* Takes the player's seat in a game, and leaves any other. The answer is an Offer if the seat has given no nonce
 * yet, else a Snapshot, or JoinRefused. Send it after each reconnect, and whenever the mirror disagrees. In a race
 * or a duel, Standings come too, and the Snapshot waits until every seat is ready. */
struct match3_v1_join {
    const char* game_id;
    /* Only watches a duel, or looks at a board of a race that has ended. There is no Offer then. */
    bool watch;
    /* The seat whose board and standing a watcher is shown. */
    uint32_t seat;
};

/* The game cannot be joined. The socket stays open. */
struct match3_v1_join_refused {
    const char* game_id;
    const match3_v1_error* error;
};

/* The server's commitment to its secret. Answer with Ready. */
struct match3_v1_offer {
    const char* game_id;
    /* 32 bytes. Whoever keeps them can check, once the secret is revealed, that the seed was fair. */
    match3_bytes commitment;
};

/* The seat's share of the seed. The answer is a Snapshot, and from there on the game counts. A race or a duel starts
 * only while every seat is both ready and connected, so a seat that reconnects before then gets the Offer again. */
struct match3_v1_ready {
    /* 16 random bytes. If the seat has been told that it is ready, its earlier nonce stands. */
    match3_bytes nonce;
};

/* Two cells to exchange. x counts from the left and y from the top, both from 0. The same cell twice is a tap. */
struct match3_v1_cell_pair {
    int32_t from_x;
    int32_t from_y;
    int32_t to_x;
    int32_t to_y;
};

/* The use of a booster. */
struct match3_v1_boost {
    uint32_t booster; /* Booster */
    /* A free swap's cells. A hammer, a row and a column aim at `from`. */
    const match3_v1_cell_pair* cells;
};

/* Plays a swap, a tap or a booster in the joined game. The answer is an Update or a Refusal; send no other before
 * it. The last accepted move, sent again, gets the same Update again. A booster from stock is answered with two: one
 * that only gives the seat that booster, and then the move's own. */
struct match3_v1_move {
    /* The number of the board that the player saw. */
    uint32_t on_number;
    uint32_t kind;
    const match3_v1_cell_pair* swap;
    const match3_v1_boost* boost;
};
enum {
    MATCH3_V1_MOVE_IS_SWAP = 2,
    MATCH3_V1_MOVE_IS_BOOST = 3
};

/* Gives up the joined game, or declines its continue. The answer is an Update with the ending, or a Refusal if it
 * was over already. */
struct match3_v1_resign {
    /* To decline a continue, the number of its offer. If that offer has been granted meanwhile, the game goes on and
     * the answer is REFUSAL_REASON_STALE. 0: give up, whatever state the game is in. */
    uint32_t continue_number;
};

/* A move changed nothing. */
struct match3_v1_refusal {
    uint32_t reason; /* RefusalReason */
    /* The number of the current board. */
    uint32_t number;
};

/* One thing that a special, a combination or a booster did. It only says what to show. */
struct match3_v1_shot {
    /* The index of the cell that it came from. */
    uint32_t at;
    uint32_t kind;
    /* It hit these cells, as offsets from `at`. They may reach off the board. */
    const match3_v1_area* area;
    /* It hit every block of this color. */
    uint32_t color; /* Color */
    /* A flyer went to the cell with this index. */
    uint32_t lands_on;
};
enum {
    MATCH3_V1_SHOT_IS_AREA = 2,
    MATCH3_V1_SHOT_IS_COLOR = 3,
    MATCH3_V1_SHOT_IS_LANDS_ON = 4
};

/* One step of a move. The first five lists take effect in the order of their fields. */
struct match3_v1_wave {
    /* Indexes of cells whose block went. */
    const uint32_t* cleared;
    uint32_t cleared_count;
    /* Pairs of index and contents: cells altered in place, such as those that lost a layer, a lock or jelly. */
    const uint32_t* changed;
    uint32_t changed_count;
    /* Pairs of index and contents: new specials, and what generators put on the board. */
    const uint32_t* made;
    uint32_t made_count;
    /* Pairs of indexes, from and to: blocks that move, all at once, with their counters. */
    const uint32_t* moved;
    uint32_t moved_count;
    /* Pairs of index and contents: new pieces, where they come to rest, in the order in which they enter. */
    const uint32_t* entered;
    uint32_t entered_count;
    uint32_t points;
    /* In the order of firing. */
    const match3_v1_shot* const* shots;
    uint32_t shots_count;
    /* Triples of indexes: the block that comes to rest in the first went from the second to the third, through a
     * portal if one joins them, and otherwise diagonally. Its slides stand in order, and the rest of its way is
     * straight. */
    const uint32_t* slides;
    uint32_t slides_count;
    /* For each of the goal's targets, how much nearer it came. Empty if none did. */
    const uint32_t* collected;
    uint32_t collected_count;
    /* For each piece in `entered`, the index of the cell in which it came onto the board. Empty if all came from
     * above their columns. */
    const uint32_t* sources;
    uint32_t sources_count;
    /* Pairs of indexes: a generator's top left cell, and where its piece is in `made`. The same cell twice: its
     * pieces went to the goal. */
    const uint32_t* emitted;
    uint32_t emitted_count;
    /* The treasures that came free, by their places among the terrain's, from 0. */
    const uint32_t* found;
    uint32_t found_count;
};

/* The moves have run out, and the game waits for its operator to grant more. Resign declines, and POST
 * /api/v1/games/GAME_ID/continue-requests says yes. In rules version 2, BOOSTER_EXTRA_MOVES ends the wait too. */
struct match3_v1_continue_offer {
    /* Which continue of this game it would be, from 1. */
    uint32_t number;
    /* What was left of the wait when this was made. */
    uint32_t time_left_ms;
    /* The game waits only because the seat has BOOSTER_EXTRA_MOVES. There is no continue to ask for. */
    bool booster_only;
};

/* Whose move it is in a duel. */
struct match3_v1_turn {
    uint32_t seat;
    /* From 1. */
    uint32_t round;
    uint32_t moves_left;
    bool extra_move_earned;
    /* Both scores, in seat order. */
    const uint32_t* scores;
    uint32_t scores_count;
};

/* The board at rest, and the seat's standing. */
struct match3_v1_state {
    /* 0 as dealt, and one more with each update. */
    uint32_t number;
    /* Start from 2166136261; for each cell in reading order, xor its contents and multiply by 16777619, mod 2^32. */
    uint32_t checksum;
    uint32_t score;
    /* Swaps accepted so far, free ones aside. */
    uint32_t moves;
    /* What was left of the time limit, or of the duel's turn, when this was made. It stands still during a continue
     * offer. */
    uint32_t time_left_ms;
    /* Some legal swap or tap, not the best. Only in MODE_CAMPAIGN and MODE_SOLO. */
    const match3_v1_cell_pair* hint;
    /* Set once the game is over. */
    const match3_v1_ending* ending;
    /* Revealed with the ending: the 32 bytes behind the commitment. */
    match3_bytes secret;
    /* Where the level has a move limit: what is left of it, extra moves included. */
    uint32_t moves_left;
    /* For each of the goal's targets, how many are still to be cleared. */
    const uint32_t* targets_left;
    uint32_t targets_left_count;
    /* Those that the seat has left. */
    const match3_v1_boosters* boosters;
    const match3_v1_continue_offer* continue_offer;
    const match3_v1_turn* turn;
    /* Play is over on this board, and the race goes on. One more update brings the ending. */
    bool finished;
};

/* What changed in the joined game. Its number is one more than that of the board it applies to. The board changes in
 * this order: swap, waves, finale, aftermath, shuffle. */
struct match3_v1_update {
    /* Absent if no swap, free or not, caused the update, as when time runs out. A tap names one cell twice. */
    const match3_v1_cell_pair* swap;
    const match3_v1_wave* const* waves;
    uint32_t waves_count;
    const match3_v1_wave* shuffle;
    const match3_v1_state* state;
    /* Only `changed`: countdowns that went down, a piece that a growth took, a floor that spread, or starting
     * specials. */
    const match3_v1_wave* aftermath;
    /* The booster that caused the update, if one did. */
    const match3_v1_boost* boost;
    /* Points for the moves left over. State.score includes them. */
    uint32_t bonus;
    /* In a duel: the seat whose input caused the update. */
    uint32_t seat;
    /* Its first wave has only `changed`: a special for each move left. They fire in the others. */
    const match3_v1_wave* const* finale;
    uint32_t finale_count;
};

/* How touches are read, all as fractions. */
struct match3_v1_touch {
    /* Of a cell: how far a finger goes before it is a swipe. */
    float swipe_distance;
    /* Of the larger axis: above this on the smaller one, a swipe is refused as diagonal. */
    float swipe_diagonal;
    /* Of the larger axis: below this on the smaller one, a swipe is straight and fires at half the distance. */
    float swipe_straight;
    /* Of a cell: how far beyond a neighbor a second tap still counts for it. */
    float tap_reach;
};

/* How a level is shown. None of it affects a game. */
struct match3_v1_look {
    /* The level's name for players. */
    const char* title;
    /* Names that the client may know; it falls back to its own where it does not. */
    const char* theme;
    const char* tile;
    const match3_v1_touch* touch;
    /* A sentence for the player, before the level starts. */
    const char* tip;
};

/* All that a client needs to show the joined game. It replaces whatever the client had. */
struct match3_v1_snapshot {
    const char* game_id;
    uint32_t mode; /* Mode */
    /* The receiver's seat, from 0, or the one that it watches. */
    uint32_t seat;
    /* The level's id. */
    const char* level;
    /* With the game's id and the rules version, what the commitment binds. */
    match3_bytes level_hash;
    uint32_t rules_version;
    match3_bytes commitment;
    const match3_v1_look* look;
    const match3_v1_goal* goal;
    /* With the game's own time limit, if it has one. */
    const match3_v1_allowance* allowance;
    const match3_v1_profile* const* profiles;
    uint32_t profiles_count;
    uint32_t width;
    uint32_t height;
    /* The contents of each cell, in reading order. */
    const uint32_t* cells;
    uint32_t cells_count;
    const match3_v1_state* state;
    /* The receiver is a watcher. */
    bool watching;
    /* Only in a duel. */
    const match3_v1_turns* turns;
    /* Absent in a level that has none. */
    const match3_v1_terrain* terrain;
    /* At the goal, the moves left become specials and fire. */
    bool finale;
};

/* POST /api/v1/games/GAME_ID/share, for a finished game whose replay the player may have. */
struct match3_v1_share_game_response {
    /* Opaque, and the same each time. It opens this one game, and gives no access to any account. */
    const char* code;
};

/* GET /api/v1/shared-games/CODE, with no token. */
struct match3_v1_shared_game {
    /* The replay file. The other fields are not signed. */
    match3_bytes replay;
    /* In seat order, as they are named now. */
    const match3_v1_person* const* people;
    uint32_t people_count;
    /* Of the level that has the game's level id now, if there is one. */
    const match3_v1_look* look;
};

/* POST /api/v1/sign-in. With no token, it gives the identity's account, which is made the first time. With a
 * player's token, a new identity is linked to that player, and one that has another account gives AccountChoice. Any
 * ID token that is no good gives the same ERROR_CODE_UNAUTHENTICATED. ERROR_CODE_UNAVAILABLE means that its provider
 * could not be asked. */
struct match3_v1_sign_in_request {
    const char* id_token;
    uint32_t keep; /* Keep */
    /* Optional, as in CreateGuestRequest. Without it, a repeat gives another token, which shows as another device. */
    const char* request_key;
};

/* Also the answer to RecoverRequest. */
struct match3_v1_sign_in_response {
    const char* player_id;
    /* It does not expire. If the player is the one whose token was sent, it is that token. */
    const char* token;
    /* After KEEP_CURRENT: a token of the account that the identity has left, which may have no other way in. */
    const char* other_token;
};

/* Enough of an account for its player to recognize it. */
struct match3_v1_account_summary {
    const match3_v1_person* person;
    int64_t created; /* ms since 1970 */
    uint32_t levels_won;
    uint32_t stars;
    /* Absent if it has no game. */
    int64_t last_played; /* ms since 1970 */
    /* It has no game, no name and no way in but its tokens. */
    bool blank;
};

/* An ErrorResponse with status 409 and ERROR_CODE_CONFLICT, and two more fields. Nothing has changed. Show the
 * player both accounts, and send the request again with `keep`. */
struct match3_v1_account_choice {
    const match3_v1_error* error;
    /* The one whose token was sent. */
    const match3_v1_account_summary* current;
    /* The one that has the identity, or the studio id. */
    const match3_v1_account_summary* other;
};

/* A provider with which a page can sign in. */
struct match3_v1_sign_in_provider {
    const char* name;
    /* For its button. */
    const char* label;
};

/* GET /api/v1/sign-in/providers, with no token. */
struct match3_v1_list_sign_in_providers_response {
    const match3_v1_sign_in_provider* const* providers;
    uint32_t providers_count;
};

/* POST /api/v1/sign-in/begin, with no token: the first half of the code flow. */
struct match3_v1_begin_sign_in_request {
    const char* provider;
    /* 32 to 64 random characters, new for each attempt. The page keeps it, and shows it to nobody but the server. */
    const char* browser_key;
    /* The server's URL as the browser sees it. */
    const char* server;
    /* The URL, with no query, to which the browser comes back with "#code=CODE&sign-in=STATE". CODE is empty if the
     * player declined. Its origin must be the server's, or be named in allowed-origins. */
    const char* page;
    /* The page opens the provider in a popup, which posts it {match3SignIn: "code=CODE&sign-in=STATE"}. */
    bool popup;
};

/* Where to send the browser. */
struct match3_v1_begin_sign_in_response {
    const char* url;
};

/* POST /api/v1/sign-in/finish, with no token, within 30 minutes. A code works once. Failures are as for
 * SignInRequest. */
struct match3_v1_finish_sign_in_request {
    const char* state;
    const char* code;
    const char* browser_key;
};

/* What to send in a SignInRequest. */
struct match3_v1_finish_sign_in_response {
    const char* id_token;
};

/* POST /api/v1/me/recovery-code, with no body. It does not expire, and a new one ends the one before. */
struct match3_v1_create_recovery_code_response {
    /* Such as "7KQ2-M9XD-4HBT-0C5W-RZ3E". The server cannot show it again. */
    const char* code;
};

/* POST /api/v1/recoveries, with no token: gives SignInResponse, or ERROR_CODE_BAD_CODE. The code stays good, and
 * other devices stay signed in. */
struct match3_v1_recover_request {
    /* Letter case, spaces and "-" do not matter. */
    const char* code;
    /* As in SignInRequest. */
    const char* request_key;
};

/* A friend, or somebody who may become one. */
struct match3_v1_friend {
    const match3_v1_person* person;
    uint32_t state; /* FriendState */
    int64_t since; /* ms since 1970 */
    /* The rest is only in a player's own list, and only of those who are friends. */
    bool online;
    /* Their place on the map: the number of the level after the one that they last won for the first time. */
    uint32_t level_number;
    uint32_t stars;
    /* The player has sent them today's gift. */
    bool gift_sent;
};

/* A score, and when it was reached. */
struct match3_v1_climb_step {
    /* How much of the time limit was left. */
    uint32_t time_left_ms;
    uint32_t score;
};

/* One player's one game against a challenge. */
struct match3_v1_challenge_try {
    const match3_v1_person* person;
    /* Only in the player's own try, and for staff. */
    const char* game_id;
    /* Absent while it is in play. */
    int64_t ended; /* ms since 1970 */
    uint32_t score;
    /* By staff. */
    bool voided;
};

/* A timed game's score, for others to beat. Also the answer to GET /api/v1/challenges/CHALLENGE_ID. */
struct match3_v1_challenge {
    /* Whoever has it may play, with StartGame. */
    const char* challenge_id;
    uint32_t state; /* ChallengeState */
    /* Absent if it is recorded, or if the sender has deleted their account. */
    const match3_v1_person* sender;
    /* The server chose a stranger's game, and does not say whose. */
    bool recorded;
    /* That stranger's, to the nearest 50. */
    int32_t rating;
    const char* level;
    uint32_t seconds;
    uint32_t score;
    /* How the score rose, in the order of time. Lists leave it out. */
    const match3_v1_climb_step* const* climb;
    uint32_t climb_count;
    int64_t created; /* ms since 1970 */
    /* A try has to start before this. */
    int64_t expires; /* ms since 1970 */
    /* The sender sees all, best first. Anybody else sees only their own. */
    const match3_v1_challenge_try* const* tries;
    uint32_t tries_count;
    /* Staff have voided the sender's game. */
    bool voided;
};

/* GET /admin/v1/players/PLAYER_ID/social, and a part of the player's export. */
struct match3_v1_social_data {
    /* Only in the export. */
    const char* friend_code;
    const match3_v1_friend* const* friends;
    uint32_t friends_count;
    /* Those sent and those played, newest first. */
    const match3_v1_challenge* const* challenges;
    uint32_t challenges_count;
    const match3_v1_inbox_message* const* inbox;
    uint32_t inbox_count;
};

/* An item that is being refilled. */
struct match3_v1_item_refill {
    const char* item;
    /* When one more comes, and when the player will have its `most`. */
    int64_t next; /* ms since 1970 */
    int64_t full; /* ms since 1970 */
};

/* A spell that is running. */
struct match3_v1_spell {
    const char* item;
    /* The item that no game costs meanwhile. */
    const char* unlimited;
    int64_t ends; /* ms since 1970 */
};

/* The days in a row on which a player has collected the daily reward. */
struct match3_v1_daily_streak {
    /* With today, if it has been collected. 0 after a day was missed. */
    uint32_t days;
    bool collected_today;
    /* When the next day begins. */
    int64_t next_day; /* ms since 1970 */
};

struct match3_v1_wallet_items_entry {
    const char* key;
    int32_t value;
};

/* GET /api/v1/wallet, and GET /admin/v1/players/PLAYER_ID/wallet. Also the answer to each request that changes it.
 * POST /api/v1/streak-rewards, with no body: collects today's reward. A repeat on the same day changes nothing. */
struct match3_v1_wallet {
    /* A spell counts the minutes that are left of it. Only a refund, a void or a corrected prize takes a count below
     * 0. */
    const match3_v1_wallet_items_entry* const* items;
    uint32_t items_count;
    /* By the server's clock. Count down from this, and not from the phone's. */
    int64_t now; /* ms since 1970 */
    const match3_v1_item_refill* const* refills;
    uint32_t refills_count;
    const match3_v1_spell* const* spells;
    uint32_t spells_count;
    /* Absent if the game has none. */
    const match3_v1_daily_streak* streak;
    /* The number of the ledger's last entry. Of two answers, the one with the higher is the newer. */
    uint32_t last_entry;
    /* In the answer to a change: that change, whether it was made now or by an earlier try. */
    const match3_v1_ledger_entry* entry;
};

/* One of the game's items. */
struct match3_v1_shop_item {
    const char* item;
    /* These two are empty unless game.toml gives them. The picture is a path in the game's folder. */
    const char* name;
    const char* picture;
    /* Both are 0 unless it refills. */
    uint32_t most;
    uint32_t refill_seconds;
    /* For a spell: the item that it makes unlimited. */
    const char* unlimited;
};

struct match3_v1_shop_offer_price_entry {
    const char* key;
    int32_t value;
};

struct match3_v1_shop_offer_gives_entry {
    const char* key;
    int32_t value;
};

/* Something that the shop sells. */
struct match3_v1_shop_offer {
    const char* offer;
    /* Empty unless game.toml gives it. */
    const char* name;
    const match3_v1_shop_offer_price_entry* const* price;
    uint32_t price_count;
    const match3_v1_shop_offer_gives_entry* const* gives;
    uint32_t gives_count;
};

struct match3_v1_shop_campaign_cost_entry {
    const char* key;
    int32_t value;
};

/* GET /api/v1/shop[?language=TAG]: the game's items, with the prices and rewards that hold for this player. */
struct match3_v1_shop {
    /* Both are in the order of game.toml. */
    const match3_v1_shop_item* const* items;
    uint32_t items_count;
    const match3_v1_shop_offer* const* offers;
    uint32_t offers_count;
    /* Of one game. */
    const match3_v1_shop_campaign_cost_entry* const* campaign_cost;
    uint32_t campaign_cost_count;
    /* For each day in a row. After the last, it starts over. */
    const match3_v1_amounts* const* streak;
    uint32_t streak_count;
};

struct match3_v1_purchase_request_price_entry {
    const char* key;
    int32_t value;
};

/* POST /api/v1/purchases: gives the Wallet, or ERROR_CODE_NOT_ENOUGH_ITEMS. A refusal costs nothing. */
struct match3_v1_purchase_request {
    /* 16 to 64 letters, digits, "-" or "_", new for each purchase. The same key never buys twice. */
    const char* request_key;
    const char* offer;
    /* Optional: the price that the player saw. If it is another by now, the answer is ERROR_CODE_STALE. */
    const match3_v1_purchase_request_price_entry* const* price;
    uint32_t price_count;
};

struct match3_v1_stakes_cost_entry {
    const char* key;
    int32_t value;
};

struct match3_v1_stakes_first_win_entry {
    const char* key;
    int32_t value;
};

struct match3_v1_stakes_star_entry {
    const char* key;
    int32_t value;
};

struct match3_v1_stakes_chapter_entry {
    const char* key;
    int32_t value;
};

/* What a game cost, what it can pay, and the help that it sells. They are fixed when it is made. */
struct match3_v1_stakes {
    /* As it was paid, so 0 of an item during its spell. */
    const match3_v1_stakes_cost_entry* const* cost;
    uint32_t cost_count;
    /* For the player's first win on the level. */
    const match3_v1_stakes_first_win_entry* const* first_win;
    uint32_t first_win_count;
    /* For each star beyond their best on it. */
    const match3_v1_stakes_star_entry* const* star;
    uint32_t star_count;
    /* With the first win, on the last level of a chapter. */
    const match3_v1_stakes_chapter_entry* const* chapter;
    uint32_t chapter_count;
    /* A booster that the game has none of is taken from the wallet. */
    bool boosters_from_stock;
    /* For the first continue that is bought, the second, and so on. The last stands for all later ones too. */
    const match3_v1_amounts* const* continue_prices;
    uint32_t continue_prices_count;
    uint32_t continue_moves;
};

struct match3_v1_game_stakes_continue_price_entry {
    const char* key;
    int32_t value;
};

/* GET /api/v1/games/GAME_ID/stakes, for the game's own player. */
struct match3_v1_game_stakes {
    /* Absent if it has nothing to do with the wallet. */
    const match3_v1_stakes* stakes;
    /* What it has cost and paid so far, oldest first. */
    const match3_v1_ledger_entry* const* entries;
    uint32_t entries_count;
    /* Of the next continue. Empty if it sells none. */
    const match3_v1_game_stakes_continue_price_entry* const* continue_price;
    uint32_t continue_price_count;
    const match3_v1_wallet* wallet;
};

/* GET /api/v1/wallet/ledger[?before=NUMBER][&limit=N], and GET /admin/v1/players/PLAYER_ID/ledger with the same: 100
 * entries unless N, at most 1000, says otherwise. */
struct match3_v1_list_ledger_response {
    /* Newest first. */
    const match3_v1_ledger_entry* const* entries;
    uint32_t entries_count;
    /* If there are older ones: the `before` that gives them. */
    const char* next;
};

/* The parameters of all routes' queries. Each call names those that it takes. 0 and NULL are left out. */
struct match3_query {
    const char* after;
    const char* around;
    const char* before;
    uint32_t first;
    const char* ids;
    const char* language;
    uint32_t limit;
    const char* sha256;
};

#ifdef __cplusplus
}
#endif

#endif
