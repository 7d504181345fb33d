#nullable enable
using Match3.Client;
using UnityEngine;

namespace Match3.Sample
{
    /// <summary>Put it on each block's prefab, whose art should be one unit wide for each cell.</summary>
    public class BlockView : MonoBehaviour, IBlockView
    {
        /// <summary>Override it to show what prefabs do not differ in, such as the block's counter.</summary>
        public virtual void Show(Block block) { }

        public virtual void Place(float x, float y, float scale)
        {
            transform.localPosition = new Vector3(x, -y, 0);
            transform.localScale = new Vector3(scale, scale, 1);
        }
    }
}
