#nullable enable
using UnityEngine;

namespace Match3.Client
{
    public static class UnityClient
    {
        /// <summary>
        /// A client for any of Unity's platforms, which keeps its token in PlayerPrefs and logs what goes wrong. Poll
        /// it in Update, and dispose of it in OnDestroy.
        /// </summary>
        /// <param name="server">Its address, such as "https://play.example.com".</param>
        /// <param name="options">By default, the version is that of the Player settings.</param>
        public static Match3Client Create(string server, ClientOptions? options = null)
        {
            options ??= new ClientOptions();
            if (options.Version.Length == 0) options.Version = Application.version;
            var client = new Match3Client(server, new PlayerPrefsStore(), new UnityNetwork(), options);
            client.Retrying += cause => Debug.LogWarning($"match3 will try again: {cause}");
            client.Failed += failure => Debug.LogWarning($"match3: {failure.Message}");
            client.Stopped += (code, error) => Debug.LogWarning($"match3 has stopped ({code}): {error?.Message}");
            return client;
        }
    }
}
