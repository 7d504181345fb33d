#nullable enable
using System.Collections.Generic;

namespace Match3.Client
{
    /// <summary>Works out the ways that blocks take in one wave, from its slides and sources.</summary>
    internal sealed class Paths
    {
        private readonly Board board;
        private readonly Layout layout;
        private readonly List<Position> sources;
        private readonly List<(Position RestsAt, Position From, Position To)> slides = new();
        private readonly int[] queued;

        public Paths(Board board, Wave wave)
        {
            this.board = board;
            layout = board.Layout;
            sources = wave.Sources.ConvertAll(layout.PositionOf);
            queued = new int[board.Cells.Count];

            List<Position> places = wave.Slides.ConvertAll(layout.PositionOf);
            Malformed.Unless(places.Count % 3 == 0, "a slide lacks a cell");
            for (int i = 0; i < places.Count; i += 3) slides.Add((places[i], places[i + 1], places[i + 2]));
        }

        public List<Waypoint> OfMoved(Position from, Position restsAt) => Finish(new() { new Waypoint(from) }, restsAt);

        /// <summary>Call it for the new pieces in their order.</summary>
        public List<Waypoint> OfEntered(int piece, Position restsAt)
        {
            Position entry = piece < sources.Count ? sources[piece] : HeadOfLane(restsAt);
            int back = ++queued[layout.IndexOf(entry)];
            var start = new Position(entry.X - (back * layout.Gravity.X), entry.Y - (back * layout.Gravity.Y));
            return Finish(new() { new Waypoint(start), new Waypoint(entry) }, restsAt);
        }

        private static void GoTo(List<Waypoint> path, Position at, bool byPortal = false)
        {
            if (path[^1].At != at) path.Add(new Waypoint(at, byPortal));
        }

        private List<Waypoint> Finish(List<Waypoint> path, Position restsAt)
        {
            foreach (var slide in slides)
            {
                if (slide.RestsAt != restsAt) continue;
                GoTo(path, slide.From);
                GoTo(path, slide.To, layout.HasPortal(slide.From, slide.To));
            }
            GoTo(path, restsAt);
            return path;
        }

        /// <summary>The first cell, other than a hole, of the lane in which the piece began to fall.</summary>
        private Position HeadOfLane(Position restsAt)
        {
            int firstSlide = slides.FindIndex(slide => slide.RestsAt == restsAt);
            Position head = firstSlide < 0 ? restsAt : slides[firstSlide].From;
            Position down = layout.Gravity;
            for (Position at = head; layout.Contains(at); at = new Position(at.X - down.X, at.Y - down.Y))
            {
                if (!board[at].IsHole) head = at;
            }
            return head;
        }
    }
}
