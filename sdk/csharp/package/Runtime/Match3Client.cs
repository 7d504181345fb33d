#nullable enable
using System;
using System.Diagnostics;

namespace Match3.Client
{
    /// <summary>
    /// One player's connection to a match3 server. It has no thread: call <see cref="Poll"/> every frame, and use it
    /// only on the thread that does. Every event is raised, and every call finished, inside that.
    /// </summary>
    public sealed partial class Match3Client : IDisposable
    {
        // Far more than a server sends in one frame's time, and few enough that a flood cannot freeze the app.
        private const int MaxFramesInPoll = 256;

        private readonly Events events = new();
        private readonly Link link;
        private readonly Seat seat;
        private readonly Requests requests;
        private bool polling;
        private bool disposed;

        /// <summary>A client for .NET or Mono. In Unity, use UnityClient.Create.</summary>
        /// <param name="server">Its address, such as "https://play.example.com".</param>
        /// <param name="store">Where the player's token is kept.</param>
        /// <param name="options">They are read once.</param>
        public Match3Client(string server, IStore store, ClientOptions? options = null)
            : this(server, store, new DotNetNetwork(), options)
        {
        }

        /// <summary>A client on a network of your own.</summary>
        public Match3Client(string server, IStore store, INetwork network, ClientOptions? options = null)
        {
            if (!Uri.TryCreate(server, UriKind.Absolute, out Uri? address) || address.Scheme is not ("http" or "https"))
            {
                throw new ArgumentException($"\"{server}\" is no http:// or https:// address", nameof(server));
            }
            options ??= new ClientOptions();
            string root = address.GetLeftPart(UriPartial.Path).TrimEnd('/');
            var stopwatch = Stopwatch.StartNew();
            Func<long> clock = options.Clock ?? (() => stopwatch.ElapsedMilliseconds);
            var saves = new Saves(store, options.StoreName ?? root, events);

            events.Failed = failure => Failed?.Invoke(failure);
            events.Retrying = cause => Retrying?.Invoke(cause);
            link = new Link(this, events, network, new Uri($"ws{root["http".Length..]}/ws"), options, clock);
            seat =
                new Seat(this, link, new SeedRecords(saves), clock, options.Capabilities.Contains(Capability.Wallet));
            requests = new Requests(events, network, root, options, clock);
            Api = new Api(requests);
            Account = new Account(this, link, requests, saves);
            Lobby = new Lobby(events, link, seat, Api);
            Input = new BoardInput(seat);
        }

        /// <summary>Who is playing, and the ways to become somebody else.</summary>
        public Account Account { get; }

        /// <summary>Every HTTP route that a player can call.</summary>
        public Api Api { get; }

        /// <summary>The queue, rooms, rematches, and news of other players.</summary>
        public Lobby Lobby { get; }

        /// <summary>Turns touches and keys into moves.</summary>
        public BoardInput Input { get; }

        public bool IsOnline => link.IsOnline;

        /// <summary>The server's latest, which lists the player's unfinished games.</summary>
        public Welcome? Welcome { get; private set; }

        /// <summary>
        /// The joined game. It is null until its first snapshot, and each snapshot brings a new object.
        /// </summary>
        public Game? Game => seat.Game;

        /// <summary>Whether it is the player's turn on a board in play, and no move awaits its answer.</summary>
        public bool CanMove => seat.CanMove(Booster.Unspecified);

        /// <summary>
        /// Signs in with the token that it has, or else as a new guest, whose token it stores. From then on it
        /// reconnects unasked, until <see cref="Stopped"/>.
        /// </summary>
        public void Connect()
        {
            if (disposed) throw new ObjectDisposedException(nameof(Match3Client));
            Account.Connect();
        }

        /// <summary>
        /// Signs in with a token from your backend, which is not stored. A joined game goes on with it.
        /// </summary>
        public void Connect(string token)
        {
            Account.Borrow(token);
            Connect();
        }

        /// <summary>
        /// Drops the connection until the next Connect. The joined game is kept, and its clock runs on.
        /// </summary>
        public void Disconnect() => Account.Disconnect();

        /// <summary>
        /// Call it when the app returns to the foreground or the network changes, to find a dead link sooner.
        /// </summary>
        public void Check()
        {
            link.Check();
            seat.Refresh();
        }

