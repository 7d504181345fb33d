#nullable enable
using System;
using Match3.Client;

namespace Match3.Tests
{
    /// <summary>
    /// For sdk.test.js. Each line in has a message's name, its protobuf in base64, and its JSON. Each line out has the
    /// same two, each made from the other.
    /// </summary>
    internal static class Transcoder
    {
        public static int Run()
        {
            foreach (string line in Lines.Read())
            {
                string[] parts = line.Split('\t');
                Type type = typeof(Hello).Assembly.GetType($"Match3.Client.{parts[0]}", throwOnError: true);
                var fromBytes = (ProtocolMessage)type.GetMethod("FromBytes").Invoke(
                    null, new object[] { Convert.FromBase64String(parts[1]) });
                var fromJson = (ProtocolMessage)type.GetMethod("FromJson").Invoke(null, new object[] { parts[2] });
                Lines.Write($"{Convert.ToBase64String(fromJson.ToBytes())}\t{fromBytes.ToJson()}");
            }
            return 0;
        }
    }
}
