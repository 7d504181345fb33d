#nullable enable
using System;

namespace Match3.Client
{
    public enum FailureKind
    {
        /// <summary>The server said no, and <see cref="Match3Exception.Error"/> says why.</summary>
        Refused,

        /// <summary>
        /// The server could not be reached in time. It may have done what was asked, and a repeat is safe.
        /// </summary>
        NoAnswer,

        /// <summary>What came back cannot be read, or cannot be right.</summary>
        Malformed,

        /// <summary>The app gave it up, or asked for something else in its place.</summary>
        Canceled,

        /// <summary>The store failed. What was to be saved lasts only until the app ends.</summary>
        NotSaved,
    }

    /// <summary>Why something failed. The message is English, for developers.</summary>
    public sealed class Match3Exception : Exception
    {
        internal Match3Exception(FailureKind kind, string message)
            : base(message) => Kind = kind;

        internal Match3Exception(Error? error)
            : base($"{error?.Message} ({error?.Code})") => Error = error;

        public FailureKind Kind { get; }

        /// <summary>All that the server said, or null if it did not refuse.</summary>
        public Error? Error { get; }

        /// <summary>Unspecified unless the server refused.</summary>
        public ErrorCode Code => Error?.Code ?? ErrorCode.Unspecified;

        /// <summary>
        /// The two accounts between which the player must choose, if that is why a sign-in was refused.
        /// </summary>
        public AccountChoice? Choice { get; internal set; }

        /// <summary>An earlier try at the request may have reached the server.</summary>
        internal bool OfRepeat { get; set; }
    }
}
