#nullable enable
using System;
using System.Collections.Generic;

namespace Match3.Sample
{
    /// <summary>
    /// Keeps the instances of each prefab that are not in use, so that a cascade makes and destroys nothing.
    /// </summary>
    public sealed class Pool<T>
        where T : class
    {
        private readonly Func<T, T> instantiate;
        private readonly Dictionary<T, Stack<T>> idleByPrefab = new();
        private readonly Dictionary<T, Stack<T>> homes = new();

        public Pool(Func<T, T> instantiate) => this.instantiate = instantiate;

        public T Take(T prefab)
        {
            if (!idleByPrefab.TryGetValue(prefab, out Stack<T> idle)) idleByPrefab[prefab] = idle = new Stack<T>();
            if (idle.Count > 0) return idle.Pop();
            T instance = instantiate(prefab);
            homes[instance] = idle;
            return instance;
        }

        public void Return(T instance) => homes[instance].Push(instance);
    }
}
