#nullable enable
using System;
using System.Collections.Generic;

namespace Match3.Client
{
    /// <summary>
    /// Finds games with others. The player waits for one game at a time, so a new request cancels the one before. Each
    /// is repeated after a reconnect, with its key. Its call gives the game, which you join once the player is ready.
    /// </summary>
    public sealed class Lobby
    {
        // A game for a wait that was given up comes within a commit or two.
        private const int MaxKeysGivenUp = 8;

        private readonly Events events;
        private readonly Link link;
        private readonly Seat seat;
        private readonly Api api;
        private readonly List<string> keysGivenUp = new();
        private Wait? wait;
        private string? followed;

        internal Lobby(Events events, Link link, Seat seat, Api api) =>
            (this.events, this.link, this.seat, this.api) = (events, link, seat, api);

        /// <summary>The player is in the queue. It comes again when something changes, such as BotOffered.</summary>
        public event Action<Queued>? Queued;

        /// <summary>The player is in a room. It comes again whenever the room changes.</summary>
        public event Action<Room>? RoomChanged;

        /// <summary>
        /// The names, scores and presence of all in the race or duel that is joined, watched or followed.
        /// </summary>
        public event Action<Standings>? StandingsChanged;

        /// <summary>
        /// A backend has made a game for the player. It comes again after each reconnect. Join it, or withdraw.
        /// </summary>
        public event Action<Invitation>? Invited;

        /// <summary>It is time to read the inbox. Read it after each Connected too, for what came meanwhile.</summary>
        public event Action? InboxChanged;

        /// <summary>Every event of the lobby's, also those of the kinds above.</summary>
        public event Action<LobbyEvent>? Heard;

        /// <summary>Waits for a rival of a like rating, in a race or a duel.</summary>
        public Call<GameAssigned> EnterQueue(Mode mode) =>
            Begin(key => new LobbyRequest { EnterQueue = new EnterQueue { RequestKey = key, Mode = mode } });

        /// <summary>
        /// Ends the wait in the queue with a game against the bot, unless a rival has just been found.
        /// </summary>
        /// <returns>False if the player is not in the queue.</returns>
        public bool TakeBot()
        {
            if (wait?.Request.EnterQueue is not EnterQueue queue) return false;
            wait.Request = new LobbyRequest { StartGame = new StartGame { RequestKey = wait.Key, Mode = queue.Mode } };
            Send(wait.Request);
            return true;
        }

        /// <summary>Opens a private room, whose code comes with <see cref="RoomChanged"/>.</summary>
        public Call<GameAssigned> CreateRoom(Mode mode) =>
            Begin(key => new LobbyRequest { CreateRoom = new CreateRoom { RequestKey = key, Mode = mode } });

        /// <summary>Enters a room, or returns to one whose game was called off.</summary>
        public Call<GameAssigned> JoinRoom(string code) => Begin(key => RequestToJoin(key, code));

        /// <summary>
        /// For the host: makes a game of the members who are there. False if the client is not online.
        /// </summary>
        public bool StartRoom() => Send(new LobbyRequest { StartRoom = new StartRoom() });

        /// <summary>
        /// Asks to play the joined race or duel again, once it has ended. Leaving it takes that back.
        /// </summary>
        public Call<GameAssigned> Rematch()
        {
            if (seat.GameId == null) throw new InvalidOperationException("a rematch needs a joined game");
            return Begin(key => new LobbyRequest { Rematch = new Rematch { RequestKey = key } });
        }

        /// <summary>Gives up the wait. A game that was made for it just before is called off.</summary>
        public void StopWaiting()
        {
            if (wait == null) return;
            // The server gives an unfinished try again, so the next request may be about to get this very game.
            bool isATry = wait.Request.StartGame is StartGame start &&
                (start.Mode == Mode.Daily || start.Competition.Length > 0 || start.Challenge.Length > 0);
            if (!isATry) keysGivenUp.Add(wait.Key);
            if (keysGivenUp.Count > MaxKeysGivenUp) keysGivenUp.RemoveAt(0);
            if (!wait.Joins && wait.Request.Rematch == null) Send(new LobbyRequest { StopWaiting = new StopWaiting() });
            End().Cancel("the wait for a game was given up");
        }

        /// <summary>Asks for only the standings of a race or a duel, and leaves any joined game.</summary>
        public void Follow(string gameId)
        {
            Entering(null);
            seat.Forget();
            followed = gameId;
            SendFollow();
        }

        /// <summary>
        /// Offers or accepts a draw, or with false declines or takes it back. False if the client is not online.
        /// </summary>
        public bool Draw(bool wanted) => Send(new LobbyRequest { Draw = new Draw { Wanted = wanted } });

        /// <summary>Sends any request, once. False if the client is not online.</summary>
        public bool Send(LobbyRequest request) => link.Send(new ClientMessage { Lobby = request });

