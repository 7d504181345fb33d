#nullable enable
using System.Collections.Generic;
using Match3.Client;

namespace Match3.Sample
{
    /// <summary>
    /// The map from a block's profile to its prefab. The most exact entry wins, and of equals the first.
    /// </summary>
    public sealed class BlockCatalog<TPrefab>
    {
        private readonly List<(string Token, Behavior Behavior, BlockColor Color, TPrefab Prefab)> entries = new();
        private readonly TPrefab fallback;

        /// <param name="fallback">
        /// For any other block, such as one that a level brings after the app has shipped.
        /// </param>
        public BlockCatalog(TPrefab fallback) => this.fallback = fallback;

        /// <summary>For the block that level files write so, such as "R" or "BOX4".</summary>
        public void Add(string token, TPrefab prefab) => entries.Add((token, default, default, prefab));

        /// <summary>For every block that behaves so, and has this color unless that is unspecified.</summary>
        public void Add(Behavior behavior, BlockColor color, TPrefab prefab) =>
            entries.Add(("", behavior, color, prefab));

        public TPrefab PrefabFor(Profile profile)
        {
            (int fit, TPrefab best) = (0, fallback);
            foreach (var (token, behavior, color, prefab) in entries)
            {
                int own = 0;
                if (token.Length > 0) own = token == profile.Token ? 3 : 0;
                else if (behavior == profile.Behavior && color == profile.Color) own = 2;
                else if (behavior == profile.Behavior && color == default && behavior != default) own = 1;
                if (own > fit) (fit, best) = (own, prefab);
            }
            return best;
        }
    }
}
