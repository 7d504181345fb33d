#nullable enable
using System;
using System.Net.Http;
using System.Net.Http.Headers;
using System.Threading;
using System.Threading.Tasks;

namespace Match3.Client
{
    /// <summary>A request through HttpClient.</summary>
    internal sealed class DotNetExchange : IHttpExchange
    {
        // One for the process, which keeps its connections. The caller has the time limit.
        private static readonly HttpClient Http = new(
            new HttpClientHandler { AllowAutoRedirect = false, UseCookies = false })
        {
            MaxResponseContentBufferSize = HttpAnswer.MaxBodyBytes,
            Timeout = Timeout.InfiniteTimeSpan,
        };

        private readonly CancellationTokenSource abandoned = new();
        private readonly Task<HttpAnswer> answer;

        public DotNetExchange(HttpQuestion question) => answer = Ask(question, abandoned.Token);

        public HttpAnswer? Poll() => answer.IsCompleted ? answer.Result : null;

        public void Dispose()
        {
            if (!answer.IsCompleted) abandoned.Cancel();
            abandoned.Dispose();
        }

        private static async Task<HttpAnswer> Ask(HttpQuestion question, CancellationToken cancellation)
        {
            try
            {
                using var request = new HttpRequestMessage(new HttpMethod(question.Method), question.Address);
                request.Headers.ExpectContinue = false;
                if (question.Token != null) request.Headers.Authorization = new("Bearer", question.Token);
                if (question.Body != null)
                {
                    request.Content = new ByteArrayContent(question.Body);
                    request.Content.Headers.ContentType = new MediaTypeHeaderValue("application/json");
                }
                using var response = await Http.SendAsync(request, cancellation).ConfigureAwait(false);
                byte[] body = await response.Content.ReadAsByteArrayAsync().ConfigureAwait(false);
                return new HttpAnswer((int)response.StatusCode, body);
            }
            catch (Exception failure)
            {
                // Each runtime throws kinds of its own for a broken link.
                return HttpAnswer.None(failure.GetBaseException().Message);
            }
        }
    }
}
