#nullable enable
using System;

namespace Match3.Client
{
    /// <summary>
    /// Keeps a signed-in socket to the server, with the timings of docs/client.md. It knows nothing of games.
    /// </summary>
    internal sealed class Link
    {
        private const uint ProtocolVersion = 1;
        private const long Never = long.MaxValue;

        // Together these notice a dead link within 8 s, and keep a thinking player clear of proxies' idle limits.
        private const long QuietBeforePingMs = 3000;
        private const long PingPatienceMs = 5000;

        // After time in the background the socket is more likely dead than slow.
        private const long CheckPatienceMs = 1500;

        // From asking for a socket to the Welcome.
        private const long ConnectPatienceMs = 8000;

        // A link that dies sooner counts as a failed try, so that a server which welcomes and drops is not hammered.
        private const long ProvenAfterMs = 5000;

        // Heartbeats are all that an idle client sends and gets, so they are never encoded or decoded anew.
        private static readonly byte[] PingFrame = new ClientMessage { Ping = new PingMessage() }.ToBytes();
        private static readonly byte[] PongFrame = new ServerMessage { Pong = new PongMessage() }.ToBytes();

        private readonly Match3Client client;
        private readonly Events events;
        private readonly INetwork network;
        private readonly Uri address;
        private readonly Func<long> clock;
        private readonly Hello hello;
        private readonly Backoff backoff = new();
        private ISocket? socket;
        private Error? causeOfClose;
        private Phase phase = Phase.Stopped;

        /// <summary>When the wait for a retry, a Welcome or a Pong ends.</summary>
        private long waitUntil = Never;
        private long welcomedAt;
        private long heardAt;
        private long sentAt;

        public Link(
            Match3Client client, Events events, INetwork network, Uri address, ClientOptions options, Func<long> clock)
        {
            this.client = client;
            this.events = events;
            this.network = network;
            this.address = address;
            this.clock = clock;
            hello = new Hello { ProtocolVersion = ProtocolVersion, ClientVersion = options.Version };
            hello.Capabilities.AddRange(options.Capabilities);
            if (!hello.Capabilities.Contains(Capability.Probe)) hello.Capabilities.Add(Capability.Probe);
        }

        private enum Phase
        {
            Stopped,
            Waiting,
            Opening,
            Greeting,
            Online,
        }

        public bool IsOnline => phase == Phase.Online;

        // Silence in either direction calls for a ping: the server closes a client that only listens.
        private long Deadline =>
            IsOnline && waitUntil == Never ? Math.Min(heardAt, sentAt) + QuietBeforePingMs : waitUntil;

        public void Connect(string token)
        {
            if (token != hello.Token) Stop();
            if (phase != Phase.Stopped) return;
            hello.Token = token;
            backoff.Reset();
            Open();
        }

        public void Stop()
        {
            if (IsOnline) client.TellDisconnected();
            socket?.Dispose();
            socket = null;
            phase = Phase.Stopped;
            waitUntil = Never;
        }

        public void Check()
        {
            if (phase == Phase.Stopped) return;
            if (phase != Phase.Waiting)
            {
                // An app in the background is not polled, so it may be long past the time to give up.
                bool overdue = IsOnline
                    ? clock() - heardAt > QuietBeforePingMs + PingPatienceMs
                    : clock() - (waitUntil - ConnectPatienceMs) > CheckPatienceMs;
                if (!overdue)
                {
                    if (IsOnline) Ping(CheckPatienceMs);
                    return;
                }
                Stop();
            }
            backoff.Reset();
            Open();
        }

        public void Tick()
        {
            if (clock() < Deadline) return;
            if (phase == Phase.Waiting) Open();
            else if (waitUntil == Never) Ping(PingPatienceMs);
            else Drop("the server did not answer in time");
        }

        /// <summary>Deals with one thing that has happened to the socket. Returns false if nothing has.</summary>
        public bool Listen()
        {
            SocketNews news = socket?.Poll() ?? default;
            switch (news.Kind)
            {
                case SocketNewsKind.Opened: Greet(); break;
                case SocketNewsKind.Frame: Read(news.Frame); break;
                case SocketNewsKind.TooLarge: Reject("it is over 1 MiB"); break;
                case SocketNewsKind.Closed: Closed(news); break;
                default: return false;
            }
            return true;
        }

        /// <summary>Returns false if no Welcome was due.</summary>
        public bool Welcomed()
        {
            if (phase != Phase.Greeting) return false;
            phase = Phase.Online;
            welcomedAt = clock();
            waitUntil = Never;
            return true;
        }

        public void NoteCauseOfClose(Error error) => causeOfClose = error;

        /// <summary>Returns false, and sends nothing, unless online.</summary>
        public bool Send(ClientMessage message)
        {
            if (IsOnline) Write(message.ToBytes());
            return IsOnline;
        }

        /// <summary>Gives up on the socket, and tries another after a wait.</summary>
        public void Drop(string cause)
        {
            if (IsOnline && clock() - welcomedAt >= ProvenAfterMs) backoff.Reset();
            Stop();
            phase = Phase.Waiting;
            waitUntil = clock() + backoff.NextWaitMs();
            events.Retry($"{address}: {cause}");
        }

        private void Open()
        {
            phase = Phase.Opening;
            waitUntil = clock() + ConnectPatienceMs;
            causeOfClose = null;
            try
            {
                socket = network.OpenSocket(address);
            }
            catch (Exception failure)
            {
                Drop(failure.Message);
            }
        }

        private void Greet()
        {
            if (phase != Phase.Opening) return;
            phase = Phase.Greeting;
            Write(new ClientMessage { Hello = hello }.ToBytes());
        }

        private void Read(ArraySegment<byte> frame)
        {
            if (phase == Phase.Opening) return;
            heardAt = clock();
            if (IsOnline) waitUntil = Never;
            if (frame.Count == 2 && frame[0] == PongFrame[0] && frame[1] == PongFrame[1]) return;
            try
            {
                Malformed.Unless(frame.Count <= SocketNews.MaxFrameBytes, "it is over 1 MiB");
                client.Receive(ServerMessage.FieldType.FromBytes(frame));
            }
            catch (FormatException problem)
            {
                Reject(problem.Message);
            }
        }

        private void Reject(string problem)
        {
            events.Fail(new Match3Exception(FailureKind.Malformed, $"the server sent a malformed frame: {problem}"));
            Drop("a frame was malformed");
        }

        private void Closed(SocketNews news)
        {
            var code = (CloseCode)news.Code;
            if (code is CloseCode.Unsupported or CloseCode.Unauthenticated or CloseCode.Banned or CloseCode.Replaced)
            {
                Stop();
                client.TellStopped(code, causeOfClose);
            }
            else
            {
                Drop(string.IsNullOrEmpty(news.Cause) ? $"closed with code {news.Code}" : news.Cause!);
            }
        }

        private void Ping(long patience)
        {
            Write(PingFrame);
            waitUntil = Math.Min(waitUntil, clock() + patience);
        }

        private void Write(byte[] frame)
        {
            sentAt = clock();
            socket?.Send(frame);
        }
    }
}
