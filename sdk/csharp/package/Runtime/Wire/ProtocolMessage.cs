#nullable enable
using System;
using System.Collections.Generic;

namespace Match3.Client
{
    /// <summary>A message of the server's schema. Each kind is generated, and has FromBytes and FromJson.</summary>
    public abstract class ProtocolMessage
    {
        private protected ProtocolMessage() { }

        /// <summary>The message in protobuf, as live play carries it.</summary>
        public byte[] ToBytes()
        {
            var writer = new ProtoWriter();
            Describe(Fields.Writing(writer));
            return writer.ToArray();
        }

        /// <summary>The message in protobuf's JSON mapping, without the fields that are 0 or empty.</summary>
        public string ToJson() => JsonWriter.Write(ToJsonObject());

        public override string ToString() => ToJson();

        internal Dictionary<string, object?> ToJsonObject()
        {
            var members = new Dictionary<string, object?>();
            Describe(Fields.Writing(members));
            return members;
        }

        /// <summary>Passes each field through <paramref name="fields"/>, which reads it or writes it.</summary>
        internal abstract void Describe(Fields fields);
    }

    /// <summary>A message with a request key.</summary>
    internal interface IKeyed
    {
        string RequestKey { get; set; }

        /// <summary>The key that the SDK last made for it, which the SDK may also take out again.</summary>
        string? MadeKey { get; set; }
    }

    /// <summary>
    /// What the server sent cannot be right. It is always thrown explicitly, never left to a failed index or cast,
    /// because those cannot be caught in a WebGL build with the default settings.
    /// </summary>
    internal static class Malformed
    {
        public static void Unless(bool condition, string problem)
        {
            if (!condition) throw new FormatException(problem);
        }
    }
}
