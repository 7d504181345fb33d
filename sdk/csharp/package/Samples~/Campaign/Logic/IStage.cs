#nullable enable
using Match3.Client;

namespace Match3.Sample
{
    /// <summary>What the logic needs of the visuals. Lengths are in cells from the board's top left corner.</summary>
    public interface IStage
    {
        /// <summary>A view for this block, which may have shown another before.</summary>
        IBlockView Take(Block block);

        void Return(IBlockView view);

        /// <summary>Starts afresh, with the board's size, walls and portals.</summary>
        void DrawLayout(Layout layout);

        /// <summary>Draws what stays in a cell: its tile, floor and cover.</summary>
        void DrawCell(Position at, Cell cell);

        /// <summary>Lights a cell that a special hits, from 0 to 1.</summary>
        void Flash(Position at, float brightness);
    }

    public interface IBlockView
    {
        /// <summary>Puts its center here.</summary>
        void Place(float x, float y, float scale);
    }
}
