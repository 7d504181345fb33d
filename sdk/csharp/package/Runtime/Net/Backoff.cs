#nullable enable
using System;

namespace Match3.Client
{
    /// <summary>
    /// The wait before a retry doubles from the first to the longest, less a random part of up to half.
    /// </summary>
    internal sealed class Backoff
    {
        private const int FirstMs = 250;
        private const int LongestMs = 4000;

        // Mono seeds a Random from the clock, which would keep clients that start together in step.
        private readonly Random jitter = new(BitConverter.ToInt32(Secrets.Bytes(sizeof(int)), 0));
        private int nextMs = FirstMs;

        public void Reset() => nextMs = FirstMs;

        public int NextWaitMs()
        {
            int wait = nextMs - jitter.Next(nextMs / 2);
            nextMs = Math.Min(2 * nextMs, LongestMs);
            return wait;
        }
    }
}
