#nullable enable
using System;
using System.Collections.Generic;
using Match3.Client;

namespace Match3.Tests
{
    /// <summary>A client of the real server, on a network that a test can watch and cut.</summary>
    internal sealed class Player : IDisposable
    {
        public Player(IStore? store = null, bool connects = true)
        {
            var options = new ClientOptions { Clock = () => Network.Now, RequestTimeout = TimeSpan.FromMinutes(1) };
            Client = new Match3Client(Server.Url, store ?? new MemoryStore(), Network, options);
            Client.Failed += Failures.Add;
            Client.Retrying += _ => Network.SkipWait();
            All.Add(this);
            if (connects) Connect();
        }

        public static List<Player> All { get; } = new();

        public TappedNetwork Network { get; } = new();

        public Match3Client Client { get; }

        public List<Match3Exception> Failures { get; } = new();

        public string Id => Client.Account.PlayerId!;

        public Game Game => Client.Game!;

        public void Connect()
        {
            Client.Connect();
            AwaitOnline();
        }

        public void AwaitOnline() => Server.Until(() => Client.IsOnline, "the player is online");

        public Game Play(Mode mode, string level = "") => AwaitBoard(Server.Await(Client.Play(mode, level)).GameId);

        public Game Join(string gameId)
        {
            Client.Join(gameId);
            return AwaitBoard(gameId);
        }

        public Game AwaitBoard(string gameId)
        {
            Server.Until(() => Client.Game?.Id == gameId, "the board comes");
            return Game;
        }

        public void PlayHint()
        {
            uint number = Game.State.Number;
            Check.That(Client.Swap(Game.Hint!.Value), "the player can move");
            Server.Until(() => Game.State.Number > number, "the move is answered");
        }

        public void GiveUp()
        {
            Client.Resign();
            Server.Until(() => Game.IsOver, "the game ends");
        }

        public void Reconnect()
        {
            Network.Cut();
            Server.Until(() => !Client.IsOnline, "the cut is noticed");
            AwaitOnline();
        }

        public void Dispose()
        {
            All.Remove(this);
            Client.Dispose();
        }
    }
}
