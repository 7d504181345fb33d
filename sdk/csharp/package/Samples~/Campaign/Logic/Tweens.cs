#nullable enable
using System;
using System.Collections.Generic;

namespace Match3.Sample
{
    /// <summary>
    /// Runs motions side by side. Each is told how far it has come, from 0 to 1, and is always told 1 in the end.
    /// </summary>
    public sealed class Tweens
    {
        private readonly List<(float Seconds, float Elapsed, Action<float> Apply)> running = new();

        public bool IsIdle => running.Count == 0;

        public static float EaseInOut(float part) => part * part * (3 - (2 * part));

        public static float Between(float from, float to, float part) => (from * (1 - part)) + (to * part);

        public void Add(float seconds, Action<float> apply)
        {
            apply(0);
            running.Add((seconds, 0, apply));
        }

        public void Advance(float seconds)
        {
            for (int i = running.Count - 1; i >= 0; i--)
            {
                var tween = running[i];
                tween.Elapsed += seconds;
                bool ends = tween.Elapsed >= tween.Seconds;
                if (ends) running.RemoveAt(i);
                else running[i] = tween;
                tween.Apply(ends ? 1 : tween.Elapsed / tween.Seconds);
            }
        }

        public void Finish() => Advance(float.PositiveInfinity);
    }
}
