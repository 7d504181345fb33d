#nullable enable
using System;
using System.Collections.Generic;
using System.Text;

namespace Match3.Client
{
    /// <summary>The cells of a game at one moment. It never changes, so an animation can keep it.</summary>
    public sealed class Board
    {
        private readonly Cell[] cells;

        internal Board(Layout layout, Cell[] cells)
        {
            Layout = layout;
            this.cells = cells;
        }

        public Layout Layout { get; }

        public int Width => Layout.Width;

        public int Height => Layout.Height;

        /// <summary>Row by row from the top left.</summary>
        public IReadOnlyList<Cell> Cells => cells;

        /// <summary>Every block once, row by row.</summary>
        public IEnumerable<Block> Blocks
        {
            get
            {
                for (uint index = 0; index < cells.Length; index++)
                {
                    Position at = Layout.PositionOf(index);
                    if (BlockAt(at) is Block block && block.At == at) yield return block;
                }
            }
        }

        public uint Checksum
        {
            get
            {
                uint sum = 2166136261;
                foreach (Cell cell in cells) sum = unchecked((sum ^ cell.Contents) * 16777619);
                return sum;
            }
        }

        public Cell this[Position at] =>
            Layout.Contains(at) ? cells[Layout.IndexOf(at)] : throw new ArgumentOutOfRangeException(nameof(at));

        public Cell this[int x, int y] => this[new Position(x, y)];

        /// <summary>Null if the cell is empty, or off the board.</summary>
        public Block? BlockAt(Position at) => Layout.Contains(at) ? Layout.BlockIn(at, this[at]) : null;

        /// <summary>The blocks' tokens in rows, with "_" for an empty cell and "." for a hole.</summary>
        public override string ToString()
        {
            int widest = 1;
            foreach (Block block in Blocks) widest = Math.Max(widest, block.Profile.Token.Length);
            var text = new StringBuilder();
            for (int i = 0; i < cells.Length; i++)
            {
                string token = Layout.ProfileOf(cells[i])?.Token ?? (cells[i].IsHole ? "." : "_");
                text.Append((i + 1) % Width == 0 ? token + "\n" : token.PadRight(widest + 1));
            }
            return text.ToString();
        }

        internal static Board Of(Snapshot snapshot)
        {
            var layout = new Layout(snapshot);
            Cell[] cells = snapshot.Cells.ConvertAll(contents => new Cell(contents)).ToArray();
            Malformed.Unless(
                Array.TrueForAll(cells, cell => cell.Block <= layout.Profiles.Count), "a block has no profile");
            var board = new Board(layout, cells);
            Malformed.Unless(board.Checksum == snapshot.State?.Checksum, "a snapshot's checksum is wrong");
            return board;
        }

        internal Cell[] CopyCells() => (Cell[])cells.Clone();
    }
}
