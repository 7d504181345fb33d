#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Match3.Client;

namespace Match3.Tests
{
    /// <summary>The table "The connection" of docs/client.md, row by row.</summary>
    internal static class LinkTests
    {
        public static void ItPingsAfterThreeSilentSecondsAndDropsAfterFiveMore()
        {
            using Bench bench = Bench.Online();
            Check.Equal(bench.SocketAddress?.ToString(), "wss://example.invalid/prefix/ws");
            bench.Pass(2999);
            Check.That(bench.LastSent.Ping == null, "it has not pinged yet");
            bench.Pass(1);
            Check.That(bench.LastSent.Ping != null, "it has pinged");
            bench.Pass(4999);
            Check.That(bench.Client.IsOnline, "it still waits");
            bench.Pass(1);
            Check.That(!bench.HasSocket, "it has dropped the socket");
        }

        public static void ItGivesAWelcomeEightSeconds()
        {
            using var bench = new Bench();
            bench.Client.Connect("token");
            bench.Pass(7999);
            Check.That(bench.HasSocket, "it still waits");
            bench.Pass(1);
            Check.That(!bench.HasSocket, "it has dropped the socket");
        }

        public static void RetriesDoubleUpToFourSecondsLessUpToHalfEvenIfEachIsWelcomed()
        {
            using Bench bench = Bench.Online();
            foreach (int longest in new[] { 250, 500, 1000, 2000, 4000, 4000 })
            {
                long closedAt = bench.Now;
                bench.Happen(SocketNews.Closed((int)CloseCode.TryAgain));
                while (!bench.HasSocket) bench.Pass(1);
                long waited = bench.Now - closedAt;
                Check.That(waited > longest / 2 && waited <= longest, $"{waited} ms is up to {longest}");
                bench.Welcome();
            }
        }

        public static void FourCloseCodesStopItUntilTheAppConnects()
        {
            for (int code = 4001; code <= 4004; code++)
            {
                using Bench bench = Bench.Online();
                var stops = new List<string>();
                bench.Client.Stopped += (why, error) => stops.Add($"{(int)why} {error?.Message}");
                bench.Receive(new ServerMessage { Error = new Error { Message = "because" } });
                bench.Happen(SocketNews.Closed(code));
                bench.Pass(10_000);
                bench.Client.Check();
                Check.Lists(stops, $"{code} because");
                Check.That(!bench.HasSocket, "it stays away");
                bench.Client.Connect();
                Check.That(bench.HasSocket, "it connects again");
            }
        }

        public static void AfterTheBackgroundItTestsTheLinkBrieflyOrReplacesItAtOnce()
        {
            using Bench bench = Bench.Playing();
            bench.Pass(1000, polling: false);
            bench.Client.Check();
            Check.Equal(bench.LastSent.Join?.GameId, Bench.GameId);
            bench.Pass(1500);
            Check.That(!bench.HasSocket, "an unanswered check drops the socket");

            bench.Reconnect();
            bench.Pass(8001, polling: false);
            bench.Client.Check();
            Check.Equal(bench.Openings.Last(), bench.Now, "the time of the new socket");
        }

        public static void AnAnswerThatWaitedThroughASlowFrameCounts()
        {
            using Bench bench = Bench.Online();
            bench.Pass(3000);
            bench.Pass(20_000, polling: false);
            bench.Receive(new ServerMessage { Pong = new PongMessage() });
            Check.That(bench.Client.IsOnline, "it is online");
        }

        public static void AHandlerThatThrowsLosesNoEvent()
        {
            using Bench bench = Bench.Playing();
            Update last = Bench.TinyUpdate();
            last.State!.Ending = new Ending { Reason = EndReason.OutOfMoves };
            int endings = 0;
            bench.Client.Updated += _ => throw new NotSupportedException();
            bench.Client.Ended += _ => endings++;
            Check.Throws<NotSupportedException>(() => bench.Receive(new ServerMessage { Update = last }));
            bench.Client.Poll();
            Check.Equal(endings, 1);
            Check.That(bench.Client.IsOnline, "the link is unharmed");
        }

        public static void AnAddressThatIsNotHttpIsRefusedByName()
        {
            var failure = Check.Throws<ArgumentException>(() => new Bench(server: "play.example.com:8080").Dispose());
            Check.That(failure.Message.Contains("play.example.com:8080"), failure.Message);
        }
    }
}
