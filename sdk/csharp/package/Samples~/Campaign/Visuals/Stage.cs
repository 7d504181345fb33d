#nullable enable
using System.Collections.Generic;
using Match3.Client;
using UnityEngine;

namespace Match3.Sample
{
    /// <summary>
    /// Draws the board with sprites. A cell is one unit, and the board's top left corner is the world's origin.
    /// </summary>
    public sealed class Stage : IStage
    {
        // Blocks are in between, at 0.
        private const int TileOrder = -1;
        private const int CoverOrder = 1;
        private const int LightOrder = 2;
        private const float EdgeWidth = 0.1f;

        private readonly Transform root;
        private readonly Camera camera;
        private readonly Sprite square;
        private readonly BlockCatalog<BlockView> catalog;
        private readonly Pool<BlockView> pool;
        private readonly Dictionary<Position, (SpriteRenderer Tile, SpriteRenderer Cover, SpriteRenderer Light)> cells =
            new();
        private readonly List<SpriteRenderer> fixtures = new();
        private Layout? drawn;

        public Stage(Camera camera, BlockSet? blocks)
        {
            this.camera = camera;
            root = new GameObject("Board").transform;
            Texture2D white = Texture2D.whiteTexture;
            square =
                Sprite.Create(white, new Rect(0, 0, white.width, white.height), new Vector2(0.5f, 0.5f), white.width);

            GameObject plain = NewSquare("Plain block", 0).gameObject;
            plain.SetActive(false);
            catalog = new BlockCatalog<BlockView>(plain.AddComponent<PlainBlockView>());
            if (blocks != null) blocks.AddTo(catalog);
            pool = new Pool<BlockView>(prefab => Object.Instantiate(prefab, root));
        }

        public IBlockView Take(Block block)
        {
            BlockView view = pool.Take(catalog.PrefabFor(block.Profile));
            view.gameObject.SetActive(true);
            view.Show(block);
            return view;
        }

        public void Return(IBlockView view)
        {
            ((BlockView)view).gameObject.SetActive(false);
            pool.Return((BlockView)view);
        }

        public void DrawLayout(Layout layout)
        {
            drawn = layout;
            fixtures.ForEach(fixture => Object.Destroy(fixture.gameObject));
            fixtures.Clear();
            cells.Clear();
            foreach (var (first, second) in layout.Walls)
            {
                DrawEdge(first, second.X - first.X, second.Y - first.Y, new Color(1, 1, 1));
            }
            foreach (var (from, to) in layout.Portals)
            {
                DrawEdge(from, layout.Gravity.X, layout.Gravity.Y, new Color(0.2f, 0.9f, 1));
                DrawEdge(to, -layout.Gravity.X, -layout.Gravity.Y, new Color(1, 0.6f, 0.1f));
            }
        }

        public void DrawCell(Position at, Cell cell)
        {
            if (cell.IsHole) return;
            if (!cells.TryGetValue(at, out var parts))
            {
                cells[at] = parts = (NewFixture(at, TileOrder), NewFixture(at, CoverOrder), NewFixture(at, LightOrder));
                Flash(at, 0);
            }
            float floor = 0.25f * cell.FloorLayers;
            parts.Tile.color = new Color(0.15f + floor, cell.IsExit ? 0.45f : 0.15f, 0.22f + floor);
            parts.Cover.color = new Color(0.8f, 0.9f, 1, cell.CoverLayers > 0 ? 0.55f : 0);
        }

        public void Flash(Position at, float brightness)
        {
            if (cells.TryGetValue(at, out var parts)) parts.Light.color = new Color(1, 1, 1, brightness);
        }

        /// <summary>Keeps the whole board in view, with a row to spare above and below it.</summary>
        public void AimCamera()
        {
            if (drawn == null) return;
            camera.orthographic = true;
            camera.orthographicSize = Mathf.Max(drawn.Height + 2, (drawn.Width + 0.5f) / camera.aspect) / 2;
            camera.transform.SetPositionAndRotation(
                new Vector3(drawn.Width / 2f, -drawn.Height / 2f, -10), Quaternion.identity);
        }

        private void DrawEdge(Position at, int right, int down, Color color)
        {
            SpriteRenderer edge = NewFixture(at, LightOrder);
            edge.color = color;
            edge.transform.localPosition = new Vector3(at.X + ((1 + right) / 2f), -at.Y - ((1 + down) / 2f), 0);
            edge.transform.localScale = new Vector3(right == 0 ? 1 : EdgeWidth, down == 0 ? 1 : EdgeWidth, 1);
        }

        private SpriteRenderer NewFixture(Position at, int order)
        {
            SpriteRenderer fixture = NewSquare($"Cell {at}", order);
            fixture.transform.localPosition = new Vector3(at.X + 0.5f, -at.Y - 0.5f, 0);
            fixtures.Add(fixture);
            return fixture;
        }

        private SpriteRenderer NewSquare(string name, int order)
        {
            SpriteRenderer renderer = new GameObject(name).AddComponent<SpriteRenderer>();
            renderer.transform.SetParent(root, false);
            renderer.sprite = square;
            renderer.sortingOrder = order;
            return renderer;
        }
    }
}
