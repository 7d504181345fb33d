#nullable enable
using System;

namespace Match3.Client
{
    public sealed partial class Match3Client
    {
        /// <summary>The player is signed in. It comes again after each reconnect.</summary>
        public event Action<Welcome>? Connected;

        /// <summary>
        /// Once after each <see cref="Connected"/>. Unless the client is stopped, it is trying again.
        /// </summary>
        public event Action? Disconnected;

        /// <summary>
        /// The server forbids reconnecting, and may have said why. Whatever was unanswered waits for the next Connect.
        /// </summary>
        public event Action<CloseCode, Error?>? Stopped;

        /// <summary>A socket or a request has failed and will be tried again. The cause is for your log.</summary>
        public event Action<string>? Retrying;

        /// <summary>
        /// A failure that nothing else is told of, such as a malformed frame or a call that nobody awaits.
        /// </summary>
        public event Action<Match3Exception>? Failed;

        /// <summary>
        /// The game cannot be joined, and has been left. With no handler, <see cref="Failed"/> gets it.
        /// </summary>
        public event Action<JoinRefused>? JoinRefused;

        /// <summary>
        /// A snapshot has come, as at the start and after a reconnect. Cut any animation short, and draw it.
        /// </summary>
        public event Action<Game>? BoardReplaced;

        /// <summary>The player has made a move, which can start to show before the server answers.</summary>
        public event Action<PlayerMove>? Moved;

        /// <summary>The player's move has changed nothing.</summary>
        public event Action<RefusalReason>? MoveRefused;

        /// <summary>
        /// The game has changed, by the player's move or by something else, such as a rival or the clock.
        /// </summary>
        public event Action<GameUpdate>? Updated;

        /// <summary>Once, after the event that brought the ending.</summary>
        public event Action<Game>? Ended;

        /// <summary>
        /// An update was missing or did not add up, and was not applied. A snapshot has been asked for.
        /// </summary>
        public event Action? Desynced;

        internal void TellDisconnected() => events.Post(() => Disconnected?.Invoke());

        internal void TellStopped(CloseCode code, Error? cause)
        {
            if (code == CloseCode.Unauthenticated || cause?.AccountMoved == true) requests.RefusedToken = Account.Token;
            events.Post(() => Stopped?.Invoke(code, cause));
        }

        internal void TellJoinRefused(JoinRefused refused) => events.Post(() =>
        {
            if (JoinRefused != null) JoinRefused(refused);
            else Failed?.Invoke(new Match3Exception(refused.Error));
        });

        internal void TellReplaced(Game game) => TellOf(game, () => BoardReplaced?.Invoke(game));

        internal void TellMoved(Game game, PlayerMove move) => TellOf(game, () => Moved?.Invoke(move));

        internal void TellRefused(Game game, RefusalReason reason) => TellOf(game, () => MoveRefused?.Invoke(reason));

        internal void TellUpdated(GameUpdate update) => TellOf(update.Game, () => Updated?.Invoke(update));

        internal void TellEnded(Game game) => TellOf(game, () => Ended?.Invoke(game));

        internal void TellDesynced() => events.Post(() => Desynced?.Invoke());

        /// <summary>An app that has left a game hears no more of it.</summary>
        private void TellOf(Game game, Action tell) => events.Post(() =>
        {
            if (Game == game) tell();
        });
    }
}
