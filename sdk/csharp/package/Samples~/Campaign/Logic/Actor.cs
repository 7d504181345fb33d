#nullable enable
using System;
using System.Collections.Generic;
using Match3.Client;

namespace Match3.Sample
{
    /// <summary>One block on the screen.</summary>
    public sealed class Actor
    {
        public Actor(Block block, IBlockView view)
        {
            (Block, View) = (block, view);
            Put(block.At.X, block.At.Y);
        }

        /// <summary>As it was when it appeared. It may have moved since.</summary>
        public Block Block { get; }

        public IBlockView View { get; }

        /// <summary>Of its top left corner.</summary>
        public float X { get; private set; }

        public float Y { get; private set; }

        public float Scale { get; private set; }

        /// <summary>The length of a path in cells, where a portal counts as one.</summary>
        public static float LengthOf(IReadOnlyList<Waypoint> path)
        {
            float length = 0;
            for (int i = 1; i < path.Count; i++) length += LegLength(path, i);
            return length;
        }

        public void Put(float x, float y, float scale = 1)
        {
            (X, Y, Scale) = (x, y, scale);
            View.Place(x + (Block.Width / 2f), y + (Block.Height / 2f), scale);
        }

        /// <summary>
        /// Puts it this many cells along its way. It grows out of the edge, and shrinks into a portal.
        /// </summary>
        public void PutAlong(Fall fall, float distance)
        {
            IReadOnlyList<Waypoint> path = fall.Path;
            for (int i = 1; i < path.Count; i++)
            {
                float length = LegLength(path, i);
                if (distance >= length)
                {
                    distance -= length;
                    continue;
                }
                (Position from, Position to) = (path[i - 1].At, path[i].At);
                float part = path[i].ByPortal ? (float)Math.Round(distance) : distance / length;
                float scale = 1;
                if (path[i].ByPortal) scale = Math.Abs(1 - (2 * distance));
                else if (fall.IsNew && i == 1) scale = Math.Max(1 - (length - distance), 0);
                Put(Tweens.Between(from.X, to.X, part), Tweens.Between(from.Y, to.Y, part), scale);
                return;
            }
            Put(fall.Block.At.X, fall.Block.At.Y);
        }

        private static float LegLength(IReadOnlyList<Waypoint> path, int end)
        {
            (int right, int down) = (path[end].At.X - path[end - 1].At.X, path[end].At.Y - path[end - 1].At.Y);
            return path[end].ByPortal ? 1 : (float)Math.Sqrt((right * right) + (down * down));
        }
    }
}
