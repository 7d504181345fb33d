#nullable enable
using System;
using System.Collections.Generic;

namespace Match3.Client
{
    /// <summary>
    /// The player's place in one game. It keeps that equal to the server's, and sees each move through to its answer,
    /// across any number of links. It follows mobile_client/core/play/seat.cpp, and a test holds the two together.
    /// </summary>
    internal sealed class Seat
    {
        private readonly Match3Client client;
        private readonly Link link;
        private readonly SeedRecords seeds;
        private readonly Func<long> clock;
        private readonly bool allowsStock;
        private Phase phase = Phase.Empty;

        /// <summary>Set if the client only looks on.</summary>
        private uint? watchedSeat;
        private (uint OnNumber, PlayerMove Move)? unanswered;

        /// <summary>The number of the continue that it declines, or 0 for giving up.</summary>
        private uint? resigning;

        public Seat(Match3Client client, Link link, SeedRecords seeds, Func<long> clock, bool allowsStock)
        {
            this.client = client;
            this.link = link;
            this.seeds = seeds;
            this.clock = clock;
            this.allowsStock = allowsStock;
        }

        private enum Phase
        {
            Empty,

            /// <summary>Until the snapshot, updates and refusals belong to what came before the Join.</summary>
            Joining,
            Seated,
        }

        public string? GameId { get; private set; }

        public Game? Game { get; private set; }

        public bool IsSeated => phase == Phase.Seated;

        private bool IsPlaying => Game is { IsOver: false };

        private bool IsOwedNothing => IsPlaying && unanswered == null && resigning == null;

        /// <summary>Whether the game still takes inputs from this client.</summary>
        private bool HasASay => IsPlaying && watchedSeat == null && !Game!.State.Finished;

        private uint OfferNumber => Game?.State.ContinueOffer?.Number ?? 0;

        private bool DeclinesPastOffer => resigning > 0 && resigning != OfferNumber;

        public bool CanMove(Booster booster)
        {
            if (!HasASay || !IsOwedNothing || !Game!.IsMyTurn) return false;
            return OfferNumber == 0 || (booster == Booster.ExtraMoves && Game.Snapshot.RulesVersion > 1);
        }

        /// <summary>In the game, or perhaps in the player's stock, which only the app and the server know.</summary>
        public bool MayHave(Booster booster) =>
            Game?.BoostersLeft(booster) > 0 ||
            (allowsStock && booster != Booster.Unspecified && Game?.Snapshot.RulesVersion > 1);

        public void Enter(string gameId, uint? seatToWatch)
        {
            if (string.IsNullOrEmpty(gameId)) throw new ArgumentException("a game's id is needed", nameof(gameId));
            if (gameId != GameId || seatToWatch != watchedSeat)
            {
                Forget();
                (GameId, watchedSeat) = (gameId, seatToWatch);
            }
            if (phase != Phase.Joining) AskForSnapshot();
        }

        public void Leave()
        {
            Forget();
            // Also from an empty seat, since it ends a Follow too.
            link.Send(new ClientMessage { Leave = new Leave() });
        }

        public void Forget()
        {
            (phase, GameId, Game, unanswered, resigning) = (Phase.Empty, null, null, null, null);
            client.Input.Reset();
        }

        public bool Play(PlayerMove move)
        {
            if (!CanMove(move.Booster)) return false;
            unanswered = (Game!.State.Number, move);
            if (IsSeated) SendMove();
            client.Input.Disarm();
            client.TellMoved(Game, move);
            return true;
        }

        public bool Resign()
        {
            if (!HasASay) return false;
            bool isNew = resigning != OfferNumber;
            resigning = OfferNumber;
            if (isNew && IsSeated) SendResignation();
            return true;
        }

        /// <summary>Asks for a snapshot, unless the server owes some answer already.</summary>
        public void Refresh()
        {
            if (IsSeated && IsOwedNothing) AskForSnapshot();
        }

        public void Rejoin()
        {
            // After a race or a duel there is still news: the ratings, and who wants a rematch.
            if (phase == Phase.Joining || IsPlaying || Game?.Mode is Mode.Race or Mode.Duel) AskForSnapshot();
        }

        public void Receive(ServerMessage message)
        {
            if (message.Update != null) Receive(message.Update);
            else if (message.Snapshot != null) Receive(message.Snapshot);
            else if (message.Offer != null) Receive(message.Offer);
            else if (message.Refusal != null) Receive(message.Refusal);
            else if (message.JoinRefused != null) Receive(message.JoinRefused);
        }

