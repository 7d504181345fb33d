#nullable enable
using System.Collections.Generic;

namespace Match3.Client
{
    /// <summary>Writes protobuf's encoding.</summary>
    internal sealed class ProtoWriter
    {
        private readonly List<byte> bytes = new();

        public byte[] ToArray() => bytes.ToArray();

        public void Key(int number, WireType wire) => Varint(((ulong)(uint)number << 3) | (uint)wire);

        public void Varint(ulong value)
        {
            for (; value >= 0x80; value >>= 7) bytes.Add((byte)((value & 0x7f) | 0x80));
            bytes.Add((byte)value);
        }

        public void Fixed(int size, ulong value)
        {
            for (int i = 0; i < size; i++) bytes.Add((byte)(value >> (8 * i)));
        }

        public void Delimited(byte[] value)
        {
            Varint((ulong)value.Length);
            bytes.AddRange(value);
        }
    }
}
