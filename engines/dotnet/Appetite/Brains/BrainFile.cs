#nullable enable
using System;
using static Appetite.Native;

namespace Appetite
{
    /// <summary>A brain that a crowd knows by its path, and can read again.</summary>
    internal sealed class BrainFile : IDisposable
    {
        private readonly string path;
        private readonly Func<string, string?>? resolver;
        private readonly Handle? watcher;

        public BrainFile(string path, Func<string, string?>? resolver)
        {
            this.path = path;
            this.resolver = resolver;
            if (resolver is null)
            {
                Check(appetite_watcher_new(Utf8(path), out var pointer));
                watcher = new Handle(pointer, appetite_watcher_free);
            }
        }

        public string Name => Brain.NameOf(path);

        public Brain Read()
        {
            if (watcher is not null)
            {
                Check(appetite_watcher_load(watcher, out var brain));
                return WithPathAsName(new Brain(brain));
            }
            string text = resolver?.Invoke(path) ?? throw new AppetiteException(Status.System, $"there is no file {path}");
            return WithPathAsName(Brain.Parse(text, path, resolver));
        }

        /// <summary>Reads the brain again if its files have changed, or else returns null.</summary>
        public Brain? Poll()
        {
            if (watcher is null)
            {
                return null;
            }
            Check(appetite_watcher_poll(watcher, out var brain));
            return brain == IntPtr.Zero ? null : WithPathAsName(new Brain(brain));
        }

        public void Dispose() => watcher?.Dispose();

        private Brain WithPathAsName(Brain brain)
        {
            using (brain)
            {
                return brain.WithName(Name);
            }
        }
    }
}
