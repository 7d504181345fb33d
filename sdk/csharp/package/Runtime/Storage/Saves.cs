#nullable enable
using System;

namespace Match3.Client
{
    /// <summary>One server's part of a store. A failed save is reported, and play goes on from memory.</summary>
    internal sealed class Saves
    {
        private readonly IStore store;
        private readonly string prefix;
        private readonly Events events;

        public Saves(IStore store, string name, Events events)
        {
            this.store = store;
            this.events = events;
            prefix = $"match3.{name}.";
        }

        public string? Load(string key) => store.Load(prefix + key) is { Length: > 0 } value ? value : null;

        public string[] LoadLines(string key) => Load(key)?.Split('\n') ?? Array.Empty<string>();

        public void Save(string key, string? value)
        {
            try
            {
                store.Save(prefix + key, value);
            }
            catch (Exception failure)
            {
                events.Fail(new Match3Exception(FailureKind.NotSaved, $"could not save the {key}: {failure.Message}"));
            }
        }
    }
}
