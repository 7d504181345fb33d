#nullable enable
using System.Collections.Generic;
using Match3.Client;

namespace Match3.Tests
{
    /// <summary>What the wallet adds to live play. The campaign's one level has one move.</summary>
    internal static class WalletTests
    {
        public static void ABoosterFromStockIsOneMoveWithTwoUpdates()
        {
            using var twins = new Twins();
            Grant(twins.Player, "{'hammer': 1}");
            var start = new StartGame { RequestKey = Secrets.NewRequestKey(), Mode = Mode.Campaign };
            string? gameId = null;
            twins.Client.Lobby.Heard += news => gameId ??= news.GameAssigned?.GameId;
            twins.Client.Lobby.Send(new LobbyRequest { StartGame = start });
            Server.Until(() => gameId != null, "the game is made");
            twins.Join(gameId!);
            var updates = new List<(bool, bool)>();
            var refusals = new List<RefusalReason>();
            twins.Client.Updated += update => updates.Add((update.AnswersMove, update.Steps.Count > 0));
            twins.Client.MoveRefused += refusals.Add;

            for (int strike = 0; strike < 2; strike++)
            {
                twins.Arm(Booster.Hammer);
                twins.Touch(Twins.Down, 1.5f, 1.5f);
                twins.Touch(Twins.Up, 1.5f, 1.5f);
            }
            Check.Lists(updates, (false, false), (true, true));
            Check.Lists(refusals, RefusalReason.NoBooster);
        }

        public static void AContinueIsBoughtOnceThoughItsAnswerIsLostAndTheNextIsTooDear()
        {
            using var player = new Player();
            player.Play(Mode.Campaign);
            Check.Equal(Server.FailureOf(player.Client.Continue()).Code, ErrorCode.NoContinueOffer);
            player.PlayHint();
            player.Network.AnswersToLose = 1;
            Server.Await(player.Client.Continue());
            Server.Until(() => player.Client.CanMove, "the moves come");
            Check.Equal(player.Game.MovesLeft, 5);

            while (player.Client.CanMove) player.PlayHint();
            Error? refusal = Server.FailureOf(player.Client.Continue()).Error;
            Check.Equal((refusal?.Code, refusal?.Item), (ErrorCode.NotEnoughItems, "coins"));
            player.GiveUp();
            Check.Equal(player.Game.State.Ending?.Reason, EndReason.OutOfMoves);
        }

        private static void Grant(Player player, string items) => Server.Admin(
            $"players/{player.Id}/grants",
            $"{{'requestKey': '{Secrets.NewRequestKey()}', 'items': {items}, 'reason': 'a test'}}");
    }
}
