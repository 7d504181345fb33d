#nullable enable
using System;
using UnityEngine.Networking;

namespace Match3.Client
{
    /// <summary>UnityWebRequest for HTTP. The socket is the browser's in a WebGL build, and otherwise .NET's.</summary>
    public sealed class UnityNetwork : INetwork
    {
#if UNITY_WEBGL && !UNITY_EDITOR
        public ISocket OpenSocket(Uri address) => new WebGLSocket(address);
#else
        public ISocket OpenSocket(Uri address) => new DotNetSocket(address);
#endif

        public IHttpExchange Send(HttpQuestion question) => new Exchange(question);

        private sealed class Exchange : IHttpExchange
        {
            private readonly UnityWebRequest request;

            public Exchange(HttpQuestion question)
            {
                request = new UnityWebRequest(question.Address, question.Method);
                try
                {
                    request.redirectLimit = 0;
                    request.downloadHandler = new DownloadHandlerBuffer();
                    if (question.Token != null) request.SetRequestHeader("Authorization", $"Bearer {question.Token}");
                    if (question.Body != null)
                    {
                        request.uploadHandler = new UploadHandlerRaw(question.Body);
                        request.SetRequestHeader("Content-Type", "application/json");
                    }
                    request.SendWebRequest();
                }
                catch
                {
                    request.Dispose();
                    throw;
                }
            }

            public HttpAnswer? Poll()
            {
                if (request.downloadedBytes > HttpAnswer.MaxBodyBytes)
                {
                    return HttpAnswer.None("the answer is too large");
                }
                return request.result switch
                {
                    UnityWebRequest.Result.InProgress => null,
                    UnityWebRequest.Result.Success or UnityWebRequest.Result.ProtocolError =>
                        new HttpAnswer((int)request.responseCode, request.downloadHandler.data ?? Array.Empty<byte>()),
                    _ => HttpAnswer.None(request.error),
                };
            }

            // That aborts it, and disposes of its handlers too.
            public void Dispose() => request.Dispose();
        }
    }
}
