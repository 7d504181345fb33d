#nullable enable
using System;
using Match3.Client;

namespace Match3.Tests
{
    /// <summary>
    /// A clumsy simulated player: swipes of any length and slant, taps, second fingers, keys and boosters.
    /// </summary>
    internal sealed class Fingers
    {
        private readonly Twins twins;
        private readonly Random random;

        public Fingers(Twins twins, Random random) => (this.twins, this.random) = (twins, random);

        private Game Game => twins.Player.Game;

        public void Fumble()
        {
            (float x, float y) = (Between(-0.3f, Game.Board.Width + 0.3f), Between(-0.3f, Game.Board.Height + 0.3f));
            switch (random.Next(12))
            {
                case 0: twins.Arm((Booster)random.Next((int)Booster.Column + 1)); break;
                case 1 or 2: PressKeys(); break;
                case 3 or 4 or 5:
                    Tap(x, y);
                    Tap(x + (random.Next(2) * Between(-2.4f, 2.4f)), y + (random.Next(2) * Between(-2.4f, 2.4f)));
                    break;
                default: Swipe(x, y); break;
            }
        }

        public void PlayHint()
        {
            twins.Key(BoardKey.Cancel);
            if (Game.Hint is not Swap hint) return;
            twins.Touch(Twins.Down, hint.From.X + 0.5f, hint.From.Y + 0.5f);
            twins.Touch(Twins.Up, hint.To.X + 0.5f, hint.To.Y + 0.5f);
        }

        private float Between(float least, float most) => least + ((float)random.NextDouble() * (most - least));

        private void Tap(float x, float y)
        {
            twins.Touch(Twins.Down, x, y);
            twins.Touch(Twins.Up, x + Between(-0.1f, 0.1f), y + Between(-0.1f, 0.1f));
        }

        private void PressKeys()
        {
            for (int i = 0; i < 6; i++) twins.Key((BoardKey)random.Next((int)BoardKey.Left, (int)BoardKey.Cancel + 1));
        }

        private void Swipe(float x, float y)
        {
            twins.Touch(Twins.Down, x, y);
            (float right, float down) = (Between(-0.25f, 0.25f), Between(-0.25f, 0.25f));
            for (int steps = random.Next(5); steps > 0; steps--)
            {
                (x, y) = (x + right + Between(-0.05f, 0.05f), y + down + Between(-0.05f, 0.05f));
                twins.Touch(Twins.Move, random.Next(40) == 0 ? float.NaN : x, y);
                if (random.Next(10) == 0) twins.Touch((uint)random.Next(1, 5), Between(0, 3), Between(0, 3), finger: 1);
            }
            twins.Touch(random.Next(8) == 0 ? Twins.Cancel : Twins.Up, x + right, y + down);
        }
    }
}
