#nullable enable
using System.Collections.Generic;

namespace Match3.Client
{
    /// <summary>
    /// One thing to animate. An update's steps stand in the order in which to show them. Later releases may add kinds,
    /// so skip one that you do not know, and draw its <see cref="Board"/>.
    /// </summary>
    public abstract class Step
    {
        private protected Step() { }

        /// <summary>The board once this step is done.</summary>
        public Board Board { get; internal set; } = null!;

        /// <summary>It looks best if it starts together with the step before it.</summary>
        public bool WithPrevious { get; internal set; }
    }

    /// <summary>A booster is used. What it does follows.</summary>
    public sealed class BoostStep : Step
    {
        internal BoostStep(Booster booster, Swap? cells) => (Booster, Cells) = (booster, cells);

        public Booster Booster { get; }

        /// <summary>A free swap's two cells. A hammer, a row and a column aim at From.</summary>
        public Swap? Cells { get; }
    }

    /// <summary>Two blocks change places.</summary>
    public sealed class SwapStep : Step
    {
        internal SwapStep(Swap swap) => Swap = swap;

        public Swap Swap { get; }
    }

    /// <summary>A special is tapped.</summary>
    public sealed class TapStep : Step
    {
        internal TapStep(Position at) => At = at;

        public Position At { get; }
    }

    /// <summary>Specials or a booster fire. The board does not change yet.</summary>
    public sealed class FireStep : Step
    {
        internal FireStep(List<Firing> firings) => Firings = firings;

        /// <summary>In the order of firing.</summary>
        public IReadOnlyList<Firing> Firings { get; }
    }

    /// <summary>Blocks go.</summary>
    public sealed class ClearStep : Step
    {
        internal ClearStep(int wave, List<Block> blocks, List<Position> cells) =>
            (Wave, Blocks, Cells) = (wave, blocks, cells);

        /// <summary>The number of the wave in its cascade, from 1.</summary>
        public int Wave { get; }

        /// <summary>As they were, and each once.</summary>
        public IReadOnlyList<Block> Blocks { get; }

        /// <summary>All the cells that they stood in.</summary>
        public IReadOnlyList<Position> Cells { get; }
    }

    /// <summary>
    /// Cells change where they are: a layer goes, a countdown ticks, a floor spreads, a piece becomes another.
    /// </summary>
    public sealed class ChangeStep : Step
    {
        internal ChangeStep(List<CellChange> changes) => Changes = changes;

        public IReadOnlyList<CellChange> Changes { get; }
    }

    /// <summary>New specials appear, and generators throw pieces. Each replaces any block in its cell.</summary>
    public sealed class MakeStep : Step
    {
        internal MakeStep(List<MadeBlock> made) => Made = made;

        public IReadOnlyList<MadeBlock> Made { get; }
    }

    /// <summary>A wave has earned something.</summary>
    public sealed class ScoreStep : Step
    {
        internal ScoreStep(int points, List<int> collected, List<int> found, List<Position> generators) =>
            (Points, Collected, Found, Generators) = (points, collected, found, generators);

        public int Points { get; }

        /// <summary>For each of the goal's targets, how much nearer it came. Empty if none did.</summary>
        public IReadOnlyList<int> Collected { get; }

        /// <summary>The treasures that came free, by their places in <see cref="Layout.Treasures"/>.</summary>
        public IReadOnlyList<int> Found { get; }

        /// <summary>The generators whose pieces went straight to the goal.</summary>
        public IReadOnlyList<Position> Generators { get; }
    }

    /// <summary>Blocks fall and new pieces enter, all at once. So lift every block before you put any down.</summary>
    public sealed class FallStep : Step
    {
        internal FallStep(List<Fall> falls) => Falls = falls;

        /// <summary>The new pieces come last, in the order in which they enter.</summary>
        public IReadOnlyList<Fall> Falls { get; }
    }

    /// <summary>
    /// The board is rearranged, all at once. If pieces get other colors instead, a ChangeStep follows.
    /// </summary>
    public sealed class ShuffleStep : Step
    {
        internal ShuffleStep(List<(Position From, Position To)> moves) => Moves = moves;

        public IReadOnlyList<(Position From, Position To)> Moves { get; }
    }

    /// <summary>The goal is reached. In the steps that follow, the moves left become specials and fire.</summary>
    public sealed class FinaleStep : Step
    {
        internal FinaleStep() { }
    }

    /// <summary>The moves left earn points.</summary>
    public sealed class BonusStep : Step
    {
        internal BonusStep(int points) => Points = points;

        public int Points { get; }
    }
}
