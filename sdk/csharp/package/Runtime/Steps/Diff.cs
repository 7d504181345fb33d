#nullable enable
using System;
using System.Collections.Generic;

namespace Match3.Client
{
    /// <summary>
    /// Applies an update to a board, as docs/protocol.md lays down, and writes down each change as a step. So the steps
    /// cannot tell another story than the board does.
    /// </summary>
    internal sealed class Diff
    {
        // The rules stop at 64; this leaves later ones room.
        private const int MaxWaves = 256;

        private readonly Layout layout;
        private readonly List<Step> steps = new();
        private Board board;

        /// <summary>False once the update has asked for a block that the board lacks.</summary>
        private bool fits = true;

        private Diff(Board before)
        {
            board = before;
            layout = before.Layout;
        }

        /// <summary>Null if the update does not fit this board or lead to its own checksum.</summary>
        /// <exception cref="FormatException">It could not fit any board of this size.</exception>
        public static List<Step>? Apply(Board before, Update update, out Board after)
        {
            Malformed.Unless(Math.Max(update.Waves.Count, update.Finale.Count) <= MaxWaves, "there are too many waves");
            var diff = new Diff(before);
            diff.Play(update);
            after = diff.board;
            return diff.fits && after.Checksum == update.State?.Checksum ? diff.steps : null;
        }

        private void Play(Update update)
        {
            if (update.Boost is Boost boost) PlayBoost(boost);
            if (Swap.Of(update.Swap) is Swap swap) PlaySwap(swap);
            for (int i = 0; i < update.Waves.Count; i++) PlayWave(update.Waves[i], i + 1);
            if (update.Finale.Count > 0) Add(new FinaleStep());
            for (int i = 0; i < update.Finale.Count; i++) PlayWave(update.Finale[i], Math.Max(i, 1));
            if (update.Aftermath != null) PlayWave(update.Aftermath, 1);
            if (update.Shuffle != null) PlayShuffle(update.Shuffle);
            if (update.Bonus > 0) Add(new BonusStep(Game.Count(update.Bonus)));
        }

        private void PlayBoost(Boost boost)
        {
            // The server hands back the cells that were sent, also those that the booster does not use.
            Swap? cells = Swap.Of(boost.Cells);
            if (cells is Swap given && !layout.Contains(given.To)) cells = Swap.Tap(given.From);
            Add(new BoostStep(boost.Booster, cells is Swap aimed && layout.Contains(aimed.From) ? cells : null));
        }

        private void PlaySwap(Swap swap)
        {
            Malformed.Unless(layout.Contains(swap.From) && layout.Contains(swap.To), "a swap is off the board");
            Move(new() { (swap.From, swap.To), (swap.To, swap.From) });
            Add(swap.IsTap ? new TapStep(swap.From) : new SwapStep(swap));
        }

        private void PlayWave(Wave wave, int number)
        {
            if (wave.Shots.Count > 0) Add(new FireStep(Firings.Of(wave.Shots, board)));
            int first = steps.Count;
            Clear(wave, number);
            Change(wave);
            Score(wave);
            for (int i = first + 1; i < steps.Count; i++) steps[i].WithPrevious = true;
            Make(wave);
            Drop(wave);
        }

        private void PlayShuffle(Wave wave)
        {
            // The rules either move the pieces or change them. Anything else is shown as the wave that it is.
            bool onlyMoves = wave.Cleared.Count + wave.Changed.Count + wave.Made.Count + wave.Entered.Count == 0;
            List<(Position From, Position To)> moves = onlyMoves ? layout.PairsOf(wave.Moved) : new();
            Move(moves);
            Add(new ShuffleStep(moves));
            if (!onlyMoves) PlayWave(wave, 1);
        }

        private void Clear(Wave wave, int number)
        {
            if (wave.Cleared.Count == 0) return;
            List<Position> places = Few(wave.Cleared, 1).ConvertAll(layout.PositionOf);
            var blocks = new List<Block>();
            Cell[] cells = board.CopyCells();
            foreach (Position at in places)
            {
                Lift(cells, at);
                if (board.BlockAt(at) is Block block && block.At == at) blocks.Add(block);
            }
            board = new Board(layout, cells);
            Add(new ClearStep(number, blocks, places));
        }

