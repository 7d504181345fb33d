#nullable enable
using System;
using System.Globalization;
using System.Text;

namespace Match3.Client
{
    /// <summary>The types of protobuf's own. JSON has the 64-bit integers as strings.</summary>
    internal static class FieldTypes
    {
        public static readonly FieldType<string> String = new StringType();
        public static readonly FieldType<byte[]> Bytes = new BytesType();
        public static readonly FieldType<DateTimeOffset> Timestamp = new TimestampType();

        public static readonly FieldType<bool> Bool = new NumberType<bool>(
            WireType.Varint,
            bits => bits != 0,
            value => value ? 1UL : 0,
            json => json is bool flag ? flag : throw new FormatException("true or false was expected"),
            value => value);

        public static readonly FieldType<uint> UInt32 = Unsigned32(WireType.Varint);
        public static readonly FieldType<uint> Fixed32 = Unsigned32(WireType.Fixed32);
        public static readonly FieldType<ulong> UInt64 = Unsigned64(WireType.Varint);
        public static readonly FieldType<ulong> Fixed64 = Unsigned64(WireType.Fixed64);
        public static readonly FieldType<int> Int32 = Signed32(bits => (int)bits, value => (ulong)value);
        public static readonly FieldType<int> SInt32 =
            Signed32(bits => (int)FromZigzag(bits), value => ToZigzag(value));
        public static readonly FieldType<long> Int64 = Signed64(bits => (long)bits, value => (ulong)value);
        public static readonly FieldType<long> SInt64 = Signed64(FromZigzag, ToZigzag);

        public static readonly FieldType<float> Float = new NumberType<float>(
            WireType.Fixed32,
            bits => BitConverter.Int32BitsToSingle((int)bits),
            value => (uint)BitConverter.SingleToInt32Bits(value),
            json => (float)Fraction(json),
            value => FractionToJson(value, value.ToString("R", CultureInfo.InvariantCulture)));

        public static readonly FieldType<double> Double = new NumberType<double>(
            WireType.Fixed64,
            bits => BitConverter.Int64BitsToDouble((long)bits),
            value => (ulong)BitConverter.DoubleToInt64Bits(value),
            Fraction,
            value => FractionToJson(value, value.ToString("R", CultureInfo.InvariantCulture)));

        public static T As<T>(object? json, string what)
            where T : class => json as T ?? throw new FormatException($"{what} was expected");

        private static NumberType<uint> Unsigned32(WireType wire) => new(
            wire,
            bits => (uint)bits,
            value => value,
            json => (uint)Whole(json, 0, uint.MaxValue),
            value => new JsonNumber(Digits(value)));

        private static NumberType<ulong> Unsigned64(WireType wire) =>
            new(
                wire,
                bits => bits,
                value => value,
                json => (ulong)Whole(json, 0, ulong.MaxValue),
                value => Digits(value));

        private static NumberType<int> Signed32(Func<ulong, int> fromBits, Func<int, ulong> toBits) => new(
            WireType.Varint,
            fromBits,
            toBits,
            json => (int)Whole(json, int.MinValue, int.MaxValue),
            value => new JsonNumber(Digits(value)));

        private static NumberType<long> Signed64(Func<ulong, long> fromBits, Func<long, ulong> toBits) => new(
            WireType.Varint,
            fromBits,
            toBits,
            json => (long)Whole(json, long.MinValue, long.MaxValue),
            value => Digits(value));

        private static long FromZigzag(ulong bits) => (long)(bits >> 1) ^ -(long)(bits & 1);

        private static ulong ToZigzag(long value) => (ulong)((value << 1) ^ (value >> 63));

        private static string Digits(decimal value) => value.ToString(CultureInfo.InvariantCulture);

        private static string NumberText(object? json) => json as string ?? As<JsonNumber>(json, "a number").Text;

        private static decimal Whole(object? json, decimal least, decimal most)
        {
            bool isNumber =
                decimal.TryParse(NumberText(json), NumberStyles.Float, CultureInfo.InvariantCulture, out var value);
            Malformed.Unless(isNumber && value == decimal.Truncate(value), "a whole number was expected");
            Malformed.Unless(value >= least && value <= most, "a number is out of range");
            return value;
        }

        private static double Fraction(object? json)
        {
            bool isNumber =
                double.TryParse(NumberText(json), NumberStyles.Float, CultureInfo.InvariantCulture, out var value);
            Malformed.Unless(isNumber, "a number was expected");
            return value;
        }

        private static object FractionToJson(double value, string text) =>
            double.IsNaN(value) || double.IsInfinity(value) ? text : new JsonNumber(text);

        private sealed class StringType : FieldType<string>
        {
            public override string Zero => "";

            public override bool IsZero(string value) => string.IsNullOrEmpty(value);

            public override string Read(ref ProtoReader reader)
            {
                ArraySegment<byte> bytes = reader.Delimited();
                return Encoding.UTF8.GetString(bytes.Array, bytes.Offset, bytes.Count);
            }

            public override void Write(ProtoWriter writer, string value) =>
                writer.Delimited(Encoding.UTF8.GetBytes(value));

            public override string FromJson(object? json) => As<string>(json, "a string");

            public override object ToJson(string value) => value;
        }

        private sealed class BytesType : FieldType<byte[]>
        {
            public override byte[] Zero => Array.Empty<byte>();

            public override bool IsZero(byte[] value) => value == null || value.Length == 0;

            public override byte[] Read(ref ProtoReader reader) => reader.Delimited().ToArray();

            public override void Write(ProtoWriter writer, byte[] value) => writer.Delimited(value);

            public override byte[] FromJson(object? json) => Convert.FromBase64String(As<string>(json, "base64"));

            public override object ToJson(byte[] value) => Convert.ToBase64String(value);
        }
    }
}
