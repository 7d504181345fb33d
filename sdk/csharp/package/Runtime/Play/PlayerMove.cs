#nullable enable
using System.Collections.Generic;

namespace Match3.Client
{
    /// <summary>A swap, a tap, or the use of a booster.</summary>
    public readonly struct PlayerMove
    {
        internal PlayerMove(Booster booster, Swap? cells) => (Booster, Cells) = (booster, cells);

        /// <summary>Unspecified for a swap or a tap.</summary>
        public Booster Booster { get; }

        public Swap? Cells { get; }

        /// <summary>The two blocks that it exchanges, if it does.</summary>
        public Swap? Swap => Booster is Booster.Unspecified or Booster.FreeSwap ? Cells : null;

        internal bool IsAnsweredBy(Update update) =>
            (update.Boost?.Booster ?? Booster.Unspecified) == Booster && Client.Swap.Of(update.Swap) == Swap;

        internal Move ToMessage(uint onNumber) => Booster == Booster.Unspecified
            ? new Move { OnNumber = onNumber, Swap = Cells?.ToMessage() }
            : new Move { OnNumber = onNumber, Boost = new Boost { Booster = Booster, Cells = Cells?.ToMessage() } };
    }

    /// <summary>One change of the joined game.</summary>
    public sealed class GameUpdate
    {
        internal GameUpdate(Game game, Update message, List<Step> steps, bool answersMove) =>
            (Game, Message, Steps, AnswersMove) = (game, message, steps, answersMove);

        /// <summary>It has been changed already, and later updates change it further.</summary>
        public Game Game { get; }

        /// <summary>As the server sent it. Its State is what to show once the steps are done.</summary>
        public Update Message { get; }

        /// <summary>What to animate, in order. There may be nothing, as when time runs out.</summary>
        public IReadOnlyList<Step> Steps { get; }

        /// <summary>
        /// It is the answer to the player's move, and not the work of a rival, the clock or a backend.
        /// </summary>
        public bool AnswersMove { get; }
    }
}
