// The package's main entry: a player's client, for browsers and Node.
export { ChoiceNeeded, type Options } from "./account.js";
export type { ApiOptions } from "./api.js";
export { Banner, CueKind, type Frame, Key, type Sprite, SpriteKind } from "./core/view.js";
export type { Events, SeedCheck } from "./events.js";
export type { Cell, Game, Layers, Position, Swap } from "./game/board.js";
export type { Move } from "./game/mover.js";
export type { Shot, Step, Travel } from "./game/steps.js";
export { PlayerApi } from "./generated/player_api.js";
export * from "./generated/player_enums.js";
export * as schema from "./generated/player_schema.js";
export { Match3 } from "./match3.js";
export { failedWith, newRequestKey, RequestFailed } from "./net/http.js";
export { type KeyValueStorage, memoryStorage } from "./storage.js";
