#nullable enable
using System;
using System.Collections.Generic;
using System.Text;

namespace Match3.Client
{
    public enum SeedCheck
    {
        /// <summary>The secret is revealed when the game ends.</summary>
        Pending,

        /// <summary>The secret is the one that the server committed to before it knew the player's nonce.</summary>
        Fair,

        /// <summary>This device did not see the commitment in time, as when the game began on another.</summary>
        Unchecked,

        /// <summary>The secret is a different one, or was not revealed.</summary>
        Broken,
    }

    /// <summary>
    /// Stores each game's first commitment and the player's nonce, so that the check outlasts a restart.
    /// </summary>
    internal sealed class SeedRecords
    {
        public const int DigestBytes = 32;
        private const int NonceBytes = 16;

        // Several times the unfinished games that a server allows by default. The oldest go first.
        private const int MaxGames = 100;
        private const string Key = "seeds";

        private readonly Saves saves;
        private readonly List<(string GameId, byte[] Commitment, byte[] Nonce)> records = new();

        public SeedRecords(Saves saves)
        {
            this.saves = saves;
            foreach (string line in saves.LoadLines(Key))
            {
                string[] words = line.Split(' ');
                if (words.Length != 3) continue;
                (byte[] commitment, byte[] nonce) = (Secrets.FromHex(words[1]), Secrets.FromHex(words[2]));
                if (commitment.Length == DigestBytes && nonce.Length == NonceBytes)
                {
                    records.Add((words[0], commitment, nonce));
                }
            }
        }

        /// <summary>As docs/replay-format.md defines the commitment.</summary>
        public static SeedCheck Check(Snapshot snapshot, byte[]? offered, byte[] secret)
        {
            if (offered == null) return SeedCheck.Unchecked;
            var bound = new List<byte>(Encoding.ASCII.GetBytes("match3 commitment"));
            for (int i = 0; i < sizeof(uint); i++) bound.Add((byte)(snapshot.RulesVersion >> (8 * i)));
            bound.AddRange(Secrets.FromHex(snapshot.GameId));
            bound.AddRange(snapshot.LevelHash);
            bound.AddRange(secret);
            string expected = Secrets.ToHex(Secrets.Sha256(bound.ToArray()));
            return secret.Length > 0 && expected == Secrets.ToHex(offered) ? SeedCheck.Fair : SeedCheck.Broken;
        }

        public byte[]? CommitmentOf(string gameId) => records.Find(record => record.GameId == gameId).Commitment;

        /// <summary>
        /// A game's nonce stays the same, or a server could ask again until it liked the deal. Only a commitment from
        /// before the nonce proves anything, so a later one never replaces it.
        /// </summary>
        public byte[] NonceFor(Offer offer)
        {
            if (records.Find(record => record.GameId == offer.GameId).Nonce is byte[] earlier) return earlier;
            byte[] nonce = Secrets.Bytes(NonceBytes);
            records.Add((offer.GameId, offer.Commitment, nonce));
            records.RemoveRange(0, Math.Max(records.Count - MaxGames, 0));
            saves.Save(Key, string.Join("\n", records.ConvertAll(
                record => $"{record.GameId} {Secrets.ToHex(record.Commitment)} {Secrets.ToHex(record.Nonce)}")));
            return nonce;
        }
    }
}
