// "match3-client/admin": the admin API, for a studio's backend.
export type { ApiOptions } from "./api.js";
export { AdminApi } from "./generated/admin_api.js";
export * from "./generated/admin_enums.js";
export * as schema from "./generated/admin_schema.js";
export { failedWith, newRequestKey, RequestFailed } from "./net/http.js";
