#nullable enable
using System;
using System.Security.Cryptography;

namespace Match3.Client
{
    /// <summary>
    /// The classes are named outright: their Create methods use reflection, which IL2CPP's stripping breaks.
    /// </summary>
    internal static class Secrets
    {
        private const int RequestKeyBytes = 16;

        public static byte[] Bytes(int count)
        {
            var bytes = new byte[count];
            using var generator = new RNGCryptoServiceProvider();
            generator.GetBytes(bytes);
            return bytes;
        }

        public static string NewRequestKey() => ToHex(Bytes(RequestKeyBytes));

        public static byte[] Sha256(byte[] bytes)
        {
            using var hash = new SHA256Managed();
            return hash.ComputeHash(bytes);
        }

        public static string ToHex(byte[] bytes) => BitConverter.ToString(bytes).Replace("-", "").ToLowerInvariant();

        /// <summary>Empty if the text is not hexadecimal.</summary>
        public static byte[] FromHex(string text)
        {
            var bytes = new byte[text.Length / 2];
            for (int i = 0; i < text.Length; i++)
            {
                if (text.Length % 2 != 0 || !Uri.IsHexDigit(text[i])) return Array.Empty<byte>();
                bytes[i / 2] = (byte)((bytes[i / 2] << 4) | Uri.FromHex(text[i]));
            }
            return bytes;
        }
    }
}
