#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using Match3.Client;

namespace Match3.Tests
{
    /// <summary>The C library of mobile_client/core, with its view, as client.h declares them.</summary>
    internal sealed class CClient : IDisposable
    {
        private const string Library = "match3_client";
        private const uint AllCapabilities = uint.MaxValue;

        // Longer than any animation, so that its view is at rest whenever it is touched.
        private const long LongWhileMs = 600_000;

        private readonly IntPtr client = match3_client_new(Text("token"), AllCapabilities, 1);
        private readonly IntPtr view;
        private long now;

        public CClient()
        {
            view = match3_view_new(client, now);
            match3_client_connect(client, now);
        }

        public bool CanSwap => match3_client_can_swap(client) != 0;

        public IEnumerable<uint> Cells
        {
            get
            {
                GameHead game = Marshal.PtrToStructure<GameHead>(match3_client_game(client));
                for (int i = 0; i < game.Width * game.Height; i++)
                {
                    yield return (uint)Marshal.ReadInt32(game.Cells, 4 * i);
                }
            }
        }

        public void Hear(SocketNews news)
        {
            if (news.Kind == SocketNewsKind.Opened)
            {
                // The wait before its retry is over.
                match3_client_check(client, now);
                match3_client_socket_opened(client, now);
            }
            if (news.Kind == SocketNewsKind.Closed) match3_client_socket_closed(client, now, (uint)news.Code);
            if (news.Kind == SocketNewsKind.Frame)
            {
                match3_client_socket_received(client, now, news.Frame.ToArray(), (UIntPtr)news.Frame.Count);
            }
        }

        public void Join(string gameId) => match3_client_join(client, now, Text(gameId), new byte[16]);

        public void Resign() => match3_client_resign(client, now);

        public void Place(float left, float top, float width, float height) =>
            match3_view_place(view, left, top, width, height);

        public void Touch(uint phase, int finger, float x, float y) =>
            match3_view_touch(view, now, phase, finger, x, y);

        public void Key(BoardKey key) => match3_view_key(view, now, (uint)key);

        public bool Arm(Booster booster) => match3_view_arm(view, now, (uint)booster) != 0;

        public void Settle()
        {
            now += LongWhileMs;
            match3_view_frame(view, now);
        }

        public IEnumerable<(uint Kind, uint Code, byte[] Data)> TakeEvents()
        {
            for (IntPtr next; (next = match3_client_poll(client)) != IntPtr.Zero;)
            {
                EventFields fields = Marshal.PtrToStructure<EventFields>(next);
                var data = new byte[(int)fields.Size];
                if (data.Length > 0) Marshal.Copy(fields.Data, data, 0, data.Length);
                yield return (fields.Kind, fields.Code, data);
            }
        }

        /// <summary>What it would draw now, with each sprite's cell, and the cues since the last look.</summary>
        public (List<(int Kind, Position At)> Sprites, List<int> Cues, Booster Armed) Look()
        {
            const int SpriteWords = 10;
            FrameHead frame = Marshal.PtrToStructure<FrameHead>(match3_view_frame(view, now));
            var words = new int[SpriteWords * frame.SpriteCount];
            if (words.Length > 0) Marshal.Copy(frame.Sprites, words, 0, words.Length);
            int CellOf(int word) => (int)BitConverter.Int32BitsToSingle(words[word]);

            var sprites = new List<(int, Position)>();
            for (int i = 0; i < words.Length; i += SpriteWords)
            {
                sprites.Add((words[i], new Position(CellOf(i + 3), CellOf(i + 4))));
            }
            var cues = new List<int>();
            for (int i = 0; i < frame.CueCount; i++) cues.Add(Marshal.ReadInt32(frame.Cues, 8 * i));
            return (sprites, cues, (Booster)frame.Armed);
        }

        public void Dispose()
        {
            match3_view_free(view);
            match3_client_free(client);
        }

        private static byte[] Text(string text) => Encoding.UTF8.GetBytes(text + "\0");

        [DllImport(Library)]
        private static extern IntPtr match3_client_new(byte[] token, uint capabilities, uint seed);

        [DllImport(Library)]
        private static extern void match3_client_free(IntPtr client);

        [DllImport(Library)]
        private static extern void match3_client_connect(IntPtr client, long now);

        [DllImport(Library)]
        private static extern void match3_client_check(IntPtr client, long now);

        [DllImport(Library)]
        private static extern void match3_client_socket_opened(IntPtr client, long now);

        [DllImport(Library)]
        private static extern void match3_client_socket_received(IntPtr client, long now, byte[] frame, UIntPtr size);

        [DllImport(Library)]
        private static extern void match3_client_socket_closed(IntPtr client, long now, uint code);

        [DllImport(Library)]
        private static extern IntPtr match3_client_poll(IntPtr client);

        [DllImport(Library)]
        private static extern void match3_client_join(IntPtr client, long now, byte[] gameId, byte[] nonce);

        [DllImport(Library)]
        private static extern IntPtr match3_client_game(IntPtr client);

        [DllImport(Library)]
        private static extern byte match3_client_can_swap(IntPtr client);

        [DllImport(Library)]
        private static extern void match3_client_resign(IntPtr client, long now);

        [DllImport(Library)]
        private static extern IntPtr match3_view_new(IntPtr client, long now);

        [DllImport(Library)]
        private static extern void match3_view_free(IntPtr view);

        [DllImport(Library)]
        private static extern void match3_view_place(IntPtr view, float left, float top, float width, float height);

        [DllImport(Library)]
        private static extern void match3_view_touch(IntPtr view, long now, uint phase, int finger, float x, float y);

        [DllImport(Library)]
        private static extern void match3_view_key(IntPtr view, long now, uint key);

        [DllImport(Library)]
        private static extern byte match3_view_arm(IntPtr view, long now, uint booster);

        [DllImport(Library)]
        private static extern IntPtr match3_view_frame(IntPtr view, long now);

        [StructLayout(LayoutKind.Sequential)]
        private struct EventFields
        {
            public uint Kind, Code, Number;
            public IntPtr Data;
            public UIntPtr Size;
        }

        [StructLayout(LayoutKind.Sequential)]
        private struct GameHead
        {
            public IntPtr Id, Level;
            public uint Mode, Seat, GoalScore, MoveLimit, TimeLimitSeconds, Width, Height;
            public IntPtr Cells;
        }

        [StructLayout(LayoutKind.Sequential)]
        private struct FrameHead
        {
            public IntPtr Sprites;
            public uint SpriteCount;
            public IntPtr Cues;
            public uint CueCount, Score;
            public byte Settled;
            public uint Armed;
        }
    }
}
