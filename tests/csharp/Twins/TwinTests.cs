#nullable enable
using System;
using System.Linq;
using Match3.Client;

namespace Match3.Tests
{
    internal static class TwinTests
    {
        private const int TurnsInGame = 14;
        private const int FumblesInTurn = 2;
        private const string Boosters =
            "{'hammer': 2, 'freeSwap': 2, 'shuffle': 1, 'extraMoves': 1, 'startingSpecials': 1, 'row': 1, 'column': 1}";

        public static void BoardsAndGesturesAreThoseOfTheCLibraryOnEveryLevel()
        {
            using var twins = new Twins();
            var random = new Random(21);
            var fingers = new Fingers(twins, random);
            twins.Moving = () =>
            {
                if (random.Next(40) == 0) twins.Player.Network.Cut();
            };

            foreach (string level in Levels.All)
            {
                // Without boosters, a level of rules version 1 is played by those.
                string seat =
                    $"'playerId': '{twins.Player.Id}'" + (random.Next(3) > 0 ? $", 'boosters': {Boosters}" : "");
                twins.Join(Server.MakeGame($"'mode': 'MODE_SOLO', 'level': '{level}', 'seats': [{{{seat}}}]"));
                for (int turn = 0; turn < TurnsInGame && twins.Client.CanMove; turn++)
                {
                    for (int i = 0; i < FumblesInTurn; i++) fingers.Fumble();
                    fingers.PlayHint();
                }
                twins.GiveUp();
                Check.Equal(twins.Player.Game.Seed, SeedCheck.Fair, $"the seed of {level}");
            }
            Check.Same(
                twins.Intents.OrderBy(kind => kind),
                Enum.GetValues(typeof(IntentKind)).Cast<IntentKind>(),
                "what was tried");
        }
    }
}
