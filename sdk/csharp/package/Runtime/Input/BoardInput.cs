#nullable enable

namespace Match3.Client
{
    /// <summary>
    /// Turns touches and keys into moves, with the level's tolerances, and plays them. Each method says what came of
    /// it, for a sound or a shiver. While the player cannot move, they do nothing.
    /// </summary>
    public sealed class BoardInput
    {
        private readonly Seat seat;
        private readonly Gestures gestures = new();
        private (float Left, float Top, float Width, float Height) place = (0, 0, 1, 1);

        internal BoardInput(Seat seat) => this.seat = seat;

        /// <summary>Set it while you animate, so that the player only ever moves on the board that they see.</summary>
        public bool IsLocked { get; set; }

        public Position? Selection => gestures.Selection;

        /// <summary>The keyboard's cell, once a key has been pressed.</summary>
        public Position? Cursor => gestures.Cursor;

        /// <summary>The block under the finger, or null.</summary>
        public Grip? Grip => gestures.Grip;

        public Booster Armed => gestures.Armed;

        /// <summary>
        /// Says where the board's top left corner is and how large a cell, in the units of your touches. Where y grows
        /// upwards, as in Unity, the height is negative. Until then, touches are in cells.
        /// </summary>
        public void Place(float left, float top, float cellWidth, float cellHeight)
        {
            // A finger that is down was measured against the old layout.
            if (place != (left, top, cellWidth, cellHeight)) gestures.LetGo();
            place = (left, top, cellWidth, cellHeight);
        }

        /// <summary>A finger comes down. Others are ignored until it lifts.</summary>
        public void Press(float x, float y, int finger = 0)
        {
            if (Unlocked() is Game game) gestures.Press(game.Board, finger, Column(x), Row(y));
        }

        public Intent Drag(float x, float y, int finger = 0) =>
            Unlocked() is Game game ? Act(gestures.Drag(game, finger, Column(x), Row(y))) : default;

        public Intent Release(float x, float y, int finger = 0) =>
            Unlocked() is Game game ? Act(gestures.Release(game, finger, Column(x), Row(y))) : default;

        /// <summary>The system has taken the touch away.</summary>
        public Intent Cancel(int finger = 0) => Unlocked() != null ? gestures.Cancel(finger) : default;

        /// <summary>An arrow moves a cursor, or swaps the selected block.</summary>
        public Intent Key(BoardKey key)
        {
            if (key != BoardKey.Cancel) return Unlocked() is Game game ? Act(gestures.Key(game, key)) : default;
            Disarm();
            return default;
        }

        /// <summary>
        /// Aims a hammer, a row or a column with the next tap, or makes the next swap a free one. The other boosters
        /// are used as soon as the input is not locked. Unspecified takes it back.
        /// </summary>
        /// <returns>False, with nothing armed, if the player cannot move, or cannot have that booster.</returns>
        public bool Arm(Booster booster)
        {
            bool possible = CanUse(booster);
            gestures.Hold(possible ? booster : Booster.Unspecified);
            UseArmed();
            return possible || booster == Booster.Unspecified;
        }

        internal void UseArmed()
        {
            bool needsCells = gestures.IsAiming || Armed == Booster.FreeSwap;
            if (Armed != Booster.Unspecified && !needsCells && !IsLocked) seat.Play(new PlayerMove(Armed, null));
        }

        internal void Disarm()
        {
            gestures.Hold(Booster.Unspecified);
            gestures.LetGo();
        }

        internal void BoardChanged()
        {
            gestures.LetGo();
            if (!CanUse(Armed)) Disarm();
        }

        internal void Reset()
        {
            Disarm();
            gestures.Cursor = null;
        }

        private bool CanUse(Booster booster) => seat.CanMove(booster) && seat.MayHave(booster);

        private float Column(float x) => (float)((float)(x - place.Left) / place.Width);

        private float Row(float y) => (float)((float)(y - place.Top) / place.Height);

        private Game? Unlocked()
        {
            if (!IsLocked && seat.CanMove(Booster.Unspecified)) return seat.Game;
            gestures.LetGo();
            return null;
        }

        private Intent Act(Intent intent)
        {
            if (intent.Kind == IntentKind.Strike) seat.Play(new PlayerMove(Armed, intent.Cells));
            if (intent.Kind == IntentKind.Swap)
            {
                seat.Play(new PlayerMove(Armed == Booster.FreeSwap ? Armed : Booster.Unspecified, intent.Cells));
            }
            return intent;
        }
    }
}
