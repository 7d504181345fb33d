#nullable enable
using System;
using System.Collections;
using System.Linq;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Match3.Client;

namespace Match3.Tests
{
    internal static class RequestTests
    {
        private const string Unavailable = "{'error': {'code': 'ERROR_CODE_UNAVAILABLE'}}";

        public static void NoAnswerAndA503AreTriedAgainWithTheSameKey()
        {
            using Bench bench = Bench.Online();
            HttpAnswer[] answers =
            {
                HttpAnswer.None("cut"),
                Bench.Json(503, Unavailable),
                Bench.Json(502, "<html>"),
                Bench.Json(200, "{'token': 't'}"),
            };
            bench.Answer = number => answers[number];
            Call<SignInResponse> call = bench.Client.Api.PostRecoveries(new RecoverRequest { Code = "code" });
            bench.Pass(2000);
            Check.Equal(call.GetResult().Token, "t");
            Check.Equal(bench.Questions.Select(KeyOf).Distinct().Single().Length, 32);
            Check.That(
                bench.Questions.TrueForAll(question => question.Token == null), "a route with no token is sent none");
        }

        public static void AMessageKeepsItsKeyUntilTheOutcomeIsKnown()
        {
            using Bench bench = Bench.Online();
            var body = new RecoverRequest();
            Call<SignInResponse> lost = bench.Client.Api.PostRecoveries(body);
            bench.Pass(30_000);
            Check.Equal(lost.Failure?.Kind, FailureKind.NoAnswer);

            bench.Answer = _ => Bench.Json(200, "{}");
            bench.Client.Api.PostRecoveries(body);
            bench.Pass(5);
            Check.Equal(bench.Questions.Select(KeyOf).Distinct().Count(), 1, "the number of keys");
            bench.Client.Api.PostRecoveries(body);
            bench.Pass(5);
            Check.Equal(bench.Questions.Select(KeyOf).Distinct().Count(), 2, "the number of keys");
        }

        public static void IdsAndParametersStayText()
        {
            using Bench bench = Bench.Online();
            bench.Client.Api.GetLeaderboard("a/b?c#d", limit: 5, after: "x&y=é");
            bench.Pass(1);
            Check.Equal(
                bench.Questions.Single().Address.PathAndQuery,
                "/prefix/api/v1/leaderboards/a%2Fb%3Fc%23d?limit=5&after=x%26y%3D%C3%A9");
            Check.Throws<ArgumentException>(() => bench.Client.Api.GetLeaderboard(".."));
            Check.Throws<ArgumentException>(() => bench.Client.Connect("token\r\nCookie: x"));
        }

        public static void ACallIsFinishedInsidePollHoweverItIsAwaited()
        {
            using Bench bench = Bench.Online();
            bench.Answer = _ => Bench.Json(200, "{'guest': true}");
            async Task<Thread?> Ask() => (await bench.Client.Api.GetMe()).Guest ? Thread.CurrentThread : null;
            Task<Thread?> awaited = Ask();
            IEnumerator coroutine = bench.Client.Api.GetMe();
            Check.That(!awaited.IsCompleted && coroutine.MoveNext(), "nothing happens without a poll");
            bench.Pass(5);
            Check.That(awaited.IsCompleted && !coroutine.MoveNext(), "both are done");
            Check.Equal(awaited.Result, Thread.CurrentThread);
        }

        public static void AFailureThatNobodyAwaitsIsReported()
        {
            using Bench bench = Bench.Online();
            bench.Answer = _ => Bench.Json(404, "{'error': {'code': 'ERROR_CODE_NOT_FOUND'}}");
            bench.Client.Api.GetMe().Then(_ => { }, _ => { });
            bench.Client.Api.GetMe();
            bench.Pass(5);
            Check.Lists(bench.Failures.Select(failure => failure.Code), ErrorCode.NotFound);
        }

        public static void AStoreThatCannotSaveIsReportedAndPlayGoesOn()
        {
            using var bench = new Bench(new FullStore());
            bench.Answer = _ => Bench.Json(200, "{'token': 't'}");
            bench.Client.Connect();
            bench.Pass(5);
            bench.Welcome();
            Check.That(bench.Client.IsOnline, "it is online");
            Check.Equal(bench.Failures.Select(failure => failure.Kind).Distinct().Single(), FailureKind.NotSaved);
        }

        private static string KeyOf(HttpQuestion question) =>
            RecoverRequest.FromJson(Encoding.UTF8.GetString(question.Body)).RequestKey;

        private sealed class FullStore : IStore
        {
            public string? Load(string key) => null;

            public void Save(string key, string? value) => throw new System.IO.IOException("the disk is full");
        }
    }
}
