#nullable enable
using System;
using System.Globalization;
using System.Text;

namespace Match3.Client
{
    /// <summary>
    /// The player's HTTP routes, as in docs/api.md. Each method's name is the route's method and path. A request that
    /// gets no answer is tried again. An empty RequestKey is made for you, and stays in the message until the outcome
    /// is known: so after NoAnswer, send the same object again.
    /// </summary>
    public sealed partial class Api
    {
        private readonly Requests requests;

        internal Api(Requests requests) => this.requests = requests;

        private static string Segment(string value, string name)
        {
            // These would name another route.
            if (value is null or "" or "." or "..") throw new ArgumentException($"\"{value}\" is no id", name);
            return Uri.EscapeDataString(value);
        }

        private static string? Digits(int? value) => value?.ToString(CultureInfo.InvariantCulture);

        private static string Query(params (string Name, string? Value)[] parameters)
        {
            var query = new StringBuilder();
            foreach (var (name, value) in parameters)
            {
                if (string.IsNullOrEmpty(value)) continue;
                query.Append(query.Length == 0 ? '?' : '&').Append(name).Append('=').Append(
                    Uri.EscapeDataString(value));
            }
            return query.ToString();
        }

        private Call<T> Send<T>(Request request, MessageType<T> answer)
            where T : ProtocolMessage => requests.Send(request, body => Requests.Parse(answer, body));

        private Call<byte[]> Download(Request request) => requests.Send(request, body => body);
    }
}
