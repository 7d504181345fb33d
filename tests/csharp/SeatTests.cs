#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Match3.Client;

namespace Match3.Tests
{
    internal static class SeatTests
    {
        private static readonly Swap Winning = new(new Position(2, 1), new Position(2, 2));

        public static void TheFirstGameOfTheProtocolsPageGivesItsStepsInOrder()
        {
            using Bench bench = Bench.Playing();
            IReadOnlyList<Step> steps = Array.Empty<Step>();
            bench.Client.Updated += update => steps = update.Steps;
            bench.Receive(new ServerMessage { Update = Bench.TinyUpdate() });

            Check.Lists(
                steps.Select(step => $"{step.GetType().Name}{(step.WithPrevious ? "+" : "")} {step.Board}")
                    .Select(text => text.Replace('\n', '/')),
                "SwapStep G B G/B G B/R R R/",
                "ClearStep G B G/B G B/_ _ _/",
                "ChangeStep+ G B G/B G B/_ _ _/",
                "ScoreStep+ G B G/B G B/_ _ _/",
                "FallStep B R G/G B G/B G B/");
            CellChange jelly = ((ChangeStep)steps[2]).Changes.Single();
            Check.Equal((jelly.At, jelly.Before.FloorLayers, jelly.After.FloorLayers), (new Position(1, 2), 1, 0));
            Check.Lists(
                ((FallStep)steps[4]).Falls[6].Path.Select(point => point.At), new Position(0, -1), new Position(0, 0));
        }

        public static void AMoveIsSentAgainOnlyOnTheBoardThatItWasMadeOn()
        {
            using Bench bench = Bench.Playing();
            bench.Client.Swap(Winning);
            Check.That(!bench.Client.Swap(Winning), "a second move must wait");
            bench.Reconnect();
            bench.Receive(new ServerMessage { Snapshot = Bench.TinySnapshot() });
            Check.That(bench.LastSent.Move != null, "it is sent again");

            Snapshot later = Bench.TinySnapshot();
            later.State!.Number = 1;
            bench.Reconnect();
            bench.Receive(new ServerMessage { Snapshot = later });
            Check.That(bench.LastSent.Move == null && bench.Client.CanMove, "it counts as played");
        }

        public static void ADeclineEndsOnlyItsOwnOffer()
        {
            using Bench bench = Bench.Playing();
            Update offer = Bench.TinyUpdate();
            offer.State!.ContinueOffer = new ContinueOffer { Number = 1, TimeLeftMs = 5000 };
            bench.Receive(new ServerMessage { Update = offer });
            bench.Pass(2000);
            Check.Equal(bench.Client.Game!.ContinueTimeLeft, TimeSpan.FromSeconds(3));
            bench.Client.Resign();
            Check.Equal(bench.LastSent.Resign?.ContinueNumber, 1u);

            Snapshot granted = Bench.TinySnapshot();
            granted.State!.Number = 2;
            bench.Reconnect();
            bench.Receive(new ServerMessage { Snapshot = granted });
            Check.That(bench.LastSent.Resign == null && bench.Client.CanMove, "the game goes on");
        }

        public static void AnUpdateThatDoesNotAddUpLeavesTheBoardAndAsksForASnapshot()
        {
            using Bench bench = Bench.Playing();
            Board before = bench.Client.Game!.Board;
            Update update = Bench.TinyUpdate();
            update.Waves[0].Entered[1] = 1;
            bench.Sent.Clear();
            bench.Receive(new ServerMessage { Update = update });
            Check.That(bench.Client.Game.Board == before && bench.LastSent.Join != null, "it joins again");
        }

        public static void TheFirstCommitmentAndTheNonceOutlastARestart()
        {
            var store = new MemoryStore();
            byte[] NonceFor(byte fill)
            {
                using Bench bench = Bench.Online(store);
                bench.Client.Join(Bench.GameId);
                var offer = new Offer { GameId = Bench.GameId, Commitment = Enumerable.Repeat(fill, 32).ToArray() };
                bench.Receive(new ServerMessage { Offer = offer });
                return bench.LastSent.Ready!.Nonce;
            }
            Check.Same(NonceFor(1), NonceFor(2));
            var saves = new Saves(store, "https://example.invalid/prefix", new Events());
            Check.Equal(new SeedRecords(saves).CommitmentOf(Bench.GameId)![0], 1);
        }

        public static void ALockedInputMakesNoMoveAndHoldsABoosterBack()
        {
            using Bench bench = Bench.Playing();
            Update grant = Bench.TinyUpdate();
            grant.State!.Boosters = new Boosters { Shuffle = 1 };
            bench.Receive(new ServerMessage { Update = grant });
            BoardInput input = bench.Client.Input;
            input.IsLocked = true;
            input.Press(0.5f, 0.5f);
            input.Release(1.5f, 0.5f);
            input.Arm(Booster.Shuffle);
            bench.Pass(1);
            Check.That(bench.LastSent.Move == null, "nothing is sent");
            input.IsLocked = false;
            bench.Pass(1);
            Check.Equal(bench.LastSent.Move?.Boost?.Booster, Booster.Shuffle);
        }
    }
}