        private void Change(Wave wave)
        {
            if (wave.Changed.Count > 0) Add(new ChangeStep(Replace(wave.Changed)));
        }

        private void Score(Wave wave)
        {
            var generators = new List<Position>();
            foreach (var (from, to) in layout.PairsOf(wave.Emitted))
            {
                if (from == to) generators.Add(from);
            }
            if (wave.Points == 0 && wave.Collected.Count + wave.Found.Count + generators.Count == 0) return;
            Malformed.Unless(
                wave.Found.TrueForAll(place => place < layout.Treasures.Count), "an unknown treasure is found");
            List<int> collected = wave.Collected.ConvertAll(Game.Count);
            Add(new ScoreStep(Game.Count(wave.Points), collected, wave.Found.ConvertAll(Game.Count), generators));
        }

        private void Make(Wave wave)
        {
            if (wave.Made.Count == 0) return;
            List<(Position From, Position To)> emitted = layout.PairsOf(wave.Emitted);
            var made = new List<MadeBlock>();
            foreach (CellChange change in Replace(wave.Made))
            {
                int thrown = emitted.FindIndex(each => each.To == change.At && each.From != each.To);
                made.Add(new MadeBlock(BlockIn(change.At, change.After), thrown < 0 ? null : emitted[thrown].From));
            }
            Add(new MakeStep(made));
        }

        private void Drop(Wave wave)
        {
            if (wave.Moved.Count + wave.Entered.Count == 0) return;
            var paths = new Paths(board, wave);
            List<(Position From, Position To)> moves = layout.PairsOf(Few(wave.Moved, 2));
            Move(moves);
            var falls = moves.ConvertAll(
                move => new Fall(BlockIn(move.To, board[move.To]), false, paths.OfMoved(move.From, move.To)));
            List<CellChange> entered = Replace(wave.Entered);
            for (int i = 0; i < entered.Count; i++)
            {
                falls.Add(new Fall(BlockIn(entered[i].At, entered[i].After), true, paths.OfEntered(i, entered[i].At)));
            }
            Add(new FallStep(falls));
        }

        private void Move(List<(Position From, Position To)> moves)
        {
            Cell[] cells = board.CopyCells();
            foreach (var (from, to) in moves)
            {
                // A tap names its cell twice.
                if (from != to) Lift(cells, from);
                else fits &= board[from].Block != 0;
            }
            foreach (var (from, to) in moves) cells[layout.IndexOf(to)] = board[to].WithBlockOf(board[from]);
            board = new Board(layout, cells);
        }

        private void Lift(Cell[] cells, Position at)
        {
            ref Cell cell = ref cells[layout.IndexOf(at)];
            fits &= cell.Block != 0;
            cell = cell.WithBlockOf(default);
        }

        /// <summary>Takes pairs of index and contents.</summary>
        private List<CellChange> Replace(List<uint> pairs)
        {
            Malformed.Unless(Few(pairs, 2).Count % 2 == 0, "a list of pairs has one left over");
            var changes = new List<CellChange>(pairs.Count / 2);
            Cell[] cells = board.CopyCells();
            for (int i = 0; i < pairs.Count; i += 2)
            {
                var change = new CellChange(layout.PositionOf(pairs[i]), cells[pairs[i]], new Cell(pairs[i + 1]));
                fits &= change.After.Block <= layout.Profiles.Count;
                cells[pairs[i]] = change.After;
                changes.Add(change);
            }
            board = new Board(layout, cells);
            return changes;
        }

        private Block BlockIn(Position at, Cell cell)
        {
            Block? block = layout.BlockIn(at, cell);
            fits &= block.HasValue;
            return block.GetValueOrDefault();
        }

        private List<uint> Few(List<uint> list, int forEachCell)
        {
            Malformed.Unless(list.Count <= forEachCell * board.Cells.Count, "a wave names more cells than there are");
            return list;
        }

        private void Add(Step step)
        {
            step.Board = board;
            steps.Add(step);
        }
    }
}
