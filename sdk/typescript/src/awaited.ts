import { ErrorCode } from "../../../mobile_client/shared_web/generated/match3/v1/game_pb.js";
import { RequestFailed } from "./net/http.js";

interface Ends<Value> {
  resolve(value: Value): void;
  reject(failure: Error): void;
}

/** The promise of something that the link will bring. */
export class Awaited<Value> {
  private open: (Ends<Value> & { promise: Promise<Value> }) | undefined;

  /** All who ask before it comes get the same promise. */
  promise(): Promise<Value> {
    if (this.open) return this.open.promise;
    let ends!: Ends<Value>;
    const promise = new Promise<Value>((resolve, reject) => (ends = { resolve, reject }));
    this.open = { promise, ...ends };
    return promise;
  }

  resolve(value: Value): void {
    this.open?.resolve(value);
    this.open = undefined;
  }

  reject(failure: RequestFailed): void {
    this.open?.reject(failure);
    this.open = undefined;
  }

  /** The app has asked for something else, so it need not be listening any more. */
  abandon(): void {
    this.open?.promise.catch(() => undefined);
    this.reject(new RequestFailed(ErrorCode.STALE, "the app has moved on"));
  }
}
