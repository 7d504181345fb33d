#nullable enable
using System.Collections.Generic;

namespace Match3.Client
{
    /// <summary>
    /// Keeps a few small texts between runs: the player's token, and what checks the seeds of their games.
    /// </summary>
    public interface IStore
    {
        /// <summary>
        /// Null if there is none. If it cannot tell, it must throw, or a new guest would replace the player.
        /// </summary>
        string? Load(string key);

        /// <summary>Null removes it.</summary>
        void Save(string key, string? value);
    }

    /// <summary>Keeps nothing between runs. It suits tests, and apps whose backend gives them their tokens.</summary>
    public sealed class MemoryStore : IStore
    {
        private readonly Dictionary<string, string?> values = new();

        public string? Load(string key) => values.TryGetValue(key, out string? value) ? value : null;

        public void Save(string key, string? value) => values[key] = value;
    }
}
