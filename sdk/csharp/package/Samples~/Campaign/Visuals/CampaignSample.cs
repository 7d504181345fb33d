#nullable enable
using Match3.Client;
using UnityEngine;

namespace Match3.Sample
{
    /// <summary>
    /// Add it to any object in a scene with a main camera, and press Play. It only wires the parts together.
    /// </summary>
    public sealed class CampaignSample : MonoBehaviour
    {
        [SerializeField] private string server = "http://127.0.0.1:8080";

        [Tooltip("Optional. Blocks that it has no prefab for are colored squares.")]
        [SerializeField] private BlockSet? blocks = null!;

        private Match3Client client = null!;
        private Camera view = null!;
        private Stage stage = null!;
        private BoardPresenter presenter = null!;
        private CampaignFlow flow = null!;
        private GUIStyle? words;
        private bool wasDown;

        private void Awake()
        {
            client = UnityClient.Create(server);
            view = Camera.main;
            stage = new Stage(view, blocks);
            presenter = new BoardPresenter(client, stage, new InputLock(client.Input));
            flow = new CampaignFlow(client);
            // Touches are given in the world's units, where y grows upwards.
            client.Input.Place(0, 0, 1, -1);
            client.Connect();
        }

        private void Update()
        {
            ReadFinger();
            client.Poll();
            presenter.Advance(Time.deltaTime);
            stage.AimCamera();
        }

        private void OnApplicationPause(bool paused)
        {
            if (!paused) client.Check();
        }

        private void OnDestroy() => client.Dispose();

        private void ReadFinger()
        {
            Vector3 at = view.ScreenToWorldPoint(Finger.OnScreen);
            bool isDown = Finger.IsDown;
            if (isDown && !wasDown && presenter.IsAtRest) flow.Confirm();
            if (isDown && !wasDown) client.Input.Press(at.x, at.y);
            else if (isDown) presenter.React(client.Input.Drag(at.x, at.y));
            else if (wasDown) presenter.React(client.Input.Release(at.x, at.y));
            wasDown = isDown;
        }

        // It stands in for a HUD of your own, and makes garbage as all of Unity's immediate GUI does.
        private void OnGUI()
        {
            float line = Screen.height / 14f;
            words ??= new GUIStyle(GUI.skin.label) { alignment = TextAnchor.MiddleCenter, richText = false };
            words.fontSize = (int)(line / 2.5f);
            if (presenter.IsAtRest)
            {
                GUI.Label(new Rect(0, Screen.height - line, Screen.width, line), flow.Prompt, words);
            }
            if (client.Game is not Game game) return;

            string goal = game.State.TargetsLeft.Count > 0
                ? string.Join(", ", game.State.TargetsLeft)
                : $"{game.Snapshot.Goal?.Score}";
            GUI.Label(
                new Rect(0, 0, Screen.width, line),
                $"Score {presenter.Score}   Moves {presenter.MovesLeft}   Goal {goal}",
                words);
            foreach (Actor actor in presenter.Actors.Values)
            {
                if (actor.View is not PlainBlockView plain || actor.Block.Profile.Plain || actor.Scale < 1) continue;
                Vector3 at = view.WorldToScreenPoint(plain.transform.position);
                string counter = actor.Block.Cell.Counter > 0 ? $" {actor.Block.Cell.Counter}" : "";
                GUI.Label(
                    new Rect(at.x - line, Screen.height - at.y - line, 2 * line, 2 * line),
                    actor.Block.Profile.Token + counter,
                    words);
            }
        }
    }
}
