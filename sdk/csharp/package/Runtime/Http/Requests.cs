#nullable enable
using System;
using System.Collections.Generic;
using System.Text;

namespace Match3.Client
{
    /// <summary>
    /// Sends HTTP requests, and repeats each that gets no answer or a 503. All of the server's are safe to repeat.
    /// </summary>
    internal sealed class Requests
    {
        // The server works on no more of one player's at a time.
        private const int MaxUnderWay = 4;
        private const uint LongestRetryAfterSeconds = 60;

        private readonly Events events;
        private readonly INetwork network;
        private readonly string root;
        private readonly long timeoutMs;
        private readonly long patienceMs;
        private readonly Func<long> clock;
        private readonly List<Request> pending = new();
        private int underWay;

        public Requests(Events events, INetwork network, string root, ClientOptions options, Func<long> clock)
        {
            this.events = events;
            this.network = network;
            this.root = root;
            this.clock = clock;
            timeoutMs = (long)options.RequestTimeout.TotalMilliseconds;
            patienceMs = (long)options.RequestPatience.TotalMilliseconds;
        }

        public string? Token { get; set; }

        /// <summary>Requests that need a token wait for that of the guest who is being made.</summary>
        public bool AwaitsToken { get; set; }

        /// <summary>The last that the server would not connect with.</summary>
        public string? RefusedToken { get; set; }

        /// <summary>A dead token must not keep its player from signing in some other way.</summary>
        public bool HasPlayer => AwaitsToken || (Token != null && Token != RefusedToken);

        public static T Parse<T>(MessageType<T> type, byte[] body)
            where T : ProtocolMessage => type.FromJson(JsonReader.Read(Encoding.UTF8.GetString(body)));

        public Call<T> NewCall<T>() => new(events);

        public void Report(Match3Exception failure) => events.Fail(failure);

        public Call<T> Send<T>(Request request, Func<byte[], T> read)
        {
            // A key that was made here stays in the message until the outcome is known, so that the same message, sent
            // again after a failure, cannot do its work twice.
            IKeyed? keyed = request.Body as IKeyed;
            if (keyed != null && string.IsNullOrEmpty(keyed.RequestKey))
            {
                keyed.RequestKey = keyed.MadeKey = Secrets.NewRequestKey();
            }
            void ForgetKey()
            {
                if (keyed != null && keyed.RequestKey == keyed.MadeKey) keyed.RequestKey = "";
            }

            Call<T> call = NewCall<T>();
            request.Succeed = body =>
            {
                call.Succeed(read(body));
                ForgetKey();
            };
            request.Fail = failure =>
            {
                if (failure.Kind == FailureKind.Refused && failure.Code != ErrorCode.Unavailable && !failure.OfRepeat)
                {
                    ForgetKey();
                }
                call.Fail(failure);
            };
            Add(request);
            return call;
        }

        public void Add(Request request)
        {
            request.Payload = request.Body == null ? null : Encoding.UTF8.GetBytes(request.Body.ToJson());
            request.Token = request.IsSigned ? Token : null;
            request.DueAt = clock();
            request.LastTryBy = request.IsPersistent ? long.MaxValue : clock() + patienceMs;
            pending.Add(request);
        }

        public void Remove(Request request)
        {
            EndTry(request);
            pending.Remove(request);
        }

        public void Abandon()
        {
            pending.ForEach(EndTry);
            pending.Clear();
        }

        public void Tick()
        {
            if (pending.Count == 0) return;
            for (int i = 0; i < pending.Count; i++)
            {
                Request request = pending[i];
                int count = pending.Count;
                Advance(request);
                // Whatever a removal makes this pass over has its turn in the next poll.
                if (pending.Count < count) return;
            }
        }

        private static Match3Exception FailureOf(HttpAnswer answer)
        {
            if (answer.Status == 0) return new Match3Exception(FailureKind.NoAnswer, answer.Cause);
            try
            {
                // An AccountChoice is an ErrorResponse with two more fields.
                AccountChoice refusal = Parse(AccountChoice.FieldType, answer.Body);
                if (refusal.Error != null)
                {
                    return new Match3Exception(refusal.Error) { Choice = refusal.Other != null ? refusal : null };
                }
            }
            catch (FormatException)
            {
                // It is a proxy's own page.
            }
            FailureKind kind = answer.Status is 502 or 503 or 504 ? FailureKind.NoAnswer : FailureKind.Malformed;
            return new Match3Exception(kind, $"the status is {answer.Status}, with no error of the server's");
        }

        private void Advance(Request request)
        {
            if (request.Exchange != null)
            {
                HttpAnswer? answer = request.Exchange.Poll();
                if (answer == null && clock() >= request.DueAt)
                {
                    answer = HttpAnswer.None("the server did not answer in time");
                }
                if (answer != null) Take(request, answer);
            }
            else if (request.IsSigned && (request.Token ??= Token) == null)
            {
                if (AwaitsToken && clock() < request.LastTryBy) return;
                var error =
                    new Error { Code = ErrorCode.Unauthenticated, Message = "there is no token; connect first" };
                Remove(request);
                request.Fail(AwaitsToken ? new(FailureKind.NoAnswer, "no guest could be made in time") : new(error));
            }
            else if (clock() >= request.DueAt && underWay < MaxUnderWay)
            {
                Try(request);
            }
        }

        private void Try(Request request)
        {
            request.DueAt = clock() + timeoutMs;
            try
            {
                var address = new Uri(root + request.Path);
                request.Exchange =
                    network.Send(new HttpQuestion(request.Method, address, request.Token, request.Payload));
                underWay++;
            }
            catch (Exception failure)
            {
                // As when Unity's settings forbid plain HTTP.
                Take(request, HttpAnswer.None(failure.Message));
            }
        }

        private void Take(Request request, HttpAnswer answer)
        {
            EndTry(request);
            Match3Exception failure;
            try
            {
                if (answer.Status is >= 200 and < 300)
                {
                    request.Succeed(answer.Body);
                    pending.Remove(request);
                    return;
                }
                failure = FailureOf(answer);
            }
            catch (FormatException problem)
            {
                failure =
                    new Match3Exception(FailureKind.Malformed, $"the server's answer is malformed: {problem.Message}");
            }
            failure.OfRepeat = request.Backoff != null;
            if (Repeats(request, failure)) return;
            pending.Remove(request);
            request.Fail(failure);
        }

        private bool Repeats(Request request, Match3Exception failure)
        {
            bool passes = failure.Kind == FailureKind.NoAnswer || failure.Code == ErrorCode.Unavailable;
            bool mayPass = failure.Kind == FailureKind.Malformed || failure.Code == ErrorCode.RateLimited;
            if (!passes && !(mayPass && request.IsPersistent)) return false;

            request.Backoff ??= new Backoff();
            long askedMs = 1000L * Math.Min(failure.Error?.RetryAfterSeconds ?? 0, LongestRetryAfterSeconds);
            request.DueAt = clock() + Math.Max(request.Backoff.NextWaitMs(), askedMs);
            if (request.DueAt > request.LastTryBy) return false;
            events.Retry($"{request.Method} {root}{request.Path}: {failure.Message}");
            return true;
        }

        private void EndTry(Request request)
        {
            if (request.Exchange == null) return;
            request.Exchange.Dispose();
            request.Exchange = null;
            underWay--;
        }
    }
}
