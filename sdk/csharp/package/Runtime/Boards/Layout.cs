#nullable enable
using System;
using System.Collections.Generic;

namespace Match3.Client
{
    /// <summary>What never changes during a game: the board's size, its kinds of block, and its terrain.</summary>
    public sealed class Layout
    {
        private const int MinSide = 3;
        private const int MaxSide = 12;
        private const int MaxProfiles = 255;

        private readonly BoardTerrain terrain;
        private readonly List<(Position First, Position Second)> walls;
        private readonly List<(Position From, Position To)> portals;

        /// <summary>
        /// For each cell of a large block, its top left cell. Such blocks never move, and no new ones come.
        /// </summary>
        private readonly Position[] corners;

        internal Layout(Snapshot snapshot)
        {
            Malformed.Unless(
                snapshot.Width is >= MinSide and <= MaxSide && snapshot.Height is >= MinSide and <= MaxSide,
                "the board's size is out of range");
            Width = (int)snapshot.Width;
            Height = (int)snapshot.Height;
            Malformed.Unless(snapshot.Cells.Count == Width * Height, "the cells do not fill the board");

            Profiles = snapshot.Profiles;
            Malformed.Unless(Profiles.Count <= MaxProfiles, "there are too many profiles");
            Malformed.Unless(
                snapshot.Profiles.TrueForAll(each => Math.Max(each.Width, each.Height) <= MaxSide),
                "a block is too large");

            terrain = snapshot.Terrain ?? new BoardTerrain();
            Malformed.Unless(terrain.Direction is >= 0 and <= Direction.Right, "blocks fall in an unknown direction");
            walls = PairsOf(terrain.Walls);
            portals = PairsOf(terrain.Portals);
            Treasures = PairsOf(terrain.Treasures);
            Spawners = terrain.Spawners.ConvertAll(spawner => PositionOf(spawner.Cell));
            corners = FindCorners(snapshot.Cells);
        }

        public int Width { get; }

        public int Height { get; }

        /// <summary>Every kind of block that the level can bring.</summary>
        public IReadOnlyList<Profile> Profiles { get; }

        /// <summary>One cell's step in the direction in which blocks fall. Down is 0,1.</summary>
        public Position Gravity => terrain.Direction switch
        {
            Direction.Up => new Position(0, -1),
            Direction.Left => new Position(-1, 0),
            Direction.Right => new Position(1, 0),
            _ => new Position(0, 1),
        };

        /// <summary>Neighbors between which nothing is swapped or falls.</summary>
        public IReadOnlyList<(Position First, Position Second)> Walls => walls;

        public IReadOnlyList<(Position From, Position To)> Portals => portals;

        public IReadOnlyList<(Position TopLeft, Position BottomRight)> Treasures { get; }

        public IReadOnlyList<Position> Spawners { get; }

        public bool Contains(Position at) => at.X >= 0 && at.X < Width && at.Y >= 0 && at.Y < Height;

        public bool HasWall(Position first, Position second) =>
            walls.Contains((first, second)) || walls.Contains((second, first));

        /// <summary>Null if the cell has no block.</summary>
        public Profile? ProfileOf(Cell cell) =>
            cell.Block >= 1 && cell.Block <= Profiles.Count ? Profiles[cell.Block - 1] : null;

        /// <summary>Its name in level files, such as "CARPET". Jelly is "JELLY", and a bare floor null.</summary>
        public string? FloorToken(Cell cell)
        {
            if (cell.FloorLayers == 0 || cell.FloorKind > terrain.Floors.Count) return null;
            return cell.FloorKind == 0 ? "JELLY" : terrain.Floors[cell.FloorKind - 1].Token;
        }

        /// <summary>Its name in level files, such as "ICE". A lock is "LOCK", and no cover null.</summary>
        public string? CoverToken(Cell cell)
        {
            if (cell.CoverLayers == 0 || cell.CoverKind > terrain.Covers.Count) return null;
            return cell.CoverKind == 0 ? "LOCK" : terrain.Covers[cell.CoverKind - 1].Token;
        }

        internal bool HasPortal(Position from, Position to) => portals.Contains((from, to));

        internal int IndexOf(Position at) => (at.Y * Width) + at.X;

        internal Position PositionOf(uint index)
        {
            Malformed.Unless(index < Width * Height, "a cell is off the board");
            return new Position((int)index % Width, (int)index / Width);
        }

        internal List<(Position, Position)> PairsOf(List<uint> indexes)
        {
            Malformed.Unless(indexes.Count % 2 == 0, "a list of pairs has one left over");
            var pairs = new List<(Position, Position)>(indexes.Count / 2);
            for (int i = 0; i < indexes.Count; i += 2) pairs.Add((PositionOf(indexes[i]), PositionOf(indexes[i + 1])));
            return pairs;
        }

        internal Block? BlockIn(Position at, Cell cell)
        {
            if (ProfileOf(cell) is not Profile profile) return null;
            return new Block(profile.Width > 1 || profile.Height > 1 ? corners[IndexOf(at)] : at, cell, profile);
        }

        private Position[] FindCorners(List<uint> cells)
        {
            var found = new Position[cells.Count];
            for (int i = 0; i < found.Length; i++) found[i] = PositionOf((uint)i);
            for (int i = 0; i < found.Length; i++)
            {
                var cell = new Cell(cells[i]);
                if (ProfileOf(cell) is not Profile profile || IndexOf(found[i]) != i) continue;
                var block = new Block(found[i], cell, profile);
                for (int y = block.At.Y; y < Math.Min(block.At.Y + block.Height, Height); y++)
                {
                    for (int x = block.At.X; x < Math.Min(block.At.X + block.Width, Width); x++)
                    {
                        int index = IndexOf(new Position(x, y));
                        if (new Cell(cells[index]).Block == cell.Block) found[index] = block.At;
                    }
                }
            }
            return found;
        }
    }
}
