#nullable enable
using System;
using System.Collections.Generic;

namespace Match3.Client
{
    /// <summary>
    /// Holds what the app is to be told until the client is between two steps. So a handler can call anything, or
    /// throw, and never meets the client half way through a change.
    /// </summary>
    internal sealed class Events
    {
        private readonly Queue<Action> waiting = new();

        public Action<Match3Exception>? Failed { get; set; }

        public Action<string>? Retrying { get; set; }

        public void Post(Action tell) => waiting.Enqueue(tell);

        public void Fail(Match3Exception failure) => Post(() => Failed?.Invoke(failure));

        public void Retry(string cause) => Post(() => Retrying?.Invoke(cause));

        public void Deliver()
        {
            while (waiting.Count > 0) waiting.Dequeue()();
        }
    }
}
