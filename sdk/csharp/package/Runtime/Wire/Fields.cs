#nullable enable
using System;
using System.Collections.Generic;

namespace Match3.Client
{
    /// <summary>
    /// Reads or writes the fields of one message, in protobuf or in JSON. A message describes itself once, as calls of
    /// these methods, so no reflection is needed. Fields that nobody asks for are skipped.
    /// </summary>
    internal readonly struct Fields
    {
        // A wave has at most 4,608 shots. Without a limit, two bytes of a frame could each cost a whole message's
        // memory.
        private const int MaxMessagesInList = 8192;

        private readonly ProtoReader? bytesIn;
        private readonly ProtoWriter? bytesOut;
        private readonly Dictionary<string, object?>? jsonIn;
        private readonly Dictionary<string, object?>? jsonOut;

        private Fields(
            ProtoReader? bytesIn = null,
            ProtoWriter? bytesOut = null,
            Dictionary<string, object?>? jsonIn = null,
            Dictionary<string, object?>? jsonOut = null)
        {
            this.bytesIn = bytesIn;
            this.bytesOut = bytesOut;
            this.jsonIn = jsonIn;
            this.jsonOut = jsonOut;
        }

        public static Fields Reading(ArraySegment<byte> bytes) => new(bytesIn: new ProtoReader(bytes));

        public static Fields Reading(Dictionary<string, object?> json) => new(jsonIn: json);

        public static Fields Writing(ProtoWriter writer) => new(bytesOut: writer);

        public static Fields Writing(Dictionary<string, object?> json) => new(jsonOut: json);

        /// <summary>A field that is left out when it is 0 or empty.</summary>
        public T One<T>(int number, string name, FieldType<T> type, T value)
        {
            if (!type.IsZero(value)) Write(number, name, type, value);
            return TryRead(number, name, type, out T read) ? read : value;
        }

        public T? Optional<T>(int number, string name, FieldType<T> type, T? value)
            where T : class
        {
            if (value != null) Write(number, name, type, value);
            return TryRead(number, name, type, out T read) ? read : value;
        }

        public T? OptionalValue<T>(int number, string name, FieldType<T> type, T? value)
            where T : struct
        {
            if (value.HasValue) Write(number, name, type, value.Value);
            return TryRead(number, name, type, out T read) ? read : value;
        }

        public void List<T>(int number, string name, FieldType<T> type, List<T> items)
        {
            if (bytesIn is ProtoReader reader)
            {
                ReadList(reader, number, type, items);
            }
            else if (Member(name) is object json)
            {
                foreach (object? item in FieldTypes.As<List<object?>>(json, "a list")) items.Add(type.FromJson(item));
            }
            else if (bytesOut != null)
            {
                // Readers take a list of numbers unpacked too, and a client sends only short ones.
                foreach (T item in items) Write(number, name, type, item);
            }
            else if (jsonOut != null && items.Count > 0)
            {
                jsonOut[name] = items.ConvertAll<object?>(type.ToJson);
            }
        }

        public void Map<TKey, TValue>(
            int number, string name, FieldType<TKey> keyType, FieldType<TValue> valueType, Dictionary<TKey, TValue> map)
            where TKey : notnull
        {
            if (bytesIn is ProtoReader reader)
            {
                while (reader.Find(number, out WireType wire))
                {
                    Malformed.Unless(wire == WireType.Delimited, "a map has a number in place of an entry");
                    Fields entry = Reading(reader.Delimited());
                    map[entry.One(1, "", keyType, keyType.Zero)] = entry.One(2, "", valueType, valueType.Zero);
                }
            }
            else if (Member(name) is object json)
            {
                foreach (var entry in FieldTypes.As<Dictionary<string, object?>>(json, "a map"))
                {
                    map[keyType.FromJson(entry.Key)] = valueType.FromJson(entry.Value);
                }
            }
            else if (bytesOut != null)
            {
                foreach (var entry in map)
                {
                    var writer = new ProtoWriter();
                    Writing(writer).Write(1, "", keyType, entry.Key);
                    Writing(writer).Write(2, "", valueType, entry.Value);
                    Write(number, name, FieldTypes.Bytes, writer.ToArray());
                }
            }
            else if (jsonOut != null && map.Count > 0)
            {
                var entries = new Dictionary<string, object?>();
                foreach (var entry in map)
                {
                    object key = keyType.ToJson(entry.Key);
                    entries[key as string ?? JsonWriter.Write(key)] = valueType.ToJson(entry.Value);
                }
                jsonOut[name] = entries;
            }
        }

        private static void ReadList<T>(ProtoReader reader, int number, FieldType<T> type, List<T> items)
        {
            while (reader.Find(number, out WireType wire))
            {
                if (wire == type.Wire)
                {
                    Malformed.Unless(
                        wire != WireType.Delimited || items.Count < MaxMessagesInList, "a list is too long");
                    items.Add(type.Read(ref reader));
                }
                else if (wire == WireType.Delimited)
                {
                    for (var packed = new ProtoReader(reader.Delimited()); !packed.AtEnd;)
                    {
                        items.Add(type.Read(ref packed));
                    }
                }
                else
                {
                    reader.Skip(wire);
                }
            }
        }

        private object? Member(string name) =>
            jsonIn != null && jsonIn.TryGetValue(name, out object? json) ? json : null;

        private bool TryRead<T>(int number, string name, FieldType<T> type, out T value)
        {
            value = default!;
            if (Member(name) is object json)
            {
                value = type.FromJson(json);
                return true;
            }
            if (bytesIn is not ProtoReader reader) return false;

            bool found = false;
            while (reader.Find(number, out WireType wire))
            {
                if (wire == type.Wire) value = type.Read(ref reader);
                else reader.Skip(wire);
                found |= wire == type.Wire;
            }
            return found;
        }

        private void Write<T>(int number, string name, FieldType<T> type, T value)
        {
            if (jsonOut != null) jsonOut[name] = type.ToJson(value);
            if (bytesOut == null) return;
            bytesOut.Key(number, type.Wire);
            type.Write(bytesOut, value);
        }
    }
}
