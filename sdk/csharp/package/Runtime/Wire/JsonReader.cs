#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Match3.Client
{
    /// <summary>A number as it was written, since only its field knows which type must hold it.</summary>
    internal sealed class JsonNumber
    {
        public JsonNumber(string text) => Text = text;

        public string Text { get; }
    }

    /// <summary>Reads JSON as dictionaries, lists, strings, JsonNumbers, bools and nulls.</summary>
    internal sealed class JsonReader
    {
        // The schema's messages go about ten deep. Without a limit, a run of brackets would overflow the stack.
        private const int MaxDepth = 64;

        private readonly string text;
        private int at;

        private JsonReader(string text) => this.text = text;

        public static object? Read(string text)
        {
            var reader = new JsonReader(text);
            object? value = reader.Value(0);
            reader.SkipSpace();
            Malformed.Unless(reader.at == text.Length, "there is more after the JSON");
            return value;
        }

        private object? Value(int depth)
        {
            Malformed.Unless(depth < MaxDepth, "the JSON is nested too deeply");
            if (Takes("{")) return Members(depth + 1);
            if (Takes("[")) return Items(depth + 1);
            if (Takes("\"")) return RestOfString();
            if (Takes("true")) return true;
            if (Takes("false")) return false;
            if (Takes("null")) return null;

            int first = at;
            while (at < text.Length && text[at] is (>= '0' and <= '9') or '-' or '+' or '.' or 'e' or 'E') at++;
            Malformed.Unless(at > first, "it is not JSON");
            return new JsonNumber(text[first..at]);
        }

        private Dictionary<string, object?> Members(int depth)
        {
            var members = new Dictionary<string, object?>();
            if (Takes("}")) return members;
            do
            {
                Expect("\"");
                string name = RestOfString();
                Expect(":");
                members[name] = Value(depth);
            }
            while (Takes(","));
            Expect("}");
            return members;
        }

        private List<object?> Items(int depth)
        {
            var items = new List<object?>();
            if (Takes("]")) return items;
            do items.Add(Value(depth));
            while (Takes(","));
            Expect("]");
            return items;
        }

        private string RestOfString()
        {
            var value = new StringBuilder();
            for (char next = Next(); next != '"'; next = Next()) value.Append(next == '\\' ? Escaped() : next);
            return value.ToString();
        }

        private char Escaped()
        {
            char letter = Next();
            int place = "\"\\/bfnrt".IndexOf(letter);
            if (place >= 0) return "\"\\/\b\f\n\r\t"[place];

            string digits = new(new[] { Next(), Next(), Next(), Next() });
            bool isHex =
                ushort.TryParse(digits, NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture, out var unit);
            Malformed.Unless(letter == 'u' && isHex, "a JSON string has a bad escape");
            return (char)unit;
        }

        private char Next()
        {
            Malformed.Unless(at < text.Length, "the JSON is cut short");
            return text[at++];
        }

        private void SkipSpace()
        {
            while (at < text.Length && text[at] is ' ' or '\t' or '\n' or '\r') at++;
        }

        private bool Takes(string word)
        {
            SkipSpace();
            if (string.CompareOrdinal(text, at, word, 0, word.Length) != 0) return false;
            at += word.Length;
            return true;
        }

        private void Expect(string word)
        {
            if (!Takes(word)) throw new FormatException($"the JSON lacks a {word} at {at}");
        }
    }
}
