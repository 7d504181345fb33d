#nullable enable
using System;
using System.Collections.Generic;

namespace Match3.Client
{
    /// <summary>Finds the cells that a wave's shots reach.</summary>
    internal static class Firings
    {
        /// <summary>Leaves out a shot of a kind that only a later server knows.</summary>
        public static List<Firing> Of(List<Shot> shots, Board board)
        {
            var firings = new List<Firing>(shots.Count);
            foreach (Shot shot in shots)
            {
                Position from = board.Layout.PositionOf(shot.At);
                if (shot.Area is Area area)
                {
                    firings.Add(new Firing(FiringKind.Area, from, CellsWhere(board, at => Reaches(area, from, at))));
                }
                else if (shot.Color is BlockColor color)
                {
                    List<Position> cells = CellsWhere(board, at => board.BlockAt(at)?.Profile.Color == color);
                    firings.Add(new Firing(FiringKind.Color, from, cells));
                }
                else if (shot.LandsOn is uint index)
                {
                    firings.Add(new Firing(FiringKind.Flyer, from, new() { board.Layout.PositionOf(index) }));
                }
            }
            return firings;
        }

        private static bool Reaches(Area area, Position from, Position at)
        {
            (int right, int down) = (at.X - from.X, at.Y - from.Y);
            return right >= area.Left && right <= area.Right && down >= area.Top && down <= area.Bottom;
        }

        private static List<Position> CellsWhere(Board board, Predicate<Position> isHit)
        {
            var cells = new List<Position>();
            for (uint index = 0; index < board.Cells.Count; index++)
            {
                Position at = board.Layout.PositionOf(index);
                if (!board[at].IsHole && isHit(at)) cells.Add(at);
            }
            return cells;
        }
    }
}
