#nullable enable
using System.Collections.Generic;
using System.Linq;
using Match3.Client;
using Match3.Sample;

namespace Match3.Tests
{
    /// <summary>A stage that only notes what it is told to show.</summary>
    internal sealed class PaperStage : IStage
    {
        private readonly View prefab = new();
        private readonly Pool<View> pool;
        private readonly HashSet<View> shown = new();
        private readonly Dictionary<Position, Cell> cells = new();

        public PaperStage() => pool = new Pool<View>(_ =>
        {
            Instances++;
            return new View();
        });

        public int Instances { get; private set; }

        public int Redraws { get; private set; }

        public IBlockView Take(Block block)
        {
            View view = pool.Take(prefab);
            view.Block = block;
            Check.That(shown.Add(view), "a view is in one use at a time");
            return view;
        }

        public void Return(IBlockView view)
        {
            Check.That(shown.Remove((View)view), "a view is returned once");
            pool.Return((View)view);
        }

        public void DrawLayout(Layout layout) => Redraws++;

        public void DrawCell(Position at, Cell cell) => cells[at] = cell;

        public void Flash(Position at, float brightness) =>
            Check.That(cells.ContainsKey(at), "a flash is on the board");

        public void CheckThatItShows(Board board)
        {
            static string Describe(Block block, float x, float y, float scale) =>
                $"{x},{y} {block.Profile.Token} {block.Cell.Counter} {scale}";
            Check.Same(
                shown.Select(view => Describe(view.Block, view.X, view.Y, view.Scale)).OrderBy(text => text),
                board.Blocks.Select(
                    block => Describe(block, block.At.X + (block.Width / 2f), block.At.Y + (block.Height / 2f), 1))
                    .OrderBy(text => text),
                "the blocks");
            foreach (var (at, cell) in cells)
            {
                if (board.Layout.Contains(at))
                {
                    Check.Equal(cell.Contents >> 16, board[at].Contents >> 16, $"the floor and cover of {at}");
                }
            }
        }

        private sealed class View : IBlockView
        {
            public Block Block { get; set; }

            public float X { get; private set; }

            public float Y { get; private set; }

            public float Scale { get; private set; }

            public void Place(float x, float y, float scale)
            {
                Check.That(float.IsFinite(x + y) && scale >= 0, "it is somewhere");
                (X, Y, Scale) = (x, y, scale);
            }
        }
    }
}
