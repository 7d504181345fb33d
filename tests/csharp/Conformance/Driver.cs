#nullable enable
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using Match3.Client;

namespace Match3.Tests
{
    /// <summary>The SDK as a driver of the conformance suite, which docs/conformance.md describes.</summary>
    internal sealed class Driver : IDisposable
    {
        private const int FrameMs = 5;

        private readonly Match3Client client;
        private Command? swipe;

        private Driver(Command start)
        {
            client = new Match3Client(start.Text("server"), new MemoryStore());
            Reports.Follow(client);
            if (start.Text("token").Length > 0) client.Connect(start.Text("token"));
            else client.Connect();
        }

        public static int Run()
        {
            using var lines = new BlockingCollection<string>();
            new Thread(() =>
            {
                foreach (string line in Lines.Read()) lines.Add(line);
                lines.CompleteAdding();
            })
            { IsBackground = true }.Start();

            Reports.Say("ready", ("can", new List<object?> { "http", "seed", "touch", "waves" }));
            Driver? driver = null;
            while (!lines.IsCompleted)
            {
                if (lines.TryTake(out string line, FrameMs))
                {
                    var command = new Command(line);
                    if (command.Text("do") == "start") driver = new Driver(command);
                    else driver!.Obey(command);
                }
                driver?.RunFrame();
            }
            driver?.Dispose();
            return 0;
        }

        public void Dispose() => client.Dispose();

        private void RunFrame()
        {
            client.Poll();
            if (swipe == null || !client.CanMove) return;
            client.Input.Press(swipe.Number("fromX"), swipe.Number("fromY"));
            client.Input.Drag(swipe.Number("toX"), swipe.Number("toY"));
            client.Input.Release(swipe.Number("toX"), swipe.Number("toY"));
            swipe = null;
        }

        private void Obey(Command command)
        {
            Mode mode = command.Value("mode", EnumTypes.Mode);
            switch (command.Text("do"))
            {
                case "connect": client.Connect(); break;
                case "play": client.Play(StartGame.FromJson(command.Line)).Then(_ => { }, Reports.Refused); break;
                case "join": client.Join(command.Text("gameId")); break;
                case "watch": client.Watch(command.Text("gameId"), (int)command.Number("seat")); break;
                case "swap": client.Swap(command.Cells); break;
                case "boost": client.Boost(command.Value("booster", EnumTypes.Booster), command.Cells); break;
                case "resign": client.Resign(); break;
                case "leave": client.Leave(); break;
                case "enterQueue": JoinWhenAssigned(client.Lobby.EnterQueue(mode)); break;
                case "createRoom": JoinWhenAssigned(client.Lobby.CreateRoom(mode)); break;
                case "joinRoom": JoinWhenAssigned(client.Lobby.JoinRoom(command.Text("code"))); break;
                case "rematch": JoinWhenAssigned(client.Lobby.Rematch()); break;
                case "startRoom": client.Lobby.StartRoom(); break;
                case "stopWaiting": client.Lobby.StopWaiting(); break;
                case "draw": client.Lobby.Draw(command.Value("wanted", FieldTypes.Bool)); break;
                case "swipe": swipe = command; break;
                case "call": CallRoute(command); break;
                default: throw new ArgumentException($"an unknown command: {command.Line}");
            }
        }

        private void JoinWhenAssigned(Call<GameAssigned> call) =>
            call.Then(game => client.Join(game.GameId), Reports.Refused);

        /// <summary>The SDK has no reflection, but a driver may use it to reach the typed call by its name.</summary>
        private void CallRoute(Command command)
        {
            var route = typeof(Api).GetMethods().Single(
                method => method.Name.Equals(command.Text("route"), StringComparison.OrdinalIgnoreCase));
            var variables = new Queue<object?>(command.Member("variables") as List<object?> ?? new());
            var query = command.Member("query") as Dictionary<string, object?> ?? new();
            object?[] arguments = route.GetParameters().Select(parameter =>
            {
                if (variables.Count > 0) return variables.Dequeue();
                if (parameter.Name == "body")
                {
                    string json = JsonWriter.Write(command.Member("body") ?? new Dictionary<string, object?>());
                    return parameter.ParameterType.GetMethod("FromJson").Invoke(null, new object[] { json });
                }
                if (!query.TryGetValue(parameter.Name, out object? value)) return null;
                return parameter.ParameterType == typeof(string)
                    ? value as string ?? JsonWriter.Write(value)
                    : FieldTypes.Int32.FromJson(value);
            }).ToArray();
            object call = route.Invoke(client.Api, arguments);
            typeof(Reports).GetMethod(nameof(Reports.Answer)).MakeGenericMethod(call.GetType().GetGenericArguments())
                .Invoke(null, new[] { call });
        }

        private sealed class Command
        {
            private readonly Dictionary<string, object?> members;

            public Command(string line) =>
                (Line, members) = (line, (Dictionary<string, object?>)JsonReader.Read(line)!);

            public string Line { get; }

            public Swap Cells => Swap.Of(CellPair.FromJson(Line))!.Value;

            public object? Member(string name) => members.TryGetValue(name, out object? value) ? value : null;

            public T Value<T>(string name, FieldType<T> type) =>
                Member(name) is object json ? type.FromJson(json) : type.Zero;

            public string Text(string name) => Value(name, FieldTypes.String);

            public float Number(string name) => Value(name, FieldTypes.Float);
        }
    }
}
