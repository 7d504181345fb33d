// Fetches the sheets of screens/deferred.ts, which are no part of the first load.
import { ErrorCode } from "../../shared_web/generated/match3/v1/game_pb.js";
import { RequestFailed } from "../../shared_web/src/net/api.js";
import { withMessages } from "../../shared_web/src/text/messages.js";
import { showNotLoaded } from "./screens/not_loaded.js";

type Deferred = typeof import("./screens/deferred.js");

const load = (): Promise<Deferred> => withMessages(import("./screens/deferred.js"));

/** A browser remembers an import that failed, so only a reload can try again. */
export function importFailed(): void {
  showNotLoaded(new RequestFailed(ErrorCode.UNSPECIFIED, ""));
}

/** `act` runs later, and has to check that it is still wanted. */
export function withDeferred(act: (deferred: Deferred) => void): void {
  load().then(act, importFailed).catch(reportError);
}

/** Call it early in a game: by its end the network may be gone, or a deploy may have taken the files away. */
export function prefetchDeferred(act: (deferred: Deferred) => void): void {
  load().then(
    (deferred) => {
      act(deferred);
      return deferred.loadCheck();
    },
    () => undefined,
  );
}
