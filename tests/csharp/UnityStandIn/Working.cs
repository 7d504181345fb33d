// Unity cannot be run in these tests. This stands in for the little of it that the guide and the package's Unity folder
// use, after its Scripting API's pages. It shows that our side is right, and nothing about Unity's.
using System;
using System.Collections.Generic;
using Match3.Client;

namespace UnityEngine
{
    public enum EventType { MouseDown, MouseUp, Repaint }

    public static class Application
    {
        public static string version => "1.0";
    }

    public static class Debug
    {
        internal static List<string> Logged { get; } = new();

        public static void Log(object message) => Logged.Add(message.ToString());

        public static void LogWarning(object message) => Console.Error.WriteLine(message);
    }

    public static class PlayerPrefs
    {
        private static readonly Dictionary<string, string> Values = new();

        public static bool HasKey(string key) => Values.ContainsKey(key);

        public static string GetString(string key) => Values[key];

        public static void SetString(string key, string value) => Values[key] = value;

        public static void DeleteKey(string key) => Values.Remove(key);

        public static void Save() { }
    }

    public sealed class Event
    {
        public static Event current { get; set; }

        public EventType type { get; set; }

        public Vector2 mousePosition { get; set; }
    }

    public static class GUI
    {
        public static GUISkin skin { get; set; }

        internal static int Boxes { get; private set; }

        public static void Box(Rect position, string text) => Boxes++;

        public static void Label(Rect position, string text, GUIStyle style = null) { }
    }
}

namespace UnityEngine.Networking
{
    public sealed class DownloadHandlerBuffer
    {
        public byte[] data { get; internal set; }
    }

    public sealed class UploadHandlerRaw
    {
        public UploadHandlerRaw(byte[] data) =>
            this.data = data.Length > 0 ? data : throw new ArgumentException("no data");

        public byte[] data { get; }
    }

    public sealed class UnityWebRequest : IDisposable
    {
        private readonly Uri uri;
        private readonly string method;
        private string token;
        private IHttpExchange exchange;

        public UnityWebRequest(Uri uri, string method) => (this.uri, this.method) = (uri, method);

        public enum Result { InProgress, Success, ConnectionError, ProtocolError, DataProcessingError }

        public int redirectLimit { get; set; }

        public DownloadHandlerBuffer downloadHandler { get; set; }

        public UploadHandlerRaw uploadHandler { get; set; }

        public ulong downloadedBytes => (ulong)(exchange.Poll()?.Body.Length ?? 0);

        public long responseCode => exchange.Poll()?.Status ?? 0;

        public string error => exchange.Poll()?.Cause;

        public Result result
        {
            get
            {
                if (exchange.Poll() is not HttpAnswer answer) return Result.InProgress;
                downloadHandler.data = answer.Body;
                if (answer.Status == 0) return Result.ConnectionError;
                return answer.Status < 400 ? Result.Success : Result.ProtocolError;
            }
        }

        public void SetRequestHeader(string name, string value)
        {
            if (name == "Authorization") token = value["Bearer ".Length..];
        }

        public void SendWebRequest() =>
            exchange = new DotNetNetwork().Send(new(method, uri, token, uploadHandler?.data));

        public void Dispose() => exchange?.Dispose();
    }
}
