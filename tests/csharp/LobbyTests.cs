#nullable enable
using System;
using System.Collections.Generic;
using Match3.Client;

namespace Match3.Tests
{
    internal static class LobbyTests
    {
        public static void EveryModeIsStartedByOneCall()
        {
            using var player = new Player();
            foreach (Mode mode in new[] { Mode.Campaign, Mode.Solo, Mode.Timed, Mode.Daily, Mode.Race, Mode.Duel })
            {
                Game game = player.Play(mode);
                Check.Equal(
                    (game.Mode, game.TimeLeft > TimeSpan.Zero), (mode, mode is Mode.Timed or Mode.Race or Mode.Duel));
                player.GiveUp();
                Check.Equal((game.Result?.Verdict, game.Seed), (Verdict.Lost, SeedCheck.Fair), $"the result in {mode}");
            }
            Check.Equal(Server.FailureOf(player.Client.Play(Mode.Solo, "no-such-level")).Code, ErrorCode.NotFound);
        }

        public static void ADuelInARoomIsDrawnAndPlayedAgainAcrossCuts()
        {
            using Player host = new(), guest = new();
            Room? room = null;
            host.Client.Lobby.RoomChanged += changed => room = changed;
            Call<GameAssigned> hosting = host.Client.Lobby.CreateRoom(Mode.Duel);
            Server.Until(() => room != null, "the room opens");
            Call<GameAssigned> visiting = guest.Client.Lobby.JoinRoom(room!.Code);
            Server.Until(() => room.Members.Count == 2, "the guest comes");
            room = null;
            host.Reconnect();
            Server.Until(() => room?.Away.Count == 0, "the host is back");
            host.Client.Lobby.StartRoom();
            guest.Client.Join(Server.Await(visiting).GameId);
            string first = host.Join(Server.Await(hosting).GameId).Id;
            Check.That(guest.AwaitBoard(first).IsMyTurn != host.Game.IsMyTurn, "it is the turn of one");

            guest.Client.Lobby.StandingsChanged += standings =>
            {
                if (standings.Ending == null && standings.Seats.Exists(seat => seat.OffersDraw))
                {
                    guest.Client.Lobby.Draw(true);
                }
            };
            host.Client.Lobby.Draw(true);
            Server.Until(() => host.Game.IsOver && guest.Game.IsOver, "the draw is agreed");
            Check.Equal(host.Game.Result?.Verdict, Verdict.Drawn);

            Call<GameAssigned> again = host.Client.Lobby.Rematch();
            Game before = host.Game;
            host.Reconnect();
            Server.Until(() => host.Game != before, "the host is seated again");
            Check.Equal(Server.Await(guest.Client.Lobby.Rematch()).GameId, Server.Await(again).GameId);
        }

        public static void TheBotEndsAWaitInTheQueueAndOthersCanFollowARace()
        {
            using Player player = new(), follower = new();
            player.Client.Lobby.Queued += _ => player.Client.Lobby.TakeBot();
            string gameId = player.Join(Server.Await(player.Client.Lobby.EnterQueue(Mode.Race)).GameId).Id;
            player.GiveUp();

            using var rival = new Player();
            var invitations = new List<Invitation>();
            rival.Client.Lobby.Invited += invitations.Add;
            string seats = $"[{{'playerId': '{player.Id}'}}, {{'playerId': '{rival.Id}'}}]";
            string next = Server.MakeGame($"'mode': 'MODE_RACE', 'watchable': true, 'seats': {seats}");
            Server.Until(() => invitations.Count > 0, "the invitation comes");
            rival.Client.Join(invitations[0].GameId);
            Check.That(player.Join(next).Id != gameId, "it is another game");

            Standings? standings = null;
            follower.Client.Lobby.StandingsChanged += latest => standings = latest;
            follower.Client.Lobby.Follow(next);
            follower.Reconnect();
            rival.Client.Resign();
            Server.Until(() => standings?.Ending != null, "the follower sees the ending");
        }

        public static void AFriendRequestRingsTheInbox()
        {
            using Player asked = new(), asker = new();
            bool changed = false;
            asked.Client.Lobby.InboxChanged += () => changed = true;
            object? code = Server.Post($"{Server.Url}/api/v1/me/friend-code", asked.Client.Account.Token, "{}")["code"];
            Server.Post($"{Server.Url}/api/v1/friend-requests", asker.Client.Account.Token, $"{{'code': '{code}'}}");
            Server.Until(() => changed, "the player hears of it");
        }

        public static void ADoubleTapStartsOneGame()
        {
            using Bench bench = Bench.Online();
            Check.That(bench.Client.Play(Mode.Campaign) == bench.Client.Play(Mode.Campaign), "both taps share a call");
            Check.Equal(bench.Sent.FindAll(frame => ClientMessage.FromBytes(frame).Lobby != null).Count, 1);
        }

        public static void AGameThatComesForAWaitThatWasGivenUpIsCalledOff()
        {
            using Bench bench = Bench.Online();
            Call<GameAssigned> call = bench.Client.Lobby.EnterQueue(Mode.Duel);
            string key = bench.LastSent.Lobby!.EnterQueue!.RequestKey;
            bench.Client.Lobby.StopWaiting();
            Check.That(bench.LastSent.Lobby?.StopWaiting != null, "the server is told");
            var late = new GameAssigned { RequestKey = key, GameId = Bench.GameId };
            bench.Receive(new ServerMessage { Lobby = new LobbyEvent { GameAssigned = late } });
            Check.Equal(call.Failure?.Kind, FailureKind.Canceled);
            Check.Equal(bench.Questions[0].Address.AbsolutePath, $"/prefix/api/v1/games/{Bench.GameId}/withdraw");
        }
    }
}
