#nullable enable

namespace Match3.Client
{
    /// <summary>The answer of a route that only says that it is done.</summary>
    public sealed class EmptyAnswer : ProtocolMessage
    {
        internal static readonly MessageType<EmptyAnswer> FieldType = new(() => new EmptyAnswer());

        internal override void Describe(Fields fields) { }
    }
}
