#nullable enable
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Match3.Client
{
    /// <summary>Writes what JsonReader reads.</summary>
    internal static class JsonWriter
    {
        public static string Write(object? value) => Append(new StringBuilder(), value).ToString();

        private static StringBuilder Append(StringBuilder json, object? value) => value switch
        {
            Dictionary<string, object?> members => AppendMembers(json, members),
            List<object?> items => AppendItems(json, items),
            string text => AppendString(json, text),
            JsonNumber number => json.Append(number.Text),
            bool flag => json.Append(flag ? "true" : "false"),
            _ => json.Append("null"),
        };

        private static StringBuilder AppendMembers(StringBuilder json, Dictionary<string, object?> members)
        {
            string separator = "";
            json.Append('{');
            foreach (var member in members)
            {
                Append(AppendString(json.Append(separator), member.Key).Append(':'), member.Value);
                separator = ",";
            }
            return json.Append('}');
        }

        private static StringBuilder AppendItems(StringBuilder json, List<object?> items)
        {
            json.Append('[');
            for (int i = 0; i < items.Count; i++) Append(json.Append(i > 0 ? "," : ""), items[i]);
            return json.Append(']');
        }

        private static StringBuilder AppendString(StringBuilder json, string text)
        {
            json.Append('"');
            foreach (char next in text)
            {
                if (next < ' ') json.Append("\\u").Append(((int)next).ToString("x4", CultureInfo.InvariantCulture));
                else json.Append(next is '"' or '\\' ? "\\" : "").Append(next);
            }
            return json.Append('"');
        }
    }
}
