// The build for Node puts these in the place of the globals that its older versions lack.
import Socket from "ws";

export { webcrypto as crypto } from "node:crypto";

// A link that is dead never answers a close, and would keep the program running for half a minute.
const closePatienceMs = 1000;

export class WebSocket extends Socket {
  constructor(url) {
    super(url, { perMessageDeflate: false });
    // A close follows each error, and says all that the client needs.
    this.on("error", () => undefined);
  }

  close(...reason) {
    super.close(...reason);
    setTimeout(() => this.terminate(), closePatienceMs).unref();
  }
}
