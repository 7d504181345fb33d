#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Match3.Client;

namespace Match3.Sample
{
    /// <summary>Keeps an actor for each block, and turns each step into tweens of them.</summary>
    public sealed class StepPlayer
    {
        // A swap and a wave must not take longer than the rules allow, or a level with a clock would cost the player
        // time.
        private const float SwapSeconds = 0.18f;
        private const float FireSeconds = 0.06f;
        private const float ClearSeconds = 0.1f;
        private const float MakeSeconds = 0.05f;
        private const float FallSeconds = 0.18f;
        private const float ShuffleSeconds = 0.5f;
        private const float ShiverSeconds = 0.25f;

        private readonly IStage stage;
        private readonly Tweens tweens;

        public StepPlayer(IStage stage, Tweens tweens) => (this.stage, this.tweens) = (stage, tweens);

        /// <summary>By the cell in which each rests, or is about to.</summary>
        public Dictionary<Position, Actor> Actors { get; } = new();

        /// <summary>Shows this board at once.</summary>
        public void Draw(Board board)
        {
            tweens.Finish();
            foreach (Actor actor in Actors.Values) stage.Return(actor.View);
            Actors.Clear();
            stage.DrawLayout(board.Layout);
            for (int y = 0; y < board.Height; y++)
            {
                for (int x = 0; x < board.Width; x++) stage.DrawCell(new Position(x, y), board[x, y]);
            }
            foreach (Block block in board.Blocks) Spawn(block);
        }

        public void Play(Step step)
        {
            switch (step)
            {
                case SwapStep swap: Exchange(swap.Swap); break;
                case FireStep fire: Fire(fire); break;
                case ClearStep clear: Clear(clear); break;
                case ChangeStep change: Change(change); break;
                case MakeStep make: Make(make); break;
                case FallStep fall: Drop(fall); break;
                case ShuffleStep shuffle: Glide(shuffle.Moves, ShuffleSeconds); break;
                // These leave the board as it is. They are the moments for sounds and words.
                case BoostStep or TapStep or ScoreStep or FinaleStep or BonusStep: break;
                default: Draw(step.Board); break;
            }
        }

        public void Exchange(Swap swap) => Glide(new[] { (swap.From, swap.To), (swap.To, swap.From) }, SwapSeconds);

        public void Shiver(Position at)
        {
            if (!Actors.TryGetValue(at, out Actor actor)) return;
            tweens.Add(ShiverSeconds, part => actor.Put(at.X + (0.1f * (1 - part) * (float)Math.Sin(20 * part)), at.Y));
        }

        private Actor Spawn(Block block)
        {
            if (Actors.Remove(block.At, out Actor replaced)) stage.Return(replaced.View);
            return Actors[block.At] = new Actor(block, stage.Take(block));
        }

        /// <summary>All are lifted before any is put down, since they may take each other's places.</summary>
        private List<Actor> Relocate(IReadOnlyList<(Position From, Position To)> moves)
        {
            List<Actor> movers = moves.Select(move => Actors[move.From]).ToList();
            foreach (var (from, _) in moves) Actors.Remove(from);
            for (int i = 0; i < moves.Count; i++) Actors[moves[i].To] = movers[i];
            return movers;
        }

        private void Glide(IReadOnlyList<(Position From, Position To)> moves, float seconds)
        {
            List<Actor> movers = Relocate(moves);
            for (int i = 0; i < moves.Count; i++)
            {
                // It sets off from wherever a finger has pulled it.
                (Actor actor, float x, float y, Position to) = (movers[i], movers[i].X, movers[i].Y, moves[i].To);
                tweens.Add(seconds, part => actor.Put(
                    Tweens.Between(x, to.X, Tweens.EaseInOut(part)), Tweens.Between(y, to.Y, Tweens.EaseInOut(part))));
            }
        }

        private void Fire(FireStep step)
        {
            foreach (Position at in step.Firings.SelectMany(firing => firing.Cells).Distinct())
            {
                tweens.Add(FireSeconds, part => stage.Flash(at, 1 - part));
            }
        }

        private void Clear(ClearStep step)
        {
            foreach (Block block in step.Blocks)
            {
                if (!Actors.Remove(block.At, out Actor actor)) continue;
                tweens.Add(ClearSeconds, part =>
                {
                    if (part < 1) actor.Put(actor.X, actor.Y, 1 - part);
                    else stage.Return(actor.View);
                });
            }
        }

        private void Change(ChangeStep step)
        {
            foreach (CellChange change in step.Changes)
            {
                stage.DrawCell(change.At, change.After);
                if (change.Before.Block == change.After.Block && change.Before.Counter == change.After.Counter)
                {
                    continue;
                }
                if (Actors.Remove(change.At, out Actor old)) stage.Return(old.View);
                if (step.Board.BlockAt(change.At) is Block block && block.At == change.At) Spawn(block);
            }
        }

        private void Make(MakeStep step)
        {
            foreach (MadeBlock made in step.Made)
            {
                (Actor actor, Position to) = (Spawn(made.Block), made.Block.At);
                Position from = made.Generator ?? to;
                stage.DrawCell(to, made.Block.Cell);
                tweens.Add(MakeSeconds, part => actor.Put(
                    Tweens.Between(from.X, to.X, part), Tweens.Between(from.Y, to.Y, part), part));
            }
        }

        private void Drop(FallStep step)
        {
            Relocate(step.Falls.Where(fall => !fall.IsNew).Select(fall => (fall.Path[0].At, fall.Block.At)).ToList());
            float longest = step.Falls.Max(fall => Actor.LengthOf(fall.Path));
            foreach (Fall fall in step.Falls)
            {
                Actor actor = fall.IsNew ? Spawn(fall.Block) : Actors[fall.Block.At];
                // All gather speed alike, so none overtakes another.
                tweens.Add(
                    FallSeconds, part => actor.PutAlong(fall, part < 1 ? part * part * longest : float.MaxValue));
            }
        }
    }
}
