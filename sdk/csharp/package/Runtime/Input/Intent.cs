#nullable enable

namespace Match3.Client
{
    public enum BoardKey
    {
        Left = 1,
        Right,
        Up,
        Down,

        /// <summary>Selects the block under the cursor, or fires a tap special that is selected already.</summary>
        Select,

        /// <summary>Drops the selection and any armed booster.</summary>
        Cancel,
    }

    public enum IntentKind
    {
        None,

        /// <summary>Cells.From is selected.</summary>
        Select,

        /// <summary>A swap, or a tap that fires a special. It has been played.</summary>
        Swap,

        /// <summary>The armed booster has been used on Cells.From.</summary>
        Strike,

        /// <summary>Cells.From was pushed, and cannot go.</summary>
        Shiver,

        /// <summary>Cells.From was let go short of Cells.To, which is itself if no neighbor had given way.</summary>
        SpringBack,
    }

    /// <summary>What a touch or a key came to.</summary>
    public readonly struct Intent
    {
        internal Intent(IntentKind kind, Swap cells) => (Kind, Cells) = (kind, cells);

        internal Intent(IntentKind kind, Position at)
            : this(kind, Swap.Tap(at))
        {
        }

        public IntentKind Kind { get; }

        public Swap Cells { get; }
    }

    /// <summary>The block under a finger.</summary>
    public sealed class Grip
    {
        internal Grip(int finger, float x, float y)
        {
            (Finger, StartX, StartY) = (finger, x, y);
            Partner = At = new Position((int)x, (int)y);
        }

        public Position At { get; }

        /// <summary>The neighbor that gives way to it by as much, or its own cell.</summary>
        public Position Partner { get; internal set; }

        /// <summary>How far it has been pulled to the right, in cells. One of the two is 0.</summary>
        public float PulledX { get; internal set; }

        /// <summary>How far it has been pulled down.</summary>
        public float PulledY { get; internal set; }

        /// <summary>It has gone too far to be a tap.</summary>
        public bool Strayed { get; internal set; }

        internal int Finger { get; }

        internal float StartX { get; }

        internal float StartY { get; }
    }
}
