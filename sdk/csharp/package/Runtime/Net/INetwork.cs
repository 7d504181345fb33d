#nullable enable
using System;

namespace Match3.Client
{
    /// <summary>
    /// All that the client needs of a platform's network. It calls these, and what they return, only on the thread that
    /// polls it, and none of them may block.
    /// </summary>
    public interface INetwork
    {
        /// <summary>Starts to open a WebSocket, with no subprotocol.</summary>
        ISocket OpenSocket(Uri address);

        /// <summary>Starts a request. It must not follow a redirect, which would carry the token elsewhere.</summary>
        IHttpExchange Send(HttpQuestion question);
    }

    /// <summary>One WebSocket. Disposing drops it.</summary>
    public interface ISocket : IDisposable
    {
        /// <summary>Queues a binary frame. A failure shows as a close. The array is not changed afterwards.</summary>
        void Send(byte[] frame);

        /// <summary>
        /// The oldest thing that has happened to it. With nothing to tell, it should allocate nothing.
        /// </summary>
        SocketNews Poll();
    }

    public enum SocketNewsKind
    {
        Nothing,
        Opened,
        Frame,

        /// <summary>A frame is over <see cref="SocketNews.MaxFrameBytes"/>.</summary>
        TooLarge,

        /// <summary>Also if it never opened.</summary>
        Closed,
    }

    /// <summary>What has happened to a socket. The default is nothing.</summary>
    public readonly struct SocketNews
    {
        public const int MaxFrameBytes = 1024 * 1024;

        private SocketNews(SocketNewsKind kind, ArraySegment<byte> frame = default, int code = 0, string? cause = null)
        {
            Kind = kind;
            Frame = frame;
            Code = code;
            Cause = cause;
        }

        public static SocketNews Opened => new(SocketNewsKind.Opened);

        public static SocketNews TooLarge => new(SocketNewsKind.TooLarge);

        public SocketNewsKind Kind { get; }

        /// <summary>It need only last until the socket is polled again.</summary>
        public ArraySegment<byte> Frame { get; }

        /// <summary>The WebSocket close code, or 0 if there was none.</summary>
        public int Code { get; }

        /// <summary>Why it closed, for developers.</summary>
        public string? Cause { get; }

        public static SocketNews Received(ArraySegment<byte> frame) => new(SocketNewsKind.Frame, frame);

        public static SocketNews Closed(int code, string? cause = null) =>
            new(SocketNewsKind.Closed, default, code, cause);
    }

    /// <summary>One HTTP request under way. Disposing abandons it.</summary>
    public interface IHttpExchange : IDisposable
    {
        /// <summary>Null until the whole answer has come, or the request has failed.</summary>
        HttpAnswer? Poll();
    }

    public sealed class HttpQuestion
    {
        public HttpQuestion(string method, Uri address, string? token, byte[]? body)
        {
            Method = method;
            Address = address;
            Token = token;
            Body = body;
        }

        public string Method { get; }

        public Uri Address { get; }

        /// <summary>For the header "Authorization: Bearer TOKEN".</summary>
        public string? Token { get; }

        /// <summary>JSON in UTF-8. It is null or has something in it.</summary>
        public byte[]? Body { get; }
    }

    public sealed class HttpAnswer
    {
        /// <summary>
        /// The largest answer is the whole of a campaign with thousands of levels, at a few megabytes.
        /// </summary>
        public const int MaxBodyBytes = 64 * 1024 * 1024;

        public HttpAnswer(int status, byte[] body)
        {
            Status = status;
            Body = body;
        }

        /// <summary>0 if no answer came.</summary>
        public int Status { get; }

        public byte[] Body { get; }

        /// <summary>Why no answer came, for developers.</summary>
        public string Cause { get; private set; } = "";

        public static HttpAnswer None(string cause) => new(0, Array.Empty<byte>()) { Cause = cause };
    }
}
