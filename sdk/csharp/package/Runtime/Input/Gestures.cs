#nullable enable
using System;

namespace Match3.Client
{
    /// <summary>
    /// Reads swipes, taps and keys, in cells. It knows which blocks can be swapped at all, and nothing of matches. It
    /// follows mobile_client/core/view/gestures.cpp, and a test holds the two to the same results.
    /// </summary>
    internal sealed class Gestures
    {
        // A block that went any farther on a swipe that cannot count would look as if it had been swapped.
        private const float MaxFutilePull = 0.45f;

        // From here on, the neighbor's cell is the nearest.
        private const float HalfWay = 0.5f;

        private static readonly TouchTolerances DefaultTolerances =
            new() { SwipeDistance = 0.3f, SwipeDiagonal = 0.45f, SwipeStraight = 0.15f, TapReach = 0.45f };

        public Grip? Grip { get; private set; }

        public Position? Selection { get; private set; }

        public Position? Cursor { get; set; }

        public Booster Armed { get; private set; }

        /// <summary>With such a booster a tap strikes, and nothing can be dragged or selected.</summary>
        public bool IsAiming => Armed is Booster.Hammer or Booster.Row or Booster.Column;

        public void Hold(Booster booster)
        {
            bool wasAiming = IsAiming;
            Armed = booster;
            if (IsAiming != wasAiming) LetGo();
        }

        /// <summary>For when the board changes under the player. The cursor stays.</summary>
        public void LetGo() => (Grip, Selection) = (null, null);

        public void Press(Board board, int finger, float x, float y)
        {
            if (Grip != null && Grip.Finger != finger) return;
            // Put this way round, a coordinate that is not a number is off the board too.
            Grip = x >= 0 && x < board.Width && y >= 0 && y < board.Height ? new Grip(finger, x, y) : null;
            if (Grip != null) Cursor = null;
        }

        public Intent Drag(Game game, int finger, float x, float y) =>
            Grip?.Finger == finger ? Pull(game, Grip, x, y, lifted: false) : default;

        public Intent Release(Game game, int finger, float x, float y)
        {
            if (Grip is not Grip grip || grip.Finger != finger) return default;
            Intent swipe = Pull(game, grip, x, y, lifted: true);
            if (Grip == null) return swipe;
            if (grip.Strayed) return Cancel(finger);
            Grip = null;
            return Tap(game, grip.At, grip.StartX, grip.StartY, byKey: false);
        }

        public Intent Cancel(int finger)
        {
            if (Grip is not Grip grip || grip.Finger != finger) return default;
            Grip = null;
            return new Intent(IntentKind.SpringBack, new Swap(grip.At, grip.Partner));
        }

        public Intent Key(Game game, BoardKey key)
        {
            Board board = game.Board;
            if (Grip != null) return default;
            if (Cursor is not Position cursor)
            {
                Cursor = Selection ?? new Position(board.Width / 2, board.Height / 2);
                return default;
            }
            if (!board.Layout.Contains(cursor)) Cursor = cursor = default;
            if (key == BoardKey.Select) return Tap(game, cursor, cursor.X + HalfWay, cursor.Y + HalfWay, byKey: true);

            Position next = key switch
            {
                BoardKey.Left => Towards(cursor, -1, 0),
                BoardKey.Right => Towards(cursor, 1, 0),
                BoardKey.Up => Towards(cursor, 0, -1),
                BoardKey.Down => Towards(cursor, 0, 1),
                _ => cursor,
            };
            if (next == cursor || !board.Layout.Contains(next)) return default;
            Cursor = next;
            return Selection is Position selected ? Push(board, selected, next) : default;
        }

        // With no distance, every tap would be a swipe.
        private static TouchTolerances TolerancesOf(Game game) =>
            game.Snapshot.Look?.Touch is { SwipeDistance: > 0 } touch ? touch : DefaultTolerances;

        private static bool Swaps(Board board, Position at) =>
            board.BlockAt(at) is Block block && block.Profile.Swaps && block.Cell.CoverLayers == 0;

        private static Position Towards(Position at, float right, float down) => Math.Abs(right) >= Math.Abs(down)
            ? new Position(at.X + Math.Sign(right), at.Y)
            : new Position(at.X, at.Y + Math.Sign(down));

