#nullable enable
using System.IO;
using Match3.Client;

namespace Match3.Tests
{
    internal static class AccountTests
    {
        public static void AGuestAndTheirGameOutlastARestartWithTheSeedChecked()
        {
            string folder = Path.Combine(Server.Setting("TESTED_FOLDER"), Secrets.NewRequestKey());
            string id;
            using (var before = new Player(new FileStore(folder)))
            {
                id = before.Id;
                before.Play(Mode.Solo, "plain");
                before.PlayHint();
            }
            using var after = new Player(new FileStore(folder));
            Check.Equal(after.Id, id);
            Check.Equal(after.Join(after.Client.Welcome!.Unfinished[0].GameId).State.Moves, 1u);
            after.GiveUp();
            Check.Equal(after.Game.Seed, SeedCheck.Fair);
        }

        public static void ARestartBeforeTheFirstAnswerMakesNoSecondGuest()
        {
            var store = new MemoryStore();
            string key;
            using (var first = new Player(store, connects: false))
            {
                first.Client.Connect();
                key = store.Load($"match3.{Server.Url}.guest-key")!;
            }
            using var second = new Player(store, connects: false);
            second.Network.AnswersToLose = 1;
            second.Client.Connect();
            Me me = Server.Await(second.Client.Api.GetMe());
            Check.Equal(
                Server.Await(second.Client.Api.PostGuests(new CreateGuestRequest { RequestKey = key })).PlayerId,
                me.Person?.PlayerId);
            Check.Equal(store.Load($"match3.{Server.Url}.guest-key"), null);
        }

        public static void ATransferMovesTheAccountAndKeepsTheGuestThatItReplaces()
        {
            using Player old = new(), fresh = new();
            (string moved, string replaced) = (old.Id, fresh.Id);
            Error? cause = null;
            old.Client.Stopped += (_, error) => cause = error;
            string gameId = old.Play(Mode.Solo, "plain").Id;

            fresh.Network.AnswersToLose = 1;
            Server.Await(fresh.Client.Account.Transfer(Server.Await(old.Client.Api.PostMeTransferCode()).Code));
            Server.Until(() => cause != null && fresh.Client.IsOnline, "both devices have heard");
            Check.Equal((cause!.AccountMoved, fresh.Id), (true, moved));
            fresh.Join(gameId);
            fresh.GiveUp();
            Check.Equal(fresh.Game.Seed, SeedCheck.Unchecked);

            fresh.Client.Account.SwitchTo(fresh.Client.Account.EarlierTokens[0]);
            fresh.AwaitOnline();
            Check.Equal((fresh.Id, fresh.Client.Game), (replaced, null));
        }

        public static void AnIdentityIsLinkedAndASecondDeviceIsAskedWhichAccountToKeep()
        {
            using Player first = new(), second = new();
            string idToken = Server.Setting("TESTED_ID_TOKEN");
            string id = first.Id;
            first.Play(Mode.Solo, "plain");
            Check.Equal(Server.Await(first.Client.Account.SignIn(idToken)).PlayerId, id);
            Check.That(first.Client.CanMove && first.Client.IsOnline, "linking disturbs no game");

            AccountChoice? choice = Server.FailureOf(second.Client.Account.SignIn(idToken)).Choice;
            Check.Equal((choice?.Current?.Person?.PlayerId, choice?.Other?.Person?.PlayerId), (second.Id, id));
            Server.Await(second.Client.Account.SignIn(idToken, Keep.Other));
            second.AwaitOnline();
            Check.Equal(second.Client.Welcome?.PlayerId, id);

            using var third = new Player(connects: false);
            bool stopped = false;
            third.Client.Stopped += (_, _) => stopped = true;
            third.Client.Account.SwitchTo("a-token-that-has-ended");
            third.Client.Connect();
            Server.Until(() => stopped, "the token is refused");
            Check.Equal(Server.Await(third.Client.Account.SignIn(idToken)).PlayerId, id);
            third.AwaitOnline();
        }

        public static void ARecoveryCodeLeadsBackAfterSigningOutButNotAfterDeleting()
        {
            var store = new MemoryStore();
            using var player = new Player(store);
            string id = player.Id;
            string code = Server.Await(player.Client.Api.PostMeRecoveryCode()).Code;
            Server.Await(player.Client.Account.SignOut());
            Check.Equal(store.Load($"match3.{Server.Url}.token"), null);
            Check.Equal(Server.FailureOf(player.Client.Api.GetMe()).Code, ErrorCode.Unauthenticated);

            Check.Equal(Server.Await(player.Client.Account.Recover(code)).PlayerId, id);
            player.Network.AnswersToLose = 1;
            Server.Await(player.Client.Account.Delete());
            Check.Equal(Server.FailureOf(player.Client.Account.Recover(code)).Code, ErrorCode.BadCode);
            Check.Equal((player.Client.Account.Token, player.Client.Account.EarlierTokens.Count), (null, 0));
        }

        public static void ABackendsTokenLeavesTheStoredGuestAlone()
        {
            var store = new MemoryStore();
            using var player = new Player(store);
            string? guest = player.Client.Account.Token;
            string id = (string)Server.Admin("players", $"{{'studioId': '{Secrets.NewRequestKey()}'}}")["playerId"]!;
            player.Client.Connect((string)Server.Admin($"players/{id}/tokens")["token"]!);
            player.AwaitOnline();
            Check.Equal((player.Id, store.Load($"match3.{Server.Url}.token")), (id, guest));
        }
    }
}