        /// <summary>Does all that is due, and raises the events. With nothing to do, it allocates nothing.</summary>
        public void Poll()
        {
            if (polling || disposed) return;
            polling = true;
            try
            {
                events.Deliver();
                // Frames come before the time limits, since the answer may have been waiting through a slow frame.
                for (int i = 0; i < MaxFramesInPoll && link.Listen(); i++) events.Deliver();
                link.Tick();
                requests.Tick();
                Input.UseArmed();
                events.Deliver();
            }
            finally
            {
                polling = false;
            }
        }

        /// <summary>Starts a game and joins it. In a race or a duel, the rival is the server's bot.</summary>
        /// <param name="mode">How to play.</param>
        /// <param name="level">In the campaign and in practice. Empty: the first that the player has not won.</param>
        public Call<GameAssigned> Play(Mode mode, string level = "") =>
            Play(new StartGame { Mode = mode, Level = level });

        /// <summary>
        /// The same, with all that a request can say. Asking again before the answer gives the same call.
        /// </summary>
        public Call<GameAssigned> Play(StartGame request) => Lobby.Start(request);

        /// <summary>
        /// Takes the player's seat in a game, now or once connected. In a race or a duel this says that they are ready.
        /// </summary>
        public void Join(string gameId)
        {
            Lobby.Entering(gameId);
            seat.Enter(gameId, null);
        }

        /// <summary>Looks on at a duel, or at one seat's board of a race that has ended.</summary>
        public void Watch(string gameId, int seat = 0)
        {
            if (seat < 0) throw new ArgumentOutOfRangeException(nameof(seat));
            Lobby.Entering(null);
            this.seat.Enter(gameId, (uint)seat);
        }

        /// <summary>Leaves the game that is joined, watched or followed, without ending it.</summary>
        public void Leave()
        {
            Lobby.Entering(null);
            seat.Leave();
        }

        /// <summary>
        /// Plays a swap or a tap, or returns false unless <see cref="CanMove"/>. It outlives a lost link and is never
        /// played twice. Its answer is <see cref="Updated"/>, <see cref="MoveRefused"/> or <see cref="BoardReplaced"/>.
        /// </summary>
        public bool Swap(Swap swap) => seat.Play(new PlayerMove(Booster.Unspecified, swap));

        /// <summary>Uses a booster, on the same terms as a swap. One that the game lacks is taken from stock.</summary>
        /// <param name="booster">Extra moves can also be used while the game waits for a continue.</param>
        /// <param name="cells">A free swap's two. A hammer, a row and a column aim at From.</param>
        public bool Boost(Booster booster, Swap? cells = null) =>
            booster != Booster.Unspecified && seat.Play(new PlayerMove(booster, cells));

        /// <summary>
        /// Gives up, or declines the continue that is on offer. If that is granted first, the game goes on. It outlives
        /// a lost link. Returns false if the player has no board in play.
        /// </summary>
        public bool Resign() => seat.Resign();

        /// <summary>
        /// Says yes to the continue that is on offer. It is paid from the wallet, or else your backend is asked for it.
        /// An update then brings the moves.
        /// </summary>
        public Call<EmptyAnswer> Continue()
        {
            if (Game?.State.ContinueOffer is ContinueOffer offer)
            {
                return Api.PostGameContinueRequests(Game.Id, new RequestContinueRequest { Number = offer.Number });
            }
            // The offer may have run out just as the player tapped.
            Call<EmptyAnswer> call = requests.NewCall<EmptyAnswer>();
            call.Fail(
                new Match3Exception(new Error { Code = ErrorCode.NoContinueOffer, Message = "none is on offer" }));
            return call;
        }

        /// <summary>Drops the connection and all requests. Calls that are under way are never finished.</summary>
        public void Dispose()
        {
            Disconnect();
            requests.Abandon();
            disposed = true;
        }

        /// <exception cref="FormatException">The message cannot be right. Nothing has changed.</exception>
        internal void Receive(ServerMessage message)
        {
            if (message.Welcome is Welcome welcome)
            {
                if (link.Welcomed()) Greet(welcome);
            }
            else if (message.Error is Error error)
            {
                link.NoteCauseOfClose(error);
                events.Fail(new Match3Exception(error));
            }
            else if (!link.IsOnline)
            {
                return;
            }
            else if (message.Probe is Probe probe)
            {
                link.Send(new ClientMessage { Probe = probe });
            }
            else if (message.Lobby is LobbyEvent news)
            {
                Lobby.Receive(news);
            }
            else
            {
                seat.Receive(message);
            }
        }

        private void Greet(Welcome welcome)
        {
            Welcome = welcome;
            Account.PlayerId = welcome.PlayerId;
            events.Post(() => Connected?.Invoke(welcome));
            seat.Rejoin();
            Lobby.Repeat();
        }
    }
}
