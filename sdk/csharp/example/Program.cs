using System;
using System.Threading;
using Match3.Client;

public static class Program
{
    public static int Main(string[] args)
    {
        using var client = new Match3Client(args[0], new FileStore("saves"));
        int? status = null;
        client.BoardReplaced += game => Console.WriteLine(game.Board);
        client.Updated += update => Console.WriteLine($"{update.Game.Board}Score {update.Game.Score}\n");
        client.Ended += game => End(0, $"{game.Result?.Verdict} with {game.Score} points, seed {game.Seed}");
        client.Retrying += Console.Error.WriteLine;
        client.Failed += failure => End(1, failure.Message);
        client.Stopped += (code, error) => End(1, $"Stopped: {code}");

        client.Connect();
        client.Play(Mode.Campaign);
        while (status == null)
        {
            client.Poll();
            if (client.CanMove && client.Game?.Hint is Swap hint) client.Swap(hint);
            if (client.Game?.State.ContinueOffer != null) client.Resign();
            Thread.Sleep(16);
        }
        return status.Value;

        void End(int exitStatus, string words)
        {
            Console.WriteLine(words);
            status = exitStatus;
        }
    }
}
