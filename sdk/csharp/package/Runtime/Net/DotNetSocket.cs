#nullable enable
using System;
using System.Collections.Generic;
using System.Net.WebSockets;
using System.Threading;
using System.Threading.Tasks;

namespace Match3.Client
{
    /// <summary>
    /// A ClientWebSocket whose tasks are looked at, not awaited, so no code of ours runs on another thread.
    /// </summary>
    public sealed class DotNetSocket : ISocket
    {
        // Most snapshots fit.
        private const int FirstBufferBytes = 16 * 1024;

        private readonly ClientWebSocket socket = new();
        private readonly CancellationTokenSource abandoned = new();
        private readonly Queue<byte[]> unsent = new();
        private Task? opening;
        private Task? sending;
        private Task<WebSocketReceiveResult>? receiving;
        private byte[] buffer = new byte[FirstBufferBytes];
        private int filled;
        private bool ended;

        public DotNetSocket(Uri address)
        {
            // The protocol has a heartbeat of its own.
            socket.Options.KeepAliveInterval = TimeSpan.Zero;
            opening = socket.ConnectAsync(address, abandoned.Token);
        }

        public void Send(byte[] frame)
        {
            unsent.Enqueue(frame);
            Flush();
        }

        public SocketNews Poll()
        {
            if (ended) return default;
            try
            {
                if (opening == null)
                {
                    Flush();
                    return Receive();
                }
                if (!opening.IsCompleted) return default;
                opening.GetAwaiter().GetResult();
                opening = null;
                return SocketNews.Opened;
            }
            catch (Exception failure)
            {
                // Each runtime throws kinds of its own for a broken link.
                return End(SocketNews.Closed(0, failure.GetBaseException().Message));
            }
        }

        public void Dispose()
        {
            if (abandoned.IsCancellationRequested) return;
            ended = true;
            abandoned.Cancel();
            socket.Dispose();
            abandoned.Dispose();
            Tasks.Abandon(opening);
            Tasks.Abandon(sending);
            Tasks.Abandon(receiving);
        }

        private SocketNews Receive()
        {
            while (true)
            {
                receiving ??= socket.ReceiveAsync(
                    new ArraySegment<byte>(buffer, filled, buffer.Length - filled), CancellationToken.None);
                if (!receiving.IsCompleted) return default;
                WebSocketReceiveResult part = receiving.GetAwaiter().GetResult();
                receiving = null;
                if (part.MessageType == WebSocketMessageType.Close)
                {
                    return End(
                        SocketNews.Closed((int)part.CloseStatus.GetValueOrDefault(), part.CloseStatusDescription));
                }

                filled += part.Count;
                if (filled > SocketNews.MaxFrameBytes) return End(SocketNews.TooLarge);
                if (part.EndOfMessage)
                {
                    var frame = new ArraySegment<byte>(buffer, 0, filled);
                    filled = 0;
                    return SocketNews.Received(frame);
                }
                if (filled == buffer.Length)
                {
                    Array.Resize(ref buffer, Math.Min(2 * filled, SocketNews.MaxFrameBytes + 1));
                }
            }
        }

        // A ClientWebSocket takes one send at a time. A failed one is left for the receive to report, which may yet
        // bring the close code.
        private void Flush()
        {
            while (!ended && opening == null && unsent.Count > 0 && (sending == null || sending.IsCompleted))
            {
                Tasks.Abandon(sending);
                try
                {
                    var frame = new ArraySegment<byte>(unsent.Dequeue());
                    sending = socket.SendAsync(frame, WebSocketMessageType.Binary, true, CancellationToken.None);
                }
                catch (Exception failure)
                {
                    sending = Task.FromException(failure);
                }
            }
        }

        private SocketNews End(SocketNews news)
        {
            ended = true;
            return news;
        }
    }
}
