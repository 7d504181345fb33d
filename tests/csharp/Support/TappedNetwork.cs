#nullable enable
using System;
using Match3.Client;

namespace Match3.Tests
{
    /// <summary>
    /// The real network, with a tap on it. Its clock stands still but for the waits before a retry, so that no time
    /// limit of the client's passes on a slow machine.
    /// </summary>
    internal sealed class TappedNetwork : INetwork
    {
        // Longer than any wait before a retry.
        private const int WaitMs = 4000;

        private readonly DotNetNetwork real = new();
        private bool cut;

        public event Action<byte[]>? Sent;

        public event Action<SocketNews>? Heard;

        public long Now { get; private set; }

        /// <summary>So many of the next HTTP answers are lost, after the server has done the work.</summary>
        public int AnswersToLose { get; set; }

        public void SkipWait() => Now += WaitMs;

        /// <summary>The socket dies, with whatever has not been read of it.</summary>
        public void Cut() => cut = true;

        public ISocket OpenSocket(Uri address) => new Socket(this, real.OpenSocket(address));

        public IHttpExchange Send(HttpQuestion question) => new Exchange(real.Send(question), AnswersToLose-- > 0);

        private sealed class Socket : ISocket
        {
            private readonly TappedNetwork tap;
            private readonly ISocket real;

            public Socket(TappedNetwork tap, ISocket real) => (this.tap, this.real) = (tap, real);

            public void Send(byte[] frame)
            {
                tap.Sent?.Invoke(frame);
                real.Send(frame);
            }

            public SocketNews Poll()
            {
                SocketNews news = tap.cut ? SocketNews.Closed(0) : real.Poll();
                tap.cut = false;
                if (news.Kind != SocketNewsKind.Nothing) tap.Heard?.Invoke(news);
                return news;
            }

            public void Dispose() => real.Dispose();
        }

        private sealed class Exchange : IHttpExchange
        {
            private readonly IHttpExchange real;
            private readonly bool isLost;

            public Exchange(IHttpExchange real, bool isLost) => (this.real, this.isLost) = (real, isLost);

            public HttpAnswer? Poll() =>
                isLost && real.Poll() != null ? HttpAnswer.None("the answer was lost") : real.Poll();

            public void Dispose() => real.Dispose();
        }
    }
}
