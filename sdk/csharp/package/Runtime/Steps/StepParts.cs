#nullable enable
using System.Collections.Generic;

namespace Match3.Client
{
    public enum FiringKind
    {
        /// <summary>It hits a rectangle, such as a row or a blast.</summary>
        Area,

        /// <summary>It hits every block of a color.</summary>
        Color,

        /// <summary>It flies to one cell.</summary>
        Flyer,
    }

    /// <summary>One thing that a special, a combination or a booster does.</summary>
    public sealed class Firing
    {
        internal Firing(FiringKind kind, Position from, List<Position> cells) =>
            (Kind, From, Cells) = (kind, from, cells);

        public FiringKind Kind { get; }

        public Position From { get; }

        /// <summary>The cells that it reaches, row by row and without holes.</summary>
        public IReadOnlyList<Position> Cells { get; }
    }

    public readonly struct CellChange
    {
        internal CellChange(Position at, Cell before, Cell after) => (At, Before, After) = (at, before, after);

        public Position At { get; }

        public Cell Before { get; }

        public Cell After { get; }
    }

    public readonly struct MadeBlock
    {
        internal MadeBlock(Block block, Position? generator) => (Block, Generator) = (block, generator);

        public Block Block { get; }

        /// <summary>The top left cell of the generator that threw it. Null for a special that a match made.</summary>
        public Position? Generator { get; }
    }

    /// <summary>One block's way to where it comes to rest.</summary>
    public sealed class Fall
    {
        internal Fall(Block block, bool isNew, List<Waypoint> path) => (Block, IsNew, Path) = (block, isNew, path);

        /// <summary>Where it comes to rest.</summary>
        public Block Block { get; }

        /// <summary>
        /// It was not on the board. Its path starts behind the cell in which it enters, as many cells back as it has
        /// pieces ahead of it there, plus one.
        /// </summary>
        public bool IsNew { get; }

        /// <summary>Where it starts, each place where it turns, and where it ends.</summary>
        public IReadOnlyList<Waypoint> Path { get; }
    }

    public readonly struct Waypoint
    {
        internal Waypoint(Position at, bool byPortal = false) => (At, ByPortal) = (at, byPortal);

        public Position At { get; }

        /// <summary>The block jumps here from the waypoint before. Otherwise it comes in a straight line.</summary>
        public bool ByPortal { get; }
    }
}
