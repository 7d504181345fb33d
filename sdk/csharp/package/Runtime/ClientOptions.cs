#nullable enable
using System;
using System.Collections.Generic;

namespace Match3.Client
{
    public sealed class ClientOptions
    {
        /// <summary>The app's own version, such as "1.4.0", for a game that turns old ones away.</summary>
        public string Version { get; set; } = "";

        /// <summary>
        /// What the app can show, which at first is everything. Remove what it cannot, and the server starts and joins
        /// no game that needs it.
        /// </summary>
        public ISet<Capability> Capabilities { get; } = new SortedSet<Capability>(EnumTypes.AllCapabilities);

        /// <summary>How long one try at an HTTP request may take.</summary>
        public TimeSpan RequestTimeout { get; set; } = TimeSpan.FromSeconds(10);

        /// <summary>How long an HTTP request is tried again, after no answer or a 503, before it fails.</summary>
        public TimeSpan RequestPatience { get; set; } = TimeSpan.FromSeconds(15);

        /// <summary>
        /// Tokens are stored under this name. By default it is the server's address, so that a token never goes to
        /// another server. Set it before you ship if that address may change.
        /// </summary>
        public string? StoreName { get; set; }

        /// <summary>Milliseconds on a clock that never goes back. By default it is a Stopwatch.</summary>
        public Func<long>? Clock { get; set; }
    }
}
