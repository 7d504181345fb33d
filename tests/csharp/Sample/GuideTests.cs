#nullable enable
using System.Linq;
using System.Reflection;
using Match3.Client;
using UnityEngine;

namespace Match3.Tests
{
    /// <summary>
    /// The guide's component and the package's Unity folder, on a stand-in for Unity, against the real server.
    /// </summary>
    internal static class GuideTests
    {
        private const BindingFlags Private = BindingFlags.Instance | BindingFlags.NonPublic;

        public static void TheFirstLevelIsPlayedToItsEndWithTheMouse()
        {
            var component = new FirstLevel();
            void Send(string message) => typeof(FirstLevel).GetMethod(message, Private).Invoke(component, null);
            void Mouse(EventType type, Position at)
            {
                Event.current =
                    new Event { type = type, mousePosition = new Vector2((at.X * 48) + 24, (at.Y * 48) + 72) };
                Send("OnGUI");
            }

            typeof(FirstLevel).GetField("server", Private).SetValue(component, Server.Url);
            Send("Awake");
            var client = (Match3Client)typeof(FirstLevel).GetField("client", Private).GetValue(component);
            Server.Until(
                () =>
                {
                    Send("Update");
                    if (client.CanMove && client.Game?.Hint is Swap hint)
                    {
                        Mouse(EventType.MouseDown, hint.From);
                        Mouse(EventType.MouseUp, hint.To);
                    }
                    return client.Game is { IsOver: true };
                },
                "the game ends");
            Send("OnDestroy");

            Game game = client.Game!;
            Check.Equal(Debug.Logged.Last(), $"{game.Result!.Verdict} with {game.Score} points");
            Check.That(game.Score > 0 && GUI.Boxes >= game.Board.Blocks.Count(), "it was drawn and played");
            Check.Equal(new PlayerPrefsStore().Load($"match3.{Server.Url}.token"), client.Account.Token);
        }
    }
}
