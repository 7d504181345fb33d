#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Match3.Client;

namespace Match3.Tests
{
    /// <summary>What the real server sent, damaged at random. A failure prints the damaged bytes.</summary>
    internal static class MutationTests
    {
        private const int Seed = 21;
        private const int MutantsOfEach = 300;

        public static void ADamagedFrameNeverCrashesItOrGivesAWrongBoard()
        {
            var random = new Random(Seed);
            var outcomes = new HashSet<string>();
            foreach (string level in new[] { "everything", "at-once" })
            {
                var (gameId, frames, boards) = Record(level);
                for (int damaged = 0; damaged < frames.Count; damaged++)
                {
                    for (int i = 0; i < MutantsOfEach; i++)
                    {
                        byte[] mutant = Mutate(frames[damaged], random);
                        Blame(mutant, () => outcomes.Add(Survive(gameId, frames, damaged, mutant, boards)));
                    }
                }
            }
            Check.Lists(outcomes.OrderBy(outcome => outcome), "desync", "harmless", "malformed");
        }

        public static void ADamagedAnswerFailsItsCallAndNothingElse()
        {
            using var player = new Player();
            player.Play(Mode.Solo, "plain");
            player.GiveUp();
            byte[] answer = Encoding.UTF8.GetBytes(Server.Await(player.Client.Api.GetMeExport()).ToJson());
            var random = new Random(Seed);
            var outcomes = new HashSet<FailureKind?>();
            using Bench bench = Bench.Online();
            foreach (byte[] mutant in Enumerable.Range(0, 10 * MutantsOfEach).Select(_ => Mutate(answer, random)))
            {
                bench.Answer = _ => new HttpAnswer(200, mutant);
                Call<ExportResponse> call = bench.Client.Api.GetMeExport();
                Blame(mutant, () => bench.Pass(2));
                Check.That(call.IsCompleted, "the call ends");
                outcomes.Add(call.Failure?.Kind);
            }
            Check.Lists(outcomes.OrderBy(kind => kind), null, FailureKind.Malformed);
        }

        public static void DeepJsonAndLongListsAreRefusedBeforeTheyCostMemory()
        {
            Check.Throws<FormatException>(() => Me.FromJson(new string('[', 1_000_000)));
            byte[] emptyWaves = Enumerable.Repeat(new byte[] { 0x12, 0 }, 500_000).SelectMany(wave => wave).ToArray();
            Check.Throws<FormatException>(() => Update.FromBytes(emptyWaves));
        }

        private static string CellsOf(Board board) => string.Join(" ", board.Cells.Select(cell => cell.Contents));

        private static void Blame(byte[] mutant, Action action)
        {
            try
            {
                action();
            }
            catch (Exception failure)
            {
                throw new InvalidOperationException($"after {Convert.ToBase64String(mutant)}", failure);
            }
        }

        /// <summary>A game's offer, snapshot and updates, and each board that the server had.</summary>
        private static (string GameId, List<byte[]> Frames, HashSet<string> Boards) Record(string level)
        {
            using var player = new Player();
            var (frames, boards) = (new List<byte[]>(), new HashSet<string>());
            player.Network.Heard += news => frames.Add(news.Frame.ToArray());
            boards.Add(CellsOf(player.Play(Mode.Solo, level).Board));
            for (int move = 0; move < 3 && player.Client.CanMove; move++)
            {
                player.PlayHint();
                boards.Add(CellsOf(player.Game.Board));
            }
            return (player.Game.Id, frames.FindAll(frame => ServerMessage.FromBytes(frame).Lobby == null), boards);
        }

        private static string Survive(
            string gameId, List<byte[]> frames, int damaged, byte[] mutant, HashSet<string> boards)
        {
            using Bench bench = Bench.Online();
            string outcome = "harmless";
            bench.Client.Desynced += () => outcome = "desync";
            bench.Client.Join(gameId);
            frames.GetRange(0, damaged).ForEach(bench.Receive);
            bench.Receive(mutant);

            if (bench.Client.Game is Game game)
            {
                Check.That(boards.Contains(CellsOf(game.Board)), "the board is one that the server had");
                foreach (Block block in game.Board.Blocks) bench.Client.Input.Press(block.At.X, block.At.Y);
                bench.Client.Input.Release(0, 0);
            }
            if (!bench.Failures.Exists(failure => failure.Kind == FailureKind.Malformed)) return outcome;
            Check.That(!bench.HasSocket, "the socket is dropped");
            bench.Pass(250);
            Check.That(bench.HasSocket, "another is opened");
            return "malformed";
        }

        private static byte[] Mutate(byte[] original, Random random)
        {
            var bytes = new List<byte>(original);
            for (int changes = 1 + random.Next(2); changes > 0 && bytes.Count > 0; changes--)
            {
                int at = random.Next(bytes.Count);
                // Most keep the length, which lets them past the framing.
                switch (random.Next(10))
                {
                    case 0: bytes.RemoveRange(at, bytes.Count - at); break;
                    case 1: bytes.Insert(at, (byte)random.Next(256)); break;
                    case 2: bytes.RemoveAt(at); break;
                    case 3 or 4: bytes[at] = (byte)random.Next(256); break;
                    case 5 or 6: bytes[at] = bytes[random.Next(bytes.Count)]; break;
                    default: bytes[at] ^= (byte)(1 << random.Next(7)); break;
                }
            }
            return bytes.ToArray();
        }
    }
}
