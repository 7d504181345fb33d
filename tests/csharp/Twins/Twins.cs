#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Match3.Client;

namespace Match3.Tests
{
    /// <summary>
    /// A C# player, and a C client that hears all the same frames and feels the same fingers. After each touch, and
    /// each answer, the two must have sent the same, told the same, and hold the same.
    /// </summary>
    internal sealed class Twins : IDisposable
    {
        public const uint Down = 1, Move = 2, Up = 3, Cancel = 4;
        private const int SelectionSprite = 2, CursorSprite = 4, SelectCue = 1, RefuseCue = 3;
        private const float Left = 10, Top = 700, CellWidth = 37, CellHeight = -41;

        private readonly CClient c = new();
        private readonly List<string> sent = new(), told = new(), sentByC = new(), toldByC = new();

        public Twins()
        {
            Player.Network.Heard += news =>
            {
                // It drops the frames that are still waiting when its socket closes.
                TakeEventsOfC();
                c.Hear(news);
            };
            Player.Network.Sent += frame => Note(sent, frame);
            Client.BoardReplaced += _ => told.Add("snapshot");
            Client.Updated += update => told.Add(update.AnswersMove ? "accepted" : "updated");
            Client.MoveRefused += reason => told.Add($"refused {reason}");
            Client.Ended += game => told.Add($"over {game.Result?.Verdict}");
            Client.Desynced += () => told.Add("desync");
            Client.Input.Place(Left, Top, CellWidth, CellHeight);
            c.Place(Left, Top, CellWidth, CellHeight);
            Player.Connect();
        }

        public Player Player { get; } = new(connects: false);

        public Match3Client Client => Player.Client;

        public HashSet<IntentKind> Intents { get; } = new();

        /// <summary>It is called when a move has been sent, and its answer has not been read.</summary>
        public Action Moving { get; set; } = () => { };

        public void Join(string gameId)
        {
            c.Join(gameId);
            Player.Join(gameId);
            Compare();
        }

        public void GiveUp()
        {
            c.Resign();
            Player.GiveUp();
            Compare();
        }

        /// <summary>In cells.</summary>
        public void Touch(uint phase, float x, float y, int finger = 0)
        {
            (x, y) = (Left + (x * CellWidth), Top + (y * CellHeight));
            c.Touch(phase, finger, x, y);
            if (phase == Down) Client.Input.Press(x, y, finger);
            Judge(phase switch
            {
                Move => Client.Input.Drag(x, y, finger),
                Up => Client.Input.Release(x, y, finger),
                Cancel => Client.Input.Cancel(finger),
                _ => default,
            });
        }

        public void Key(BoardKey key)
        {
            c.Key(key);
            Judge(Client.Input.Key(key));
        }

        public void Arm(Booster booster)
        {
            Check.Equal(Client.Input.Arm(booster), c.Arm(booster), $"arming {booster}");
            Judge(default);
        }

        public void Dispose()
        {
            Player.Dispose();
            c.Dispose();
        }

        private static void Note(List<string> frames, byte[] frame)
        {
            ClientMessage message = ClientMessage.FromBytes(frame);
            if (message.Ready != null) frames.Add("ready");
            else if (message is { Hello: null, Ping: null, Lobby: null }) frames.Add(message.ToJson());
        }

        private void Judge(Intent intent)
        {
            Intents.Add(intent.Kind);
            if (sent.Count == 0)
            {
                var (sprites, cues, armed) = c.Look();
                IEnumerable<Position> Drawn(int kind) =>
                    sprites.Where(sprite => sprite.Kind == kind).Select(sprite => sprite.At);
                Check.Equal(Client.Input.Armed, armed, "the armed booster");
                Check.Equal($"{Client.Input.Cursor}", string.Concat(Drawn(CursorSprite)), "the cursor");
                // A row or a column that is aimed is drawn with the same sprite.
                if (armed is not (Booster.Row or Booster.Column))
                {
                    Check.Equal($"{Client.Input.Selection}", string.Concat(Drawn(SelectionSprite)), "the selection");
                }
                Check.Equal(intent.Kind == IntentKind.Select, cues.Contains(SelectCue), "whether it selects");
                Check.Equal(intent.Kind == IntentKind.Shiver, cues.Contains(RefuseCue), "whether it shivers");
                TakeEventsOfC();
                Check.Same(sent, sentByC, "what was sent");
                return;
            }
            Moving();
            Server.Until(
                () => told.Count > 0 && (Client.CanMove || Player.Game.IsOver || IsOffered()), "the move is answered");
            Compare();
        }

        private bool IsOffered() => Player.Game.State.ContinueOffer != null && told.Last() != "updated";

        private void Compare()
        {
            TakeEventsOfC();
            Check.Same(sent, sentByC, "what was sent");
            Check.Same(told, toldByC, "what was told");
            Check.Same(Player.Game.Board.Cells.Select(cell => cell.Contents), c.Cells, "the board");
            Check.Equal(Client.CanMove, c.CanSwap, "whether the player can move");
            Check.That(!told.Contains("desync") && Player.Failures.Count == 0, "nothing has gone wrong");
            foreach (List<string> list in new[] { sent, told, sentByC, toldByC }) list.Clear();
            c.Settle();
        }

        private void TakeEventsOfC()
        {
            foreach (var (kind, code, data) in c.TakeEvents())
            {
                if (kind == 2) Note(sentByC, data);
                string? news = kind switch
                {
                    21 => "snapshot",
                    22 => "accepted",
                    23 => $"refused {(RefusalReason)code}",
                    24 => "updated",
                    25 => $"over {(Verdict)code}",
                    26 => "desync",
                    _ => null,
                };
                if (news != null) toldByC.Add(news);
            }
        }
    }
}
