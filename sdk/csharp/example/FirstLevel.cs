using Match3.Client;
using UnityEngine;

public class FirstLevel : MonoBehaviour
{
    const int Size = 48; // Of a cell, in pixels
    [SerializeField] string server = "http://127.0.0.1:8080";
    Match3Client client;

    void Awake()
    {
        client = UnityClient.Create(server);
        client.Ended += game => Debug.Log($"{game.Result.Verdict} with {game.Score} points");
        client.Updated += update => { if (update.Game.State.ContinueOffer != null) client.Resign(); };
        client.Input.Place(0, Size, Size, Size);
        client.Connect();
        client.Play(Mode.Campaign);
    }

    void Update() => client.Poll();
    void OnDestroy() => client.Dispose();

    void OnGUI()
    {
        if (client.Game is not Game game) return;
        GUI.Label(new Rect(0, 0, 400, Size), $"Score {game.Score}, moves left {game.MovesLeft}");
        foreach (Block block in game.Board.Blocks)
            GUI.Box(new Rect(block.At.X * Size, (block.At.Y + 1) * Size, Size, Size), block.Profile.Token);

        Vector2 mouse = Event.current.mousePosition;
        if (Event.current.type == EventType.MouseDown) client.Input.Press(mouse.x, mouse.y);
        if (Event.current.type == EventType.MouseUp) client.Input.Release(mouse.x, mouse.y);
    }
}
