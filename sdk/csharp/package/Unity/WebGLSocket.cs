// Other platforms would fail to link what it imports.
#if UNITY_WEBGL
#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Match3.Client
{
    /// <summary>The browser's WebSocket, through Match3Socket.jslib.</summary>
    public sealed class WebGLSocket : ISocket
    {
        private byte[] buffer = Array.Empty<byte>();

        /// <summary>0 once it is disposed of.</summary>
        private int id;

        public WebGLSocket(Uri address) => id = Match3SocketOpen(Encoding.UTF8.GetBytes(address.AbsoluteUri + "\0"));

        public void Send(byte[] frame)
        {
            if (id != 0) Match3SocketSend(id, frame, frame.Length);
        }

        public SocketNews Poll() => (SocketNewsKind)(id == 0 ? 0 : Match3SocketNext(id)) switch
        {
            SocketNewsKind.Opened => SocketNews.Opened,
            SocketNewsKind.Frame => TakeFrame(Match3SocketValue(id)),
            SocketNewsKind.Closed => SocketNews.Closed(Match3SocketValue(id)),
            _ => default,
        };

        public void Dispose()
        {
            if (id != 0) Match3SocketClose(id);
            id = 0;
        }

        [DllImport("__Internal")]
        private static extern int Match3SocketOpen(byte[] address);

        [DllImport("__Internal")]
        private static extern int Match3SocketNext(int id);

        [DllImport("__Internal")]
        private static extern int Match3SocketValue(int id);

        // IL2CPP passes an array of bytes as a pointer to its first.
        [DllImport("__Internal")]
        private static extern void Match3SocketCopy(int id, byte[] buffer);

        [DllImport("__Internal")]
        private static extern void Match3SocketSend(int id, byte[] frame, int size);

        [DllImport("__Internal")]
        private static extern void Match3SocketClose(int id);

        private SocketNews TakeFrame(int size)
        {
            if (size > SocketNews.MaxFrameBytes) return SocketNews.TooLarge;
            if (size > buffer.Length) buffer = new byte[size];
            Match3SocketCopy(id, buffer);
            return SocketNews.Received(new ArraySegment<byte>(buffer, 0, size));
        }
    }
}
#endif
