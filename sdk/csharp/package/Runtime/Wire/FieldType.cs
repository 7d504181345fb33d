#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;

namespace Match3.Client
{
    /// <summary>How values of one type are written, in protobuf and in JSON.</summary>
    internal abstract class FieldType<T>
    {
        public virtual WireType Wire => WireType.Delimited;

        public virtual T Zero => default!;

        public virtual bool IsZero(T value) => false;

        public abstract T Read(ref ProtoReader reader);

        public abstract void Write(ProtoWriter writer, T value);

        public abstract T FromJson(object? json);

        public abstract object ToJson(T value);
    }

    /// <summary>A type that protobuf writes as up to 64 bits: a number, a bool or an enumeration.</summary>
    internal class NumberType<T> : FieldType<T>
    {
        private readonly Func<ulong, T> fromBits;
        private readonly Func<T, ulong> toBits;
        private readonly Func<object?, T> fromJson;
        private readonly Func<T, object> toJson;

        public NumberType(
            WireType wire,
            Func<ulong, T> fromBits,
            Func<T, ulong> toBits,
            Func<object?, T> fromJson,
            Func<T, object> toJson)
        {
            Wire = wire;
            this.fromBits = fromBits;
            this.toBits = toBits;
            this.fromJson = fromJson;
            this.toJson = toJson;
        }

        public override WireType Wire { get; }

        private int FixedSize => Wire == WireType.Fixed32 ? 4 : 8;

        public override bool IsZero(T value) => toBits(value) == 0;

        public override T Read(ref ProtoReader reader) =>
            fromBits(Wire == WireType.Varint ? reader.Varint() : reader.Fixed(FixedSize));

        public override void Write(ProtoWriter writer, T value)
        {
            if (Wire == WireType.Varint) writer.Varint(toBits(value));
            else writer.Fixed(FixedSize, toBits(value));
        }

        public override T FromJson(object? json) => fromJson(json);

        public override object ToJson(T value) => toJson(value);
    }

    /// <summary>A name that only a later server knows is read as 0, which is each enumeration's Unspecified.</summary>
    internal sealed class EnumType<T> : NumberType<T>
    {
        public EnumType(Func<int, T> fromNumber, Func<T, int> toNumber, Dictionary<int, string> names)
            : base(
                WireType.Varint,
                bits => fromNumber((int)bits),
                value => (ulong)toNumber(value),
                json => fromNumber(json is string name ? NumberOf(name, names) : FieldTypes.Int32.FromJson(json)),
                value => NameOf(toNumber(value), names))
        {
        }

        private static object NameOf(int number, Dictionary<int, string> names) =>
            names.TryGetValue(number, out string name) ? name : FieldTypes.Int32.ToJson(number);

        private static int NumberOf(string name, Dictionary<int, string> names)
        {
            foreach (var entry in names)
            {
                if (entry.Value == name) return entry.Key;
            }
            return 0;
        }
    }

    internal sealed class MessageType<T> : FieldType<T>
        where T : ProtocolMessage
    {
        // "new T()" would go through reflection, and IL2CPP may strip the constructor.
        private readonly Func<T> make;

        public MessageType(Func<T> make) => this.make = make;

        public override T Zero => make();

        public T FromBytes(ArraySegment<byte> bytes) => Fill(Fields.Reading(bytes));

        public override T Read(ref ProtoReader reader) => FromBytes(reader.Delimited());

        public override void Write(ProtoWriter writer, T value) => writer.Delimited(value.ToBytes());

        public override T FromJson(object? json) =>
            Fill(Fields.Reading(FieldTypes.As<Dictionary<string, object?>>(json, "an object")));

        public override object ToJson(T value) => value.ToJsonObject();

        private T Fill(Fields fields)
        {
            T message = make();
            message.Describe(fields);
            return message;
        }
    }

    /// <summary>google.protobuf.Timestamp.</summary>
    internal sealed class TimestampType : FieldType<DateTimeOffset>
    {
        private const int NanosInTick = 100;
        private const long FirstSecond = -62_135_596_800;
        private const long LastSecond = 253_402_300_799;

        public override DateTimeOffset Read(ref ProtoReader reader)
        {
            Fields fields = Fields.Reading(reader.Delimited());
            long seconds = fields.One(1, "", FieldTypes.Int64, 0);
            int nanos = fields.One(2, "", FieldTypes.Int32, 0);
            Malformed.Unless(
                seconds is >= FirstSecond and <= LastSecond && nanos is >= 0 and < 1_000_000_000, "a bad time");
            return DateTimeOffset.FromUnixTimeSeconds(seconds).AddTicks(nanos / NanosInTick);
        }

        public override void Write(ProtoWriter writer, DateTimeOffset value)
        {
            var inner = new ProtoWriter();
            Fields fields = Fields.Writing(inner);
            fields.One(1, "", FieldTypes.Int64, value.ToUnixTimeSeconds());
            fields.One(2, "", FieldTypes.Int32, (int)(value.UtcTicks % TimeSpan.TicksPerSecond) * NanosInTick);
            writer.Delimited(inner.ToArray());
        }

        public override DateTimeOffset FromJson(object? json)
        {
            string text = FieldTypes.As<string>(json, "a time");
            bool isTime = DateTimeOffset.TryParse(
                text, CultureInfo.InvariantCulture, DateTimeStyles.AssumeUniversal, out DateTimeOffset time);
            Malformed.Unless(isTime, "a bad time");
            return time;
        }

        public override object ToJson(DateTimeOffset value) =>
            value.UtcDateTime.ToString("yyyy-MM-dd'T'HH:mm:ss.FFFFFFF'Z'", CultureInfo.InvariantCulture);
    }
}
