#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Match3.Client;

namespace Match3.Sample
{
    /// <summary>
    /// Shows what the client tells, one thing after another, and locks the input until it has caught up.
    /// </summary>
    public sealed class BoardPresenter
    {
        // A longer queue comes of a pause or of a fast rival, and the player would rather see the present.
        private const int MaxQueuedBeats = 200;
        private const float SelectedScale = 1.15f;

        private readonly Match3Client client;
        private readonly InputLock inputLock;
        private readonly Tweens tweens = new();
        private readonly StepPlayer player;

        /// <summary>Each starts some tweens, and waits until those before it have ended.</summary>
        private readonly Queue<Action> beats = new();

        /// <summary>The player's swap, which is shown before the server has answered.</summary>
        private Swap? shownEarly;
        private bool wasHandled;

        public BoardPresenter(Match3Client client, IStage stage, InputLock inputLock)
        {
            (this.client, this.inputLock) = (client, inputLock);
            player = new StepPlayer(stage, tweens);
            client.BoardReplaced += Cut;
            client.Moved += Begin;
            client.MoveRefused += _ => SwingBack();
            client.Updated += Show;
        }

        /// <summary>These two trail the game's, as far as the animation has got.</summary>
        public int Score { get; private set; }

        public int MovesLeft { get; private set; }

        public bool IsAtRest => tweens.IsIdle && beats.Count == 0;

        public Dictionary<Position, Actor> Actors => player.Actors;

        /// <summary>Call it each frame, after the touches and the poll.</summary>
        public void Advance(float seconds)
        {
            tweens.Advance(seconds);
            while (tweens.IsIdle && beats.Count > 0) beats.Dequeue()();
            if (IsAtRest) FollowFinger();
            inputLock.Set(this, !IsAtRest);
        }

        /// <summary>Takes what a touch came to. A move is shown when the client tells of it.</summary>
        public void React(Intent intent)
        {
            if (intent.Kind == IntentKind.Shiver) Enqueue(() => player.Shiver(intent.Cells.From));
        }

        private void Cut(Game game)
        {
            beats.Clear();
            shownEarly = null;
            player.Draw(game.Board);
            (Score, MovesLeft) = (game.Score, game.MovesLeft);
        }

        private void Enqueue(Action beat)
        {
            beats.Enqueue(beat);
            inputLock.Set(this, true);
        }

        private void Begin(PlayerMove move)
        {
            if (move.Swap is not { IsTap: false } swap || !IsAtRest) return;
            if (!Actors.ContainsKey(swap.From) || !Actors.ContainsKey(swap.To)) return;
            shownEarly = swap;
            Enqueue(() => player.Exchange(swap));
        }

        private void SwingBack()
        {
            if (shownEarly is Swap swap) Enqueue(() => player.Exchange(swap));
            shownEarly = null;
        }

        private void Show(GameUpdate update)
        {
            if (beats.Count > MaxQueuedBeats)
            {
                Cut(update.Game);
                return;
            }
            bool skipsSwap = update.AnswersMove && shownEarly != null;
            if (skipsSwap) shownEarly = null;
            else if (update.Steps.Count > 0) SwingBack();

            bool isOwn = update.Game.Turn == null || update.Message.Seat == update.Game.Snapshot.Seat;
            List<Step> steps = update.Steps.Where(step => !(skipsSwap && step is SwapStep)).ToList();
            for (int first = 0; first < steps.Count;)
            {
                var together = steps.Skip(first).TakeWhile((step, i) => i == 0 || step.WithPrevious).ToList();
                first += together.Count;
                Enqueue(() => together.ForEach(step =>
                {
                    player.Play(step);
                    if (isOwn && step is ScoreStep earned) Score += earned.Points;
                }));
            }
            (int score, int movesLeft) = (update.Game.Score, update.Game.MovesLeft);
            Enqueue(() => (Score, MovesLeft) = (score, movesLeft));
        }

        private void FollowFinger()
        {
            BoardInput input = client.Input;
            bool isHandled = input.Grip != null || input.Selection != null;
            if (!isHandled && !wasHandled) return;
            wasHandled = isHandled;
            foreach (var (at, actor) in Actors)
            {
                int way = at == input.Grip?.At ? 1 : at == input.Grip?.Partner ? -1 : 0;
                (float right, float down) = (way * input.Grip?.PulledX ?? 0, way * input.Grip?.PulledY ?? 0);
                actor.Put(at.X + right, at.Y + down, at == input.Selection ? SelectedScale : 1);
            }
        }
    }
}