        internal Call<GameAssigned> Start(StartGame request)
        {
            LobbyRequest RequestWith(string key)
            {
                // The caller may use theirs again, for another game.
                StartGame copy = StartGame.FromBytes(request.ToBytes());
                copy.RequestKey = key;
                return new LobbyRequest { StartGame = copy };
            }

            // A double tap must not cost two lives.
            bool isRepeat = wait is { Joins: true } && RequestWith(wait.Key).ToJson() == wait.Request.ToJson();
            return isRepeat ? wait!.Call : Begin(RequestWith, joins: true);
        }

        /// <summary>The player is about to have a seat in this game, or in none.</summary>
        internal void Entering(string? gameId)
        {
            followed = null;
            if (wait is { Joins: true }) StopWaiting();
            if (gameId == null || gameId != seat.GameId) Unseated();
        }

        internal void Unseated()
        {
            if (wait?.Request.Rematch != null) StopWaiting();
        }

        /// <summary>The server forgets a request with the link that brought it.</summary>
        internal void Repeat()
        {
            SendFollow();
            if (wait is { Request: { Rematch: null } }) Send(wait.Request);
        }

        internal void Seated()
        {
            if (wait?.Request.Rematch != null) Send(wait.Request);
        }

        internal void Receive(LobbyEvent news)
        {
            events.Post(() => Heard?.Invoke(news));
            if (news.GameAssigned is GameAssigned assigned)
            {
                Take(assigned);
            }
            else if (news.StartRefused is StartRefused refused && refused.RequestKey == wait?.Key)
            {
                End().Fail(new Match3Exception(refused.Error));
            }
            else if (news.WaitEnded is WaitEnded ended && ended.RequestKey == wait?.Key)
            {
                End().Fail(
                    new Match3Exception(new Error { Code = ErrorCode.BadCode, Message = "the room has expired" }));
            }
            else if (news.Queued is Queued queued && queued.RequestKey == wait?.Key)
            {
                events.Post(() => Queued?.Invoke(queued));
            }
            else if (news.Room is Room room && room.RequestKey == wait?.Key)
            {
                // After a reconnect, every member returns by the code, the host too.
                wait.Request = RequestToJoin(wait.Key, room.Code);
                events.Post(() => RoomChanged?.Invoke(room));
            }
            else if (news.Standings is Standings standings && standings.GameId == (seat.GameId ?? followed))
            {
                events.Post(() => StandingsChanged?.Invoke(standings));
            }
            else if (news.Invitation is Invitation invitation)
            {
                events.Post(() => Invited?.Invoke(invitation));
            }
            else if (news.InboxChanged != null)
            {
                events.Post(() => InboxChanged?.Invoke());
            }
            else if ((news.Refused ?? news.Unsupported) is Error error)
            {
                TakeRefusal(error, endsAnyWait: news.Unsupported != null);
            }
        }

        private static LobbyRequest RequestToJoin(string key, string code) =>
            new() { JoinRoom = new JoinRoom { RequestKey = key, Code = code } };

        private Call<GameAssigned> Begin(Func<string, LobbyRequest> requestWith, bool joins = false)
        {
            StopWaiting();
            string key = Secrets.NewRequestKey();
            wait = new Wait(key, requestWith(key), joins, new Call<GameAssigned>(events));
            if (wait.Request.Rematch == null || seat.IsSeated) Send(wait.Request);
            return wait.Call;
        }

        private Call<GameAssigned> End()
        {
            Call<GameAssigned> call = wait!.Call;
            wait = null;
            return call;
        }

        private void Take(GameAssigned assigned)
        {
            Malformed.Unless(assigned.GameId.Length > 0, "a game has no id");
            if (assigned.RequestKey == wait?.Key)
            {
                if (wait.Joins)
                {
                    followed = null;
                    seat.Enter(assigned.GameId, null);
                }
                End().Succeed(assigned);
            }
            else if (keysGivenUp.Remove(assigned.RequestKey) && Secrets.FromHex(assigned.GameId).Length > 0)
            {
                // Nobody should wait for this player, nor should it cost them a life. If this fails, the game lapses.
                api.PostGameWithdraw(assigned.GameId).Then(_ => { }, _ => { });
            }
        }

        /// <summary>These refusals do not say which request they answer.</summary>
        private void TakeRefusal(Error error, bool endsAnyWait)
        {
            var failure = new Match3Exception(error);
            if (wait != null && (endsAnyWait || wait.Request.Rematch != null)) End().Fail(failure);
            else events.Fail(failure);
            if (error.Code is ErrorCode.NotFound or ErrorCode.GameVoid) followed = null;
        }

        private void SendFollow()
        {
            if (followed != null) Send(new LobbyRequest { Follow = new Follow { GameId = followed } });
        }

        private sealed class Wait
        {
            public Wait(string key, LobbyRequest request, bool joins, Call<GameAssigned> call) =>
                (Key, Request, Joins, Call) = (key, request, joins, call);

            public string Key { get; }

            public LobbyRequest Request { get; set; }

            /// <summary>The game is joined as soon as it is assigned.</summary>
            public bool Joins { get; }

            public Call<GameAssigned> Call { get; }
        }
    }
}