        private void Receive(JoinRefused refused)
        {
            if (phase != Phase.Joining || refused.GameId != GameId) return;
            if (refused.Error?.Code is ErrorCode.Unavailable or ErrorCode.RateLimited)
            {
                // The link's back-off paces the next try, which may also reach a healthier node.
                link.Drop(refused.Error.Message);
                return;
            }
            Forget();
            client.Lobby.Unseated();
            client.TellJoinRefused(refused);
        }

        private void Receive(Offer offer)
        {
            Malformed.Unless(offer.Commitment.Length == SeedRecords.DigestBytes, "a commitment is not 32 bytes");
            if (phase != Phase.Joining || offer.GameId != GameId || watchedSeat != null) return;
            link.Send(new ClientMessage { Ready = new Ready { Nonce = seeds.NonceFor(offer) } });
        }

        private void Receive(Snapshot snapshot)
        {
            var game = new Game(snapshot, seeds.CommitmentOf(snapshot.GameId), clock);
            if (snapshot.GameId != GameId) return;
            // It answers a Join from before the app changed between playing and watching, or between seats.
            if (snapshot.Watching ? snapshot.Seat != watchedSeat : watchedSeat != null) return;

            bool askedFor = phase == Phase.Joining;
            bool wasOver = Game is { IsOver: true };
            (Game, phase) = (game, Phase.Seated);
            if (unanswered?.OnNumber != game.State.Number) unanswered = null;
            if (DeclinesPastOffer) resigning = null;
            client.Input.BoardChanged();
            client.TellReplaced(game);

            if (game.IsOver || game.State.Finished)
            {
                if (!wasOver) Finish(game);
            }
            else if (askedFor)
            {
                SendMove();
                SendResignation();
            }
            client.Lobby.Seated();
        }

        private void Receive(Update update)
        {
            State state = Game.Checked(update.State);
            if (!IsSeated || Game is not { IsOver: false } game || state.Number <= game.State.Number) return;
            uint number = game.State.Number;
            PlayerMove? move = unanswered?.OnNumber == number ? unanswered.Value.Move : null;
            Booster booster = move?.Booster ?? Booster.Unspecified;
            bool awaitsStock = allowsStock && game.BoostersLeft(booster) == 0;
            List<Step>? steps = state.Number == number + 1 ? game.Apply(update) : null;
            if (steps == null)
            {
                Resync();
                return;
            }

            bool answersMove = move?.IsAnsweredBy(update) == true;
            if (answersMove) unanswered = null;
            // The booster has come from stock. That changes no cell, and the move's own update follows.
            else if (awaitsStock && game.BoostersLeft(booster) > 0) unanswered = (state.Number, move!.Value);
            client.Input.BoardChanged();
            client.TellUpdated(new GameUpdate(game, update, steps, answersMove));
            if (game.IsOver || state.Finished) Finish(game);
        }

        private void Receive(Refusal refusal)
        {
            if (!IsSeated || Game is not { IsOver: false } game) return;
            // No move can be made while a decline is unanswered, so the refusal is its own.
            if (DeclinesPastOffer) resigning = null;
            RefuseMove(game, refusal.Reason);
            // A stale move is no sign of drift if the update that overtook it has arrived too.
            if (refusal.Number != game.State.Number) Resync();
        }

        private void AskForSnapshot()
        {
            phase = Phase.Joining;
            var join = new Join { GameId = GameId!, Watch = watchedSeat != null, Seat = watchedSeat ?? 0 };
            link.Send(new ClientMessage { Join = join });
        }

        private void Resync()
        {
            client.TellDesynced();
            AskForSnapshot();
        }

        private void SendMove()
        {
            if (unanswered is var (onNumber, move)) link.Send(new ClientMessage { Move = move.ToMessage(onNumber) });
        }

        private void SendResignation()
        {
            if (resigning is uint offer)
            {
                link.Send(new ClientMessage { Resign = new Resign { ContinueNumber = offer } });
            }
        }

        private void RefuseMove(Game game, RefusalReason reason)
        {
            if (unanswered != null) client.TellRefused(game, reason);
            unanswered = null;
        }

        /// <summary>Play is over on this board.</summary>
        private void Finish(Game game)
        {
            // The server's refusal could say nothing else, and the app may be in another game by the time it comes.
            RefuseMove(game, RefusalReason.GameOver);
            resigning = null;
            if (game.IsOver) client.TellEnded(game);
        }
    }
}
