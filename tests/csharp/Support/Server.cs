#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Text;
using System.Threading;
using Match3.Client;

namespace Match3.Tests
{
    /// <summary>The real server, which sdk.test.js has started.</summary>
    internal static class Server
    {
        // Only a failing test waits this long.
        private static readonly TimeSpan Patience = TimeSpan.FromSeconds(120);

        public static string Url => Setting("TESTED_URL");

        public static string Setting(string name) =>
            Environment.GetEnvironmentVariable(name) ?? throw new InvalidOperationException($"{name} is not set");

        /// <summary>Polls every player, until it is so.</summary>
        public static void Until(Func<bool> isSo, string what)
        {
            for (var time = Stopwatch.StartNew(); !isSo(); Thread.Sleep(1))
            {
                Check.That(time.Elapsed < Patience, what);
                foreach (Player player in Player.All.ToArray()) player.Client.Poll();
                if (isSo()) return;
            }
        }

        public static T Await<T>(Call<T> call)
        {
            Until(() => call.IsCompleted, $"a {typeof(T).Name} comes");
            return call.GetResult();
        }

        public static Match3Exception FailureOf<T>(Call<T> call) => Check.Throws<Match3Exception>(() => Await(call));

        /// <summary>Posts to the admin API, as a backend does.</summary>
        public static Dictionary<string, object?> Admin(string path, string json = "{}") =>
            Post($"{Setting("TESTED_ADMIN_URL")}/admin/v1/{path}", Setting("TESTED_ADMIN_TOKEN"), json);

        /// <summary>Single quotes stand for double ones.</summary>
        public static Dictionary<string, object?> Post(string url, string? token, string json)
        {
            byte[] body = Encoding.UTF8.GetBytes(json.Replace('\'', '"'));
            using IHttpExchange exchange = new DotNetNetwork().Send(new("POST", new Uri(url), token, body));
            Until(() => exchange.Poll() != null, $"{url} is answered");
            string answer = Encoding.UTF8.GetString(exchange.Poll()!.Body);
            Check.Equal(exchange.Poll()!.Status, 200, answer);
            return (Dictionary<string, object?>)JsonReader.Read(answer)!;
        }

        public static string MakeGame(string fields) =>
            (string)Admin("games", $"{{'requestKey': '{Secrets.NewRequestKey()}', {fields}}}")["gameId"]!;
    }
}
