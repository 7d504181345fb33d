#nullable enable
using Match3.Client;
using UnityEngine;

namespace Match3.Sample
{
    /// <summary>A colored square, for a block that has no prefab. So the sample runs with no art at all.</summary>
    public sealed class PlainBlockView : BlockView
    {
        private const float Gap = 0.16f;

        private Block shown;

        public override void Show(Block block)
        {
            shown = block;
            GetComponent<SpriteRenderer>().color = block.Profile.Color switch
            {
                BlockColor.Red => new Color(0.9f, 0.25f, 0.25f),
                BlockColor.Green => new Color(0.25f, 0.7f, 0.3f),
                BlockColor.Blue => new Color(0.25f, 0.45f, 0.9f),
                BlockColor.Yellow => new Color(0.85f, 0.75f, 0.15f),
                BlockColor.Purple => new Color(0.6f, 0.3f, 0.8f),
                BlockColor.Orange => new Color(0.95f, 0.5f, 0.1f),
                BlockColor.Cyan => new Color(0.2f, 0.75f, 0.8f),
                BlockColor.White => new Color(0.8f, 0.8f, 0.8f),
                _ => new Color(0.45f, 0.35f, 0.3f),
            };
        }

        public override void Place(float x, float y, float scale)
        {
            base.Place(x, y, scale);
            transform.localScale = new Vector3(scale * (shown.Width - Gap), scale * (shown.Height - Gap), 1);
        }
    }
}
