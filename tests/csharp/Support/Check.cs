#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Match3.Tests
{
    internal static class Check
    {
        public static void That(bool holds, string rule)
        {
            if (!holds) throw new InvalidOperationException($"it is not so that {rule}");
        }

        public static void Equal<T>(T actual, T expected, string what = "it")
        {
            if (!Equals(actual, expected))
            {
                throw new InvalidOperationException($"{what} is\n  {actual}\nand not\n  {expected}");
            }
        }

        public static void Same<T>(IEnumerable<T> actual, IEnumerable<T> expected, string what = "it") =>
            Equal(string.Join(" | ", actual), string.Join(" | ", expected), what);

        public static void Lists<T>(IEnumerable<T> actual, params T[] expected) =>
            Same(actual, expected.AsEnumerable());

        public static T Throws<T>(Action action)
            where T : Exception
        {
            try
            {
                action();
            }
            catch (T failure)
            {
                return failure;
            }
            throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
        }
    }
}
