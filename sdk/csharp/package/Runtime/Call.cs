#nullable enable
using System;
using System.Collections;
using System.Runtime.CompilerServices;

namespace Match3.Client
{
    /// <summary>
    /// An answer that is yet to come. Await it, yield it in a coroutine, give it a callback, or look at it each frame.
    /// It is only ever finished inside <see cref="Match3Client.Poll"/>, so never wait for it by blocking. If it fails
    /// and nothing has done any of these, <see cref="Match3Client.Failed"/> gets the failure.
    /// </summary>
    public sealed class Call<T> : IEnumerator, INotifyCompletion
    {
        private readonly Events events;
        private Action? waiting;
        private T result = default!;
        private bool done;
        private bool watched;

        internal Call(Events events) => this.events = events;

        public bool IsCompleted
        {
            get
            {
                watched = true;
                return done;
            }
        }

        /// <summary>Null unless it has failed.</summary>
        public Match3Exception? Failure { get; private set; }

        object? IEnumerator.Current => null;

        /// <exception cref="Match3Exception">It has failed.</exception>
        /// <exception cref="InvalidOperationException">It is not completed.</exception>
        public T GetResult()
        {
            if (!done) throw new InvalidOperationException("the answer has not come yet; keep polling the client");
            return Failure == null ? result : throw Failure;
        }

        /// <summary>
        /// Calls one of the two. Without <paramref name="failed"/>, a failure goes to the client's event.
        /// </summary>
        public void Then(Action<T> answered, Action<Match3Exception>? failed = null) => OnCompleted(() =>
        {
            if (Failure == null) answered(result);
            else if (failed != null) failed(Failure);
            else Report(Failure);
        });

        /// <summary>For await.</summary>
        public Call<T> GetAwaiter() => this;

        /// <summary>For await. If it is completed already, the next poll continues.</summary>
        public void OnCompleted(Action continuation)
        {
            watched = true;
            if (done) events.Post(continuation);
            else waiting += continuation;
        }

        bool IEnumerator.MoveNext() => !IsCompleted;

        void IEnumerator.Reset() => throw new NotSupportedException();

        internal void Succeed(T value) => events.Post(() => Finish(value, null));

        internal void Fail(Match3Exception failure) => events.Post(() => Finish(default!, failure));

        internal void Cancel(string why) => Fail(new Match3Exception(FailureKind.Canceled, why));

        private void Finish(T value, Match3Exception? failure)
        {
            (result, Failure, done) = (value, failure, true);
            if (failure != null && !watched) Report(failure);
            waiting?.Invoke();
            waiting = null;
        }

        private void Report(Match3Exception failure)
        {
            if (failure.Kind != FailureKind.Canceled) events.Fail(failure);
        }
    }
}
