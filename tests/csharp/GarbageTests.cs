#nullable enable
using System;
using Match3.Client;
using Match3.Sample;

namespace Match3.Tests
{
    internal static class GarbageTests
    {
        private const int FrameMs = 16;

        public static void IdleMinutesAllocateNothingHeartbeatsIncluded()
        {
            using Bench bench = Bench.Playing();
            var presenter = new BoardPresenter(bench.Client, new PaperStage(), new InputLock(bench.Client.Input));
            byte[] pong = new ServerMessage { Pong = new PongMessage() }.ToBytes();
            Check.Equal(BytesAllocatedBy(frames: 10_000, () =>
            {
                int sent = bench.Sent.Count;
                bench.Pass(FrameMs - 1, polling: false);
                bench.Pass(1);
                if (bench.Sent.Count > sent) bench.Receive(pong);
                presenter.Advance(FrameMs / 1000f);
                ReadAsAGameDoes(bench.Client);
            }), 0);
            Check.That(bench.Sent.Count > 100 && bench.Openings.Count == 1, "heartbeats kept the one socket alive");
        }

        public static void AnIdleFrameOnARealSocketAllocatesNothing()
        {
            using var player = new Player();
            player.Play(Mode.Solo, "plain");
            player.PlayHint();
            Check.Equal(BytesAllocatedBy(frames: 10_000, () =>
            {
                player.Client.Poll();
                ReadAsAGameDoes(player.Client);
            }), 0);
            Check.That(player.Client.IsOnline, "it is online");
        }

        public static void TheMeasureSeesOneSmallObject() =>
            Check.That(BytesAllocatedBy(frames: 1, () => GC.KeepAlive(new object())) > 0, "it counts");

        /// <summary>
        /// The first round is not counted, since the runtime itself allocates when it first runs some code.
        /// </summary>
        private static long BytesAllocatedBy(int frames, Action frame)
        {
            long allocated = 0;
            for (int round = 0; round < 2; round++)
            {
                long before = GC.GetAllocatedBytesForCurrentThread();
                for (int i = 0; i < frames; i++) frame();
                allocated = GC.GetAllocatedBytesForCurrentThread() - before;
            }
            return allocated;
        }

        private static void ReadAsAGameDoes(Match3Client client)
        {
            Game game = client.Game!;
            client.Input.Place(0, 0, 1, 1);
            client.Input.Drag(1, 1);
            Check.That(client.CanMove && game.TimeLeft == TimeSpan.Zero, "the player can move");
            Check.That(game.Board.BlockAt(game.Hint?.From ?? default) != null, "there is a block to move");
        }
    }
}
