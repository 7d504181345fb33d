#nullable enable
using System;
using System.Collections.Generic;
using System.IO;

namespace Match3.Tests
{
    /// <summary>The standard streams in UTF-8, whatever the locale.</summary>
    internal static class Lines
    {
        private static readonly StreamWriter Output = new(Console.OpenStandardOutput()) { AutoFlush = true };

        public static IEnumerable<string> Read()
        {
            using var input = new StreamReader(Console.OpenStandardInput());
            while (input.ReadLine() is string line) yield return line;
        }

        public static void Write(string line) => Output.WriteLine(line);
    }
}
