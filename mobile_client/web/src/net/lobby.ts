export { asFailure } from "../../../../sdk/typescript/src/net/http.js";
export type { Choice, LobbyEventKind, LobbyRequestKind } from "../../../../sdk/typescript/src/net/lobby.js";