        private Intent Pull(Game game, Grip grip, float x, float y, bool lifted)
        {
            // The casts keep a runtime from computing with more digits than the C library has.
            (float right, float down) = ((float)(x - grip.StartX), (float)(y - grip.StartY));
            if (!float.IsFinite((float)((right * right) + (down * down)))) return default;
            if (IsAiming)
            {
                // A booster is dear, so sliding off the cell is the way to think again.
                grip.Strayed = Math.Floor(x) != grip.At.X || Math.Floor(y) != grip.At.Y;
                return default;
            }

            TouchTolerances limits = TolerancesOf(game);
            float larger = Math.Max(Math.Abs(right), Math.Abs(down));
            float smaller = Math.Min(Math.Abs(right), Math.Abs(down));
            if (larger >= limits.SwipeDistance / 2) grip.Strayed = true;
            // A diagonal swipe keeps its grip, so that a thumb which arcs into line still counts.
            bool diagonal = smaller > (float)(limits.SwipeDiagonal * larger);
            bool straight = smaller < (float)(limits.SwipeStraight * larger);

            Board board = game.Board;
            Position neighbor = Towards(grip.At, right, down);
            if (Swaps(board, grip.At))
            {
                bool givesWay = Swaps(board, neighbor) && !board.Layout.HasWall(grip.At, neighbor);
                float pulled = Math.Min(larger, givesWay && !diagonal ? 1 : MaxFutilePull);
                (grip.PulledX, grip.PulledY) = ((neighbor.X - grip.At.X) * pulled, (neighbor.Y - grip.At.Y) * pulled);
                grip.Partner = givesWay ? neighbor : grip.At;
            }

            bool farEnough = larger >= limits.SwipeDistance / (straight ? 2 : 1) || (lifted && larger >= HalfWay);
            return farEnough && !diagonal ? Push(board, grip.At, neighbor) : default;
        }

        private Intent Strike(Board board, Position at)
        {
            Cell cell = board[at];
            Profile? profile = board.Layout.ProfileOf(cell);
            bool oneCell = Armed == Booster.Hammer;
            if (cell.IsHole || (oneCell && profile == null && cell.FloorLayers == 0)) return default;
            bool futile = oneCell && profile is { Indestructible: true } && cell.CoverLayers == 0;
            return new Intent(futile ? IntentKind.Shiver : IntentKind.Strike, at);
        }

        /// <summary>A key only selects a tap special at first, since the arrows have no other way to swap it.</summary>
        private Intent Tap(Game game, Position at, float x, float y, bool byKey)
        {
            Board board = game.Board;
            if (IsAiming) return Strike(board, at);
            bool fires = Armed == Booster.Unspecified && Swaps(board, at) && board.BlockAt(at)!.Value.Profile.Taps;
            if (fires && (Selection != null ? Selection == at : !byKey)) return new Intent(IntentKind.Swap, at);
            if (Selection is Position selected)
            {
                Selection = null;
                bool inLine = (at.X == selected.X) != (at.Y == selected.Y);
                (float right, float down) = ((float)(x - (selected.X + HalfWay)), (float)(y - (selected.Y + HalfWay)));
                // The neighbor's far edge is a cell and a half from the middle of the selected one.
                bool inReach = Math.Max(Math.Abs(right), Math.Abs(down)) <= (float)(1.5f + TolerancesOf(game).TapReach);
                return inLine && inReach ? Push(board, selected, Towards(selected, right, down)) : default;
            }
            if (board.BlockAt(at) == null) return default;
            if (!Swaps(board, at)) return new Intent(IntentKind.Shiver, at);
            Selection = at;
            return new Intent(IntentKind.Select, at);
        }

        private Intent Push(Board board, Position from, Position to)
        {
            LetGo();
            if (board.BlockAt(from) == null) return default;
            if (!Swaps(board, from) || board.Layout.HasWall(from, to)) return new Intent(IntentKind.Shiver, from);
            if (Swaps(board, to)) return new Intent(IntentKind.Swap, new Swap(from, to));
            // The block in the way is the one to shiver. At an edge or a hole there is none.
            return new Intent(IntentKind.Shiver, board.BlockAt(to) != null ? to : from);
        }
    }
}
