#nullable enable
using System;
using System.Diagnostics;
using System.Linq;
using System.Reflection;

namespace Match3.Tests
{
    /// <summary>Each public method of a class whose name ends in "Tests" is a test.</summary>
    internal static class Runner
    {
        public static int Main(string[] args) => args.FirstOrDefault() switch
        {
            "test" => RunTests(args.ElementAtOrDefault(1) ?? ""),
            "driver" => Driver.Run(),
            "transcode" => Transcoder.Run(),
            "example" => Program.Main(args.Skip(1).ToArray()),
            _ => throw new ArgumentException("usage: Match3.Tests test [WORDS] | driver | transcode | example URL"),
        };

        private static int RunTests(string words)
        {
            var tests = typeof(Runner).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Select(method => (Name: $"{method.DeclaringType.Name}.{method.Name}", Method: method))
                .Where(test => test.Name.Contains(words))
                .ToList();
            int failures = 0;
            foreach (var (name, method) in tests)
            {
                var time = Stopwatch.StartNew();
                try
                {
                    method.Invoke(null, null);
                    Console.WriteLine($"ok     {name} ({time.ElapsedMilliseconds} ms)");
                }
                catch (TargetInvocationException failure)
                {
                    Console.WriteLine($"FAILED {name}\n{failure.InnerException}");
                    failures++;
                }
            }
            Console.WriteLine($"{tests.Count - failures} passed, {failures} failed");
            return failures == 0 && tests.Count > 0 ? 0 : 1;
        }
    }
}
