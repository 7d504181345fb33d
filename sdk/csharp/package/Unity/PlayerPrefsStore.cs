#nullable enable
using UnityEngine;

namespace Match3.Client
{
    /// <summary>
    /// PlayerPrefs are not encrypted. To keep tokens in a phone's keychain, write an IStore of your own.
    /// </summary>
    public sealed class PlayerPrefsStore : IStore
    {
        public string? Load(string key) => PlayerPrefs.HasKey(NameOf(key)) ? PlayerPrefs.GetString(NameOf(key)) : null;

        public void Save(string key, string? value)
        {
            if (value == null) PlayerPrefs.DeleteKey(NameOf(key));
            else PlayerPrefs.SetString(NameOf(key), value);
            // Otherwise they are only written when the app quits, which a phone's seldom does.
            PlayerPrefs.Save();
        }

        // A key holds the server's address, and each platform has its own idea of what may be in one.
        private static string NameOf(string key) => key.Replace('/', '_').Replace(':', '_');
    }
}
