#nullable enable
using System;

namespace Match3.Client
{
    /// <summary>A cell's place. X counts from the left and Y from the top, both from 0.</summary>
    public readonly struct Position : IEquatable<Position>
    {
        public Position(int x, int y)
        {
            X = x;
            Y = y;
        }

        public int X { get; }

        public int Y { get; }

        public static bool operator ==(Position left, Position right) => left.Equals(right);

        public static bool operator !=(Position left, Position right) => !left.Equals(right);

        public bool Equals(Position other) => X == other.X && Y == other.Y;

        public override bool Equals(object? obj) => obj is Position other && Equals(other);

        public override int GetHashCode() => (Y << 8) ^ X;

        public override string ToString() => $"{X},{Y}";
    }

    /// <summary>Two cells to exchange. The same cell twice is a tap.</summary>
    public readonly struct Swap : IEquatable<Swap>
    {
        public Swap(Position from, Position to)
        {
            From = from;
            To = to;
        }

        public Position From { get; }

        public Position To { get; }

        public bool IsTap => From == To;

        public static bool operator ==(Swap left, Swap right) => left.Equals(right);

        public static bool operator !=(Swap left, Swap right) => !left.Equals(right);

        public static Swap Tap(Position at) => new(at, at);

        public bool Equals(Swap other) => From == other.From && To == other.To;

        public override bool Equals(object? obj) => obj is Swap other && Equals(other);

        public override int GetHashCode() => (From.GetHashCode() << 16) ^ To.GetHashCode();

        public override string ToString() => IsTap ? From.ToString() : $"{From} and {To}";

        internal static Swap? Of(CellPair? pair) =>
            pair == null ? null : new Swap(new Position(pair.FromX, pair.FromY), new Position(pair.ToX, pair.ToY));

        internal CellPair ToMessage() => new() { FromX = From.X, FromY = From.Y, ToX = To.X, ToY = To.Y };
    }
}
