#nullable enable
using System;
using Match3.Client;
using UnityEngine;

namespace Match3.Sample
{
    /// <summary>An asset in which an artist says which prefab shows which block.</summary>
    [CreateAssetMenu(menuName = "match3/Block Set")]
    public sealed class BlockSet : ScriptableObject
    {
        [SerializeField] private Entry[] entries = Array.Empty<Entry>();

        public void AddTo(BlockCatalog<BlockView> catalog)
        {
            foreach (Entry entry in entries)
            {
                if (entry.Prefab == null) continue;
                if (string.IsNullOrEmpty(entry.Token)) catalog.Add(entry.Behavior, entry.Color, entry.Prefab);
                else catalog.Add(entry.Token, entry.Prefab);
            }
        }

        [Serializable]
        private sealed class Entry
        {
            [Tooltip("As in level files. Leave it empty to choose by behavior and color.")]
            public string Token = "";
            public Behavior Behavior = Behavior.Unspecified;
            public BlockColor Color = BlockColor.Unspecified;
            public BlockView? Prefab = null!;
        }
    }
}
