#nullable enable
using System;
using System.IO;
using System.Text;

namespace Match3.Client
{
    /// <summary>
    /// Keeps each text in a file. A token signs its player in, so choose a folder that only they can read.
    /// </summary>
    public sealed class FileStore : IStore
    {
        private readonly string folder;

        public FileStore(string folder) => this.folder = Path.GetFullPath(folder);

        public string? Load(string key)
        {
            try
            {
                return File.ReadAllText(PathOf(key));
            }
            catch (IOException failure) when (failure is FileNotFoundException or DirectoryNotFoundException)
            {
                return null;
            }
        }

        public void Save(string key, string? value)
        {
            Directory.CreateDirectory(folder);
            string path = PathOf(key);
            if (value == null)
            {
                File.Delete(path);
                return;
            }

            // A crash leaves the old text or the new one, and never a part.
            string draft = path + ".new";
            using (FileStream file = File.Create(draft))
            {
                byte[] bytes = Encoding.UTF8.GetBytes(value);
                file.Write(bytes, 0, bytes.Length);
                file.Flush(flushToDisk: true);
            }
            if (File.Exists(path)) File.Replace(draft, path, null);
            else File.Move(draft, path);
        }

        private string PathOf(string key) => Path.Combine(folder, Uri.EscapeDataString(key));
    }
}
