#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using static Appetite.Native;

namespace Appetite
{
    // A crowd's brains, and reading them again.
    public sealed partial class Crowd
    {
        private const int PollMilliseconds = 250;

        private readonly Dictionary<string, LoadedBrain> brains = new();
        private readonly List<BrainFile> files = new();
        private readonly Stopwatch sincePoll = Stopwatch.StartNew();

        /// <summary>A brain has been replaced. The argument is the brain's name.</summary>
        public event Action<string>? BrainReloaded;

        /// <summary>Whether ticks look for changes to the files of <see cref="LoadBrain"/>, a few times a second. By default they do.</summary>
        public bool HotReload { get; set; } = true;

        /// <summary>Adds a copy of a brain under its name, which must not be in use, and returns that name.</summary>
        public string AddBrain(Brain brain)
        {
            Check(appetite_crowd_add_brain(CommandHandle, brain.Handle, out _));
            CacheBrain(brain.Name);
            return brain.Name;
        }

        /// <summary>Adds the brain at a path, unless the crowd has it already, and returns its name, which stands for the path.</summary>
        /// <param name="path">The brain's file.</param>
        /// <param name="resolver">
        /// Gives the text of that file and its includes, for a game whose files are packed.
        /// Only <see cref="ReloadBrains"/> reads such a brain again.
        /// </param>
        public string LoadBrain(string path, Func<string, string?>? resolver = null)
        {
            string name = Brain.NameOf(path);
            if (!HasBrain(name))
            {
                var file = new BrainFile(path, resolver);
                using var brain = file.Read();
                AddBrain(brain);
                files.Add(file);
            }
            return name;
        }

        /// <summary>Removes a brain, which must have no agents, and stops watching its file.</summary>
        public void RemoveBrain(string name)
        {
            Check(appetite_crowd_remove_brain(CommandHandle, Names[name]));
            brains.Remove(name);
            files.FindAll(file => file.Name == name).ForEach(file => file.Dispose());
            files.RemoveAll(file => file.Name == name);
            RefreshKinds();
        }

        /// <summary>Whether the crowd has a brain of this name.</summary>
        public bool HasBrain(string name) => brains.ContainsKey(name);

        /// <summary>The brain of this name. The crowd owns it, so do not dispose of it.</summary>
        public Brain GetBrain(string name) =>
            brains.GetValueOrDefault(name)?.Brain ?? throw new AppetiteException(Status.Refused, $"the crowd has no brain \"{name}\"");

        /// <summary>Replaces the brain of this name for all its agents, whose state carries over by name.</summary>
        public void Reload(Brain brain)
        {
            Check(appetite_crowd_reload(CommandHandle, brain.Handle));
            CacheBrain(brain.Name);
            spawnOrder.FindAll(agent => agent.IsAlive && agent.Brain.Name == brain.Name).ForEach(agent => agent.Sync());
            FinishCommand();
            BrainReloaded?.Invoke(brain.Name);
        }

        /// <summary>Reads the files of <see cref="LoadBrain"/> again now. A broken file is logged, and its old brain runs on.</summary>
        public void ReloadBrains()
        {
            _ = CommandHandle;
            Reread(file => file.Read());
        }

        internal LoadedBrain LoadedBrainOf(uint name) => brains[Names[name]];

        private void PollBrains()
        {
            if (HotReload && sincePoll.ElapsedMilliseconds >= PollMilliseconds)
            {
                sincePoll.Restart();
                Reread(file => file.Poll());
            }
        }

        private void Reread(Func<BrainFile, Brain?> read)
        {
            for (int index = 0; index < files.Count && !Handle.IsClosed; index++)
            {
                try
                {
                    using var brain = read(files[index]);
                    if (brain is not null && brain.Toml != GetBrain(brain.Name).Toml)
                    {
                        Reload(brain);
                    }
                }
                catch (Exception error)
                {
                    Report(error);
                }
            }
        }

        /// <summary>Copies a brain that the native crowd has just gained or replaced.</summary>
        private void CacheBrain(string name)
        {
            Check(appetite_crowd_brain(Handle, Names[name], out var brain));
            var loaded = new LoadedBrain(new Brain(brain), Names);
            if (brains.TryAdd(name, loaded))
            {
                FieldValues.IsStale = true;
                loaded.Brain.Kinds.ToList().ForEach(kind => kinds.GetValueOrDefault(Names[kind.Name])?.AddFieldsOf(loaded));
                return;
            }
            brains[name] = loaded;
            RefreshKinds();
        }
    }
}
