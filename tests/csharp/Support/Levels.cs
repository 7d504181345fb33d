#nullable enable

namespace Match3.Tests
{
    internal static class Levels
    {
        /// <summary>
        /// The golden games' levels, which between them have every mechanic, and those of this folder.
        /// </summary>
        public static string[] All => Server.Setting("TESTED_LEVELS").Split(' ');
    }
}
