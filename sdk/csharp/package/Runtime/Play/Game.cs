#nullable enable
using System;
using System.Collections.Generic;

namespace Match3.Client
{
    /// <summary>The joined game, as the server last told it: a snapshot, with each later update applied.</summary>
    public sealed class Game
    {
        private const int SeatsInDuel = 2;

        private readonly Func<long> clock;
        private readonly byte[]? offeredCommitment;
        private long toldAt;

        internal Game(Snapshot snapshot, byte[]? offeredCommitment, Func<long> clock)
        {
            Malformed.Unless(
                snapshot.Commitment.Length is 0 or SeedRecords.DigestBytes, "a commitment is not 32 bytes");
            this.clock = clock;
            this.offeredCommitment = offeredCommitment;
            Snapshot = snapshot;
            State = Checked(snapshot.State);
            Board = Board.Of(snapshot);
            Take(State);
        }

        /// <summary>It has what does not change, such as the level's Goal, Allowance and Look.</summary>
        public Snapshot Snapshot { get; }

        /// <summary>
        /// The latest, with all that the properties here leave out, such as TargetsLeft and ContinueOffer.
        /// </summary>
        public State State { get; private set; }

        /// <summary>At rest, and checked against the server's checksum.</summary>
        public Board Board { get; private set; }

        public string Id => Snapshot.GameId;

        public Mode Mode => Snapshot.Mode;

        public int Score => Count(State.Score);

        /// <summary>0 where there is no limit.</summary>
        public int MovesLeft => Count(State.MovesLeft);

        /// <summary>Some legal swap or tap, in the campaign and in practice.</summary>
        public Swap? Hint =>
            Swap.Of(State.Hint) is Swap hint && Board.Layout.Contains(hint.From) && Board.Layout.Contains(hint.To)
                ? hint
                : null;

        /// <summary>Null unless it is a duel.</summary>
        public Turn? Turn { get; private set; }

        /// <summary>Always, unless it is a duel.</summary>
        public bool IsMyTurn => Turn == null || Turn.Seat == Snapshot.Seat;

        public bool IsOver => State.Ending != null;

        /// <summary>The verdict, stars and place of this seat. Null until the game is over.</summary>
        public SeatResult? Result =>
            Snapshot.Seat < State.Ending?.Seats.Count ? State.Ending.Seats[(int)Snapshot.Seat] : null;

        /// <summary>Whether the server could have chosen the player's luck.</summary>
        public SeedCheck Seed { get; private set; }

        /// <summary>What is left now of the time limit, or of the duel's turn. Zero if there is none.</summary>
        public TimeSpan TimeLeft => IsOver || State.Finished || State.ContinueOffer != null
            ? TimeSpan.FromMilliseconds(State.TimeLeftMs)
            : RunDown(State.TimeLeftMs);

        /// <summary>How much longer the game waits for a continue.</summary>
        public TimeSpan ContinueTimeLeft => RunDown(State.ContinueOffer?.TimeLeftMs ?? 0);

        public int BoostersLeft(Booster booster) => Count(booster switch
        {
            Booster.Hammer => State.Boosters?.Hammer,
            Booster.FreeSwap => State.Boosters?.FreeSwap,
            Booster.Shuffle => State.Boosters?.Shuffle,
            Booster.ExtraMoves => State.Boosters?.ExtraMoves,
            Booster.StartingSpecials => State.Boosters?.StartingSpecials,
            Booster.Row => State.Boosters?.Row,
            Booster.Column => State.Boosters?.Column,
            _ => null,
        } ?? 0);

        internal static int Count(uint value) => (int)Math.Min(value, int.MaxValue);

        internal static State Checked(State? state)
        {
            if (state == null) throw new FormatException("the game's state is missing");
            Malformed.Unless(state.Ending?.Reason != EndReason.Unspecified, "an ending has no reason");
            Malformed.Unless(state.Secret.Length is 0 or SeedRecords.DigestBytes, "a secret is not 32 bytes");
            // An app may use the seat as an index.
            Malformed.Unless(
                state.Turn is null or { Seat: < SeatsInDuel, Scores: { Count: <= SeatsInDuel } }, "a bad turn");
            return state;
        }

        /// <summary>
        /// Null, with nothing changed, if the update does not fit this board or lead to its own checksum.
        /// </summary>
        internal List<Step>? Apply(Update update)
        {
            List<Step>? steps = Diff.Apply(Board, update, out Board after);
            if (steps == null) return null;
            Board = after;
            Take(update.State!);
            return steps;
        }

        private void Take(State state)
        {
            State = state;
            Turn = state.Turn ?? Turn;
            toldAt = clock();
            if (IsOver) Seed = SeedRecords.Check(Snapshot, offeredCommitment, state.Secret);
        }

        private TimeSpan RunDown(uint toldMs) =>
            TimeSpan.FromMilliseconds(toldMs - Math.Clamp(clock() - toldAt, 0, toldMs));
    }
}
