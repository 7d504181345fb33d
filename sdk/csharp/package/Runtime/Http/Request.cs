#nullable enable
using System;

namespace Match3.Client
{
    /// <summary>One HTTP request, through all of its tries.</summary>
    internal sealed class Request
    {
        public Request(string method, string path, bool signed, ProtocolMessage? body = null) =>
            (Method, Path, IsSigned, Body) = (method, path, signed, body);

        public string Method { get; }

        /// <summary>With its query.</summary>
        public string Path { get; }

        public bool IsSigned { get; }

        public ProtocolMessage? Body { get; }

        /// <summary>
        /// It is tried for as long as it takes, also past a rate limit or an answer that makes no sense.
        /// </summary>
        public bool IsPersistent { get; set; }

        /// <summary>Takes the body of a success, or throws a FormatException.</summary>
        public Action<byte[]> Succeed { get; set; } = _ => { };

        public Action<Match3Exception> Fail { get; set; } = _ => { };

        public byte[]? Payload { get; set; }

        /// <summary>That of whoever was playing when it was made, or else of the guest who was being made.</summary>
        public string? Token { get; set; }

        public IHttpExchange? Exchange { get; set; }

        public Backoff? Backoff { get; set; }

        /// <summary>When the try under way is given up, or else when the next one starts.</summary>
        public long DueAt { get; set; }

        public long LastTryBy { get; set; }
    }
}
