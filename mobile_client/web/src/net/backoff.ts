export { Backoff } from "../../../../sdk/typescript/src/net/backoff.js";
