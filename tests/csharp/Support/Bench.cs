#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Match3.Client;

namespace Match3.Tests
{
    /// <summary>A client on a network and a clock that the test works by hand.</summary>
    internal sealed class Bench : INetwork, IDisposable
    {
        public const string GameId = "727a323ff9b4976beb3e23fe233b1893";

        private readonly Queue<SocketNews> news = new();

        public Bench(IStore? store = null, string server = "https://example.invalid/prefix/")
        {
            Client =
                new Match3Client(server, store ?? new MemoryStore(), this, new ClientOptions { Clock = () => Now });
            Client.Failed += Failures.Add;
        }

        public Match3Client Client { get; }

        public long Now { get; private set; }

        public List<Match3Exception> Failures { get; } = new();

        /// <summary>When each socket was asked for.</summary>
        public List<long> Openings { get; } = new();

        public Uri? SocketAddress { get; private set; }

        public bool HasSocket { get; private set; }

        public List<byte[]> Sent { get; } = new(1000);

        public List<HttpQuestion> Questions { get; } = new();

        /// <summary>It gets the number of the question, from 0.</summary>
        public Func<int, HttpAnswer?> Answer { get; set; } = _ => null;

        public ClientMessage LastSent => ClientMessage.FromBytes(Sent.Last());

        public static HttpAnswer Json(int status, string json) =>
            new(status, Encoding.UTF8.GetBytes(json.Replace('\'', '"')));

        /// <summary>The first game of docs/protocol.md.</summary>
        public static Snapshot TinySnapshot() => Snapshot.FromJson(
            (@"{'gameId': '" + GameId + @"', 'rulesVersion': 1, 'state': {'checksum': 1620187327, 'movesLeft': 5},
                'width': 3, 'height': 3, 'cells': [2, 3, 2, 3, 2, 1, 1, 262145, 3],
                'profiles': [{'token': 'R', 'swaps': true}, {'token': 'G', 'swaps': true},
                             {'token': 'B', 'swaps': true}]}").Replace('\'', '"'));

        public static Update TinyUpdate() => Update.FromJson(
            @"{'swap': {'fromX': 2, 'fromY': 1, 'toX': 2, 'toY': 2},
               'waves': [{'cleared': [6, 7, 8], 'changed': [7, 0], 'moved': [3, 6, 0, 3, 4, 7, 1, 4, 5, 8, 2, 5],
                          'entered': [0, 3, 1, 1, 2, 2], 'points': 30}],
               'state': {'number': 1, 'checksum': 1492002274, 'score': 30}}".Replace('\'', '"'));

        public static Bench Online(IStore? store = null)
        {
            var bench = new Bench(store);
            bench.Client.Connect("token");
            bench.Welcome();
            return bench;
        }

        public static Bench Playing()
        {
            Bench bench = Online();
            bench.Client.Join(GameId);
            bench.Receive(new ServerMessage { Snapshot = TinySnapshot() });
            return bench;
        }

        public void Welcome()
        {
            Happen(SocketNews.Opened);
            Receive(new ServerMessage { Welcome = new Welcome { PlayerId = "me" } });
        }

        public void Happen(SocketNews next)
        {
            news.Enqueue(next);
            Client.Poll();
        }

        public void Receive(ServerMessage message) => Receive(message.ToBytes());

        public void Receive(byte[] frame) => Happen(SocketNews.Received(new ArraySegment<byte>(frame)));

        /// <summary>Polls once each millisecond, unless the app is not running.</summary>
        public void Pass(long ms, bool polling = true)
        {
            for (long end = Now + ms; Now < end;)
            {
                Now++;
                if (polling) Client.Poll();
            }
        }

        public void Reconnect()
        {
            if (HasSocket) Happen(SocketNews.Closed(0));
            Client.Check();
            Welcome();
        }

        public ISocket OpenSocket(Uri address)
        {
            Check.That(!HasSocket, "the old socket was dropped first");
            (SocketAddress, HasSocket) = (address, true);
            Openings.Add(Now);
            return new Socket(this);
        }

        public IHttpExchange Send(HttpQuestion question)
        {
            Questions.Add(question);
            return new Exchange(Answer(Questions.Count - 1));
        }

        public void Dispose() => Client.Dispose();

        private sealed class Socket : ISocket
        {
            private readonly Bench bench;

            public Socket(Bench bench) => this.bench = bench;

            public void Send(byte[] frame) => bench.Sent.Add(frame);

            public SocketNews Poll() => bench.news.Count > 0 ? bench.news.Dequeue() : default;

            public void Dispose() => bench.HasSocket = false;
        }

        private sealed class Exchange : IHttpExchange
        {
            private readonly HttpAnswer? answer;

            public Exchange(HttpAnswer? answer) => this.answer = answer;

            public HttpAnswer? Poll() => answer;

            public void Dispose() { }
        }
    }
}
