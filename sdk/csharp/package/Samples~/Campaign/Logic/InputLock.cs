#nullable enable
using System.Collections.Generic;
using Match3.Client;

namespace Match3.Sample
{
    /// <summary>
    /// Keeps touches from the board for as long as anything holds it, such as an animation or a menu.
    /// </summary>
    public sealed class InputLock
    {
        private readonly BoardInput input;
        private readonly HashSet<object> holders = new();

        public InputLock(BoardInput input) => this.input = input;

        public void Set(object holder, bool holds)
        {
            if (holds) holders.Add(holder);
            else holders.Remove(holder);
            input.IsLocked = holders.Count > 0;
        }
    }
}
