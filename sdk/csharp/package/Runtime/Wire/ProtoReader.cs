#nullable enable
using System;

namespace Match3.Client
{
    internal enum WireType
    {
        Varint = 0,
        Fixed64 = 1,
        Delimited = 2,
        Fixed32 = 5,
    }

    /// <summary>Reads protobuf's encoding. A copy reads on from the same place.</summary>
    internal struct ProtoReader
    {
        private readonly byte[] bytes;
        private readonly int end;
        private int at;

        public ProtoReader(ArraySegment<byte> segment)
        {
            bytes = segment.Array ?? Array.Empty<byte>();
            at = segment.Offset;
            end = at + segment.Count;
        }

        public bool AtEnd => at == end;

        /// <summary>Skips to the value of the next field with this number.</summary>
        public bool Find(int number, out WireType wire)
        {
            while (!AtEnd)
            {
                ulong key = Varint();
                Malformed.Unless(key >= 8 && key <= uint.MaxValue, "a field has no valid number");
                wire = (WireType)(key & 7);
                if ((int)(key >> 3) == number) return true;
                Skip(wire);
            }
            wire = default;
            return false;
        }

        public void Skip(WireType wire)
        {
            switch (wire)
            {
                case WireType.Varint: Varint(); break;
                case WireType.Fixed64: Take(8); break;
                case WireType.Delimited: Delimited(); break;
                case WireType.Fixed32: Take(4); break;
                default: throw new FormatException("a field has an unknown wire type");
            }
        }

        public ulong Varint()
        {
            ulong value = 0;
            for (int shift = 0; shift < 64; shift += 7)
            {
                byte next = bytes[Take(1)];
                value |= (ulong)(next & 0x7f) << shift;
                if (next < 0x80) return value;
            }
            throw new FormatException("a number is too long");
        }

        public ulong Fixed(int size)
        {
            int first = Take((ulong)size);
            ulong value = 0;
            for (int i = 0; i < size; i++) value |= (ulong)bytes[first + i] << (8 * i);
            return value;
        }

        public ArraySegment<byte> Delimited()
        {
            ulong size = Varint();
            return new ArraySegment<byte>(bytes, Take(size), (int)size);
        }

        private int Take(ulong count)
        {
            Malformed.Unless(count <= (ulong)(end - at), "a message is cut short");
            at += (int)count;
            return at - (int)count;
        }
    }
}
