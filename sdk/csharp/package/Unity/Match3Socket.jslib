// The browser's WebSocket, for WebGLSocket.cs. What happens is queued until C# asks, so nothing calls back into it.
// Unity takes only ES5 here.
mergeInto(LibraryManager.library, {
  $match3Sockets: { lastId: 0, byId: {} },

  Match3SocketOpen__deps: ["$match3Sockets"],
  Match3SocketOpen: function (address) {
    // These are values of SocketNewsKind.
    var opened = 1, frame = 2, closed = 4;
    var link = { news: [] };
    try {
      link.socket = new WebSocket(UTF8ToString(address));
      link.socket.binaryType = "arraybuffer";
      link.socket.onopen = function () {
        link.news.push({ kind: opened, value: 0 });
      };
      link.socket.onmessage = function (message) {
        // Text is no frame of the protocol's, and neither is a lone 0.
        var bytes = typeof message.data === "string" ? new Uint8Array(1) : new Uint8Array(message.data);
        link.news.push({ kind: frame, value: bytes.length, bytes: bytes });
      };
      // A close follows every error.
      link.socket.onerror = function () {};
      link.socket.onclose = function (close) {
        link.news.push({ kind: closed, value: close.code });
      };
    } catch (failure) {
      // As when an https: page asks for a ws: socket.
      console.error(failure);
      link.news.push({ kind: closed, value: 0 });
    }
    match3Sockets.byId[++match3Sockets.lastId] = link;
    return match3Sockets.lastId;
  },

  // Moves on to the next news, and gives its kind, or 0.
  Match3SocketNext__deps: ["$match3Sockets"],
  Match3SocketNext: function (id) {
    var link = match3Sockets.byId[id];
    link.current = link.news.shift();
    return link.current ? link.current.kind : 0;
  },

  // That frame's size, or that close's code.
  Match3SocketValue__deps: ["$match3Sockets"],
  Match3SocketValue: function (id) {
    return match3Sockets.byId[id].current.value;
  },

  // A pointer above 2 GB arrives as a negative number.
  Match3SocketCopy__deps: ["$match3Sockets"],
  Match3SocketCopy: function (id, buffer) {
    HEAPU8.set(match3Sockets.byId[id].current.bytes, buffer >>> 0);
  },

  Match3SocketSend__deps: ["$match3Sockets"],
  Match3SocketSend: function (id, frame, size) {
    var socket = match3Sockets.byId[id].socket;
    if (socket && socket.readyState === WebSocket.OPEN) socket.send(HEAPU8.slice(frame >>> 0, (frame >>> 0) + size));
  },

  Match3SocketClose__deps: ["$match3Sockets"],
  Match3SocketClose: function (id) {
    var socket = match3Sockets.byId[id].socket;
    delete match3Sockets.byId[id];
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
});
