#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Match3.Client;

namespace Match3.Tests
{
    /// <summary>The SDK's events, as the lines that the conformance suite reads.</summary>
    internal static class Reports
    {
        public static void Say(string name, params (string Name, object? Value)[] fields) =>
            Lines.Write(JsonWriter.Write(
                fields.Prepend(("event", name)).ToDictionary(field => field.Item1, field => field.Item2)));

        public static void Follow(Match3Client client)
        {
            client.Connected += welcome => Say("connected", ("playerId", welcome.PlayerId));
            client.Disconnected += () => Say("disconnected");
            client.Stopped += (code, _) => Say("stopped", ("code", Number((uint)code)));
            client.Retrying += Console.Error.WriteLine;
            client.Failed += failure => Say("error", ("message", failure.Message));
            client.JoinRefused += refused => Say("failed", ("code", EnumTypes.ErrorCode.ToJson(refused.Error!.Code)));
            client.MoveRefused += reason => Say("refused", ("reason", EnumTypes.RefusalReason.ToJson(reason)));
            client.BoardReplaced += game => SayBoard(game, null);
            client.Updated += update => SayBoard(update.Game, update.Steps.SelectMany(ChangesIn).ToList<object?>());
            client.Ended += game => Say("over", ("gameId", game.Id), ("seed", game.Seed switch
            {
                SeedCheck.Fair => "fair",
                SeedCheck.Broken => "unfair",
                _ => "unknown",
            }));
            client.Lobby.Heard += news =>
            {
                string? kind = news.ToJsonObject().Keys.FirstOrDefault();
                if (kind is null or "gameAssigned" or "startRefused") return;
                Say("lobby", ("kind", kind), ("code", news.Room?.Code));
            };
        }

        public static void Refused(Match3Exception failure)
        {
            if (failure.Kind != FailureKind.Canceled) Say("failed", ("code", EnumTypes.ErrorCode.ToJson(failure.Code)));
        }

        public static void Answer<T>(Call<T> call) => call.Then(
            answer => Say("answer", ("body", (answer as ProtocolMessage)?.ToJsonObject())),
            failure => Say("answer", ("code", EnumTypes.ErrorCode.ToJson(failure.Code))));

        private static object Number(uint value) => FieldTypes.UInt32.ToJson(value);

        private static void SayBoard(Game game, List<object?>? steps)
        {
            var fields = new List<(string, object?)>
            {
                ("gameId", game.Id),
                ("number", Number(game.State.Number)),
                ("score", Number(game.State.Score)),
                ("width", Number((uint)game.Board.Width)),
                ("cells", game.Board.Cells.Select(cell => Number(cell.Contents)).ToList<object?>()),
            };
            if (steps != null) fields.Add(("steps", steps));
            Say("board", fields.ToArray());
        }

        private static IEnumerable<List<object?>> ChangesIn(Step step)
        {
            object Index(Position at) => Number((uint)((at.Y * step.Board.Width) + at.X));
            List<object?> Set(Position at, Cell cell) => new() { "set", Index(at), Number(cell.Contents) };
            List<object?> Move(IEnumerable<(Position From, Position To)> moves) =>
                moves.SelectMany(move => new[] { Index(move.From), Index(move.To) }).Prepend("move").ToList<object?>();

            return step switch
            {
                SwapStep swap => new[] { new List<object?> { "swap", Index(swap.Swap.From), Index(swap.Swap.To) } },
                ClearStep clear => clear.Cells.Select(at => new List<object?> { "clear", Index(at) }),
                ChangeStep change => change.Changes.Select(each => Set(each.At, each.After)),
                MakeStep make => make.Made.Select(each => Set(each.Block.At, each.Block.Cell)),
                ShuffleStep shuffle => new[] { Move(shuffle.Moves) },
                FallStep fall => fall.Falls.Where(one => one.IsNew).Select(one => Set(one.Block.At, one.Block.Cell))
                    .Prepend(Move(fall.Falls.Where(one => !one.IsNew).Select(one => (one.Path[0].At, one.Block.At)))),
                _ => Enumerable.Empty<List<object?>>(),
            };
        }
    }
}
