// Fetched once a game has begun.
export { commitmentOf } from "../../../sdk/typescript/src/net/commitment.js";
