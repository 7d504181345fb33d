#nullable enable
using System;

namespace Match3.Client
{
    /// <summary>What is in one cell: a block, the floor under it and the cover over it.</summary>
    public readonly struct Cell : IEquatable<Cell>
    {
        private const uint BlockBits = 0xffff;

        public Cell(uint contents) => Contents = contents;

        /// <summary>All of it as one number, as the protocol has it.</summary>
        public uint Contents { get; }

        /// <summary>The block's place among the level's profiles, counted from 1. 0: there is no block.</summary>
        public int Block => Bits(0, 0xff);

        /// <summary>The layers or the moves that the block has left, or 0.</summary>
        public int Counter => Bits(8, 0xff);

        /// <summary>It is no part of the board.</summary>
        public bool IsHole => Bits(16, 0xff) == 1;

        /// <summary>Ingredients leave the board here.</summary>
        public bool IsExit => Bits(17, 1) == 1;

        public int FloorLayers => Bits(18, 3);

        /// <summary>0 for jelly. <see cref="Layout.FloorToken"/> names it.</summary>
        public int FloorKind => Bits(20, 15);

        public int CoverLayers => Bits(24, 15);

        /// <summary>0 for a lock. <see cref="Layout.CoverToken"/> names it.</summary>
        public int CoverKind => Bits(28, 15);

        public static bool operator ==(Cell left, Cell right) => left.Equals(right);

        public static bool operator !=(Cell left, Cell right) => !left.Equals(right);

        public bool Equals(Cell other) => Contents == other.Contents;

        public override bool Equals(object? obj) => obj is Cell other && Equals(other);

        public override int GetHashCode() => (int)Contents;

        /// <summary>The floor and the cover stay.</summary>
        internal Cell WithBlockOf(Cell source) => new((Contents & ~BlockBits) | (source.Contents & BlockBits));

        private int Bits(int shift, uint mask) => (int)((Contents >> shift) & mask);
    }

    /// <summary>A block where it stands. One of several cells stands at its top left.</summary>
    public readonly struct Block
    {
        internal Block(Position at, Cell cell, Profile profile)
        {
            At = at;
            Cell = cell;
            Profile = profile;
        }

        public Position At { get; }

        public Cell Cell { get; }

        /// <summary>Choose its picture by the profile's token.</summary>
        public Profile Profile { get; }

        /// <summary>In cells, and at least 1.</summary>
        public int Width => Math.Max((int)Profile.Width, 1);

        public int Height => Math.Max((int)Profile.Height, 1);
    }
}
