#nullable enable
using System;

namespace Match3.Client
{
    /// <summary>The network of .NET and Mono, through ClientWebSocket and HttpClient.</summary>
    public sealed class DotNetNetwork : INetwork
    {
        public ISocket OpenSocket(Uri address) => new DotNetSocket(address);

        public IHttpExchange Send(HttpQuestion question) => new DotNetExchange(question);
    }
}
