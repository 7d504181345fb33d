#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Match3.Client;
using Match3.Sample;

namespace Match3.Tests
{
    /// <summary>The parts of the Unity sample that are free of Unity.</summary>
    internal static class SampleTests
    {
        private const float FrameSeconds = 0.04f;
        private const int MovesInGame = 15;

        public static void TheStepsAloneLeadToTheServersBoardOnEveryLevel()
        {
            using var player = new Player();
            var stage = new PaperStage();
            var presenter = new BoardPresenter(player.Client, stage, new InputLock(player.Client.Input));
            var seen = new HashSet<string>();
            player.Client.Updated += update => seen.UnionWith(update.Steps.SelectMany(CheckAndName));

            foreach (string level in Levels.All)
            {
                player.Play(Mode.Solo, level);
                for (int move = 0; move < MovesInGame && player.Client.CanMove; move++)
                {
                    player.PlayHint();
                    Check.That(player.Client.Input.IsLocked, "the input is locked during a move");
                    Settle(presenter);
                    stage.CheckThatItShows(player.Game.Board);
                    Check.Equal((presenter.Score, player.Client.Input.IsLocked), (player.Game.Score, false));
                }
                player.GiveUp();
                Settle(presenter);
            }
            player.Play(Mode.Solo, "boosted");
            player.Client.Boost(Booster.Shuffle);
            Server.Until(() => player.Client.CanMove, "the shuffle is answered");
            Settle(presenter);
            stage.CheckThatItShows(player.Game.Board);

            Check.Equal(stage.Redraws, Levels.All.Length + 1, "the number of whole drawings");
            Check.That(stage.Instances <= 12 * 12, "the pool makes no more views than a board has cells");
            string[] due = "Boost Swap Fire Clear Change Make Score Fall Shuffle Finale portal slide treasure".Split();
            Check.Same(due.Except(seen), Array.Empty<string>(), "what never happened");
        }

        public static void ARefusedSwapIsShownAtOnceAndSwingsBack()
        {
            using Bench bench = Bench.Online();
            var stage = new PaperStage();
            var presenter = new BoardPresenter(bench.Client, stage, new InputLock(bench.Client.Input));
            bench.Client.Join(Bench.GameId);
            bench.Receive(new ServerMessage { Snapshot = Bench.TinySnapshot() });

            bench.Client.Input.Press(0.5f, 0.5f);
            bench.Client.Input.Drag(0.6f, 0.5f);
            presenter.Advance(FrameSeconds);
            Check.That(presenter.Actors[new Position(1, 0)].X < 1, "the neighbor gives way");
            bench.Client.Input.Drag(1, 0.5f);
            bench.Pass(1);
            Settle(presenter);
            Check.Equal(presenter.Actors[new Position(1, 0)].Block.Profile.Token, "G");

            bench.Receive(new ServerMessage { Refusal = new Refusal { Reason = RefusalReason.NoMatch } });
            Settle(presenter);
            stage.CheckThatItShows(bench.Client.Game!.Board);
        }

        public static void ASnapshotCutsAnAnimationShort()
        {
            using Bench bench = Bench.Online();
            var stage = new PaperStage();
            var presenter = new BoardPresenter(bench.Client, stage, new InputLock(bench.Client.Input));
            bench.Client.Join(Bench.GameId);
            for (int frames = 0; frames < 15; frames++)
            {
                bench.Receive(new ServerMessage { Snapshot = Bench.TinySnapshot() });
                stage.CheckThatItShows(bench.Client.Game!.Board);
                bench.Receive(new ServerMessage { Update = Bench.TinyUpdate() });
                for (int i = 0; i < frames; i++) presenter.Advance(FrameSeconds);
            }
        }

        public static void TheInputStaysLockedUntilAllHaveLetGo()
        {
            using var bench = new Bench();
            var inputLock = new InputLock(bench.Client.Input);
            inputLock.Set("menu", true);
            inputLock.Set("animation", false);
            Check.That(bench.Client.Input.IsLocked, "the menu holds it");
            inputLock.Set("menu", false);
            Check.That(!bench.Client.Input.IsLocked, "it is free");
        }

        public static void TheMostExactPrefabWins()
        {
            var catalog = new BlockCatalog<string>("fallback");
            catalog.Add(Behavior.Line, BlockColor.Unspecified, "any line");
            catalog.Add(Behavior.Line, BlockColor.Red, "red line");
            catalog.Add("R|", "red column");
            string PrefabFor(string token, Behavior behavior, BlockColor color) =>
                catalog.PrefabFor(new Profile { Token = token, Behavior = behavior, Color = color });
            Check.Equal(PrefabFor("R|", Behavior.Line, BlockColor.Red), "red column");
            Check.Equal(PrefabFor("R-", Behavior.Line, BlockColor.Red), "red line");
            Check.Equal(PrefabFor("G-", Behavior.Line, BlockColor.Green), "any line");
            Check.Equal(PrefabFor("R", Behavior.Unspecified, BlockColor.Red), "fallback");
        }

        public static void TheFlowResumesAGameAndLeadsOnFromItsEnd()
        {
            var store = new MemoryStore();
            string unfinished;
            using (var before = new Player(store)) unfinished = before.Play(Mode.Campaign).Id;

            using var player = new Player(store, connects: false);
            var flow = new CampaignFlow(player.Client);
            Check.Equal(flow.Prompt, "Connecting");
            player.Connect();
            player.AwaitBoard(unfinished);
            Check.Equal(flow.Prompt, "");
            player.GiveUp();
            Check.Equal(flow.Prompt, "You lost. Tap to try again");
            flow.Confirm();
            Server.Until(() => player.Client.CanMove, "the next game starts");
        }

        private static void Settle(BoardPresenter presenter)
        {
            do presenter.Advance(FrameSeconds);
            while (!presenter.IsAtRest);
        }

        /// <summary>Each leg of a fall goes with gravity, one cell aslant, or through a portal.</summary>
        private static IEnumerable<string> CheckAndName(Step step)
        {
            yield return step.GetType().Name.Replace("Step", "");
            if (step is ScoreStep { Found: { Count: > 0 } }) yield return "treasure";
            Position down = step.Board.Layout.Gravity;
            foreach (Fall fall in (step as FallStep)?.Falls ?? Array.Empty<Fall>())
            {
                Check.Equal(fall.Path[^1].At, fall.Block.At, "a path's end");
                foreach (var (from, to) in fall.Path.Zip(fall.Path.Skip(1), (from, to) => (from.At, to)))
                {
                    (int x, int y) = (to.At.X - from.X, to.At.Y - from.Y);
                    (int along, int across) = ((x * down.X) + (y * down.Y), Math.Abs((x * down.Y) + (y * down.X)));
                    Check.That(
                        to.ByPortal || (across == 0 && along > 0) || (across, along) == (1, 1),
                        $"{from} leads to {to.At}");
                    yield return to.ByPortal ? "portal" : across > 0 ? "slide" : "straight";
                }
            }
        }
    }
}
