#nullable enable
using System;
using System.Collections.Generic;
using static Appetite.Native;

namespace Appetite
{
    /// <summary>What an agent can do, and how much it wants each thing. It never changes, so threads may share it.</summary>
    public sealed class Brain : IDisposable
    {
        internal Brain(IntPtr pointer)
        {
            Handle = new Handle(pointer, appetite_brain_free);
            var info = Sized<BrainInfo>();
            Check(appetite_brain_info(Handle, ref info));
            Name = Text(info.Name);
            Toml = Text(info.Toml);
            Meta = OptionalText(info.Meta);
            Interval = info.Interval;
            Inputs = ReadArray(info.InputCount, index => InputInfo.OfInput(Handle, index));
            Kinds = ReadArray(info.KindCount, index => new KindInfo(Handle, index));
            Actions = ReadArray(info.ActionCount, index => new ActionInfo(Handle, index));
            Groups = ReadArray(info.GroupCount, index => new GroupInfo(Handle, index));
            Check(appetite_brain_uses_facing(Handle, out byte usesFacing));
            UsesFacing = usesFacing != 0;
            GC.KeepAlive(Handle);
        }

        /// <summary>The name by which a crowd knows the brain.</summary>
        public string Name { get; }

        /// <summary>One file with no includes, which loads as an equal brain.</summary>
        public string Toml { get; }

        /// <summary>The brain's <c>meta</c>, as JSON.</summary>
        public string? Meta { get; }

        /// <summary>The seconds between an agent's regular turns.</summary>
        public double Interval { get; }

        /// <summary>The inputs, in file order.</summary>
        public IReadOnlyList<InputInfo> Inputs { get; }

        /// <summary>The kinds of target, in file order.</summary>
        public IReadOnlyList<KindInfo> Kinds { get; }

        /// <summary>The actions, in file order.</summary>
        public IReadOnlyList<ActionInfo> Actions { get; }

        /// <summary>The groups, in file order.</summary>
        public IReadOnlyList<GroupInfo> Groups { get; }

        /// <summary>Whether an agent's facing can matter: some <c>sight</c> has a cone, or something reads <c>ahead</c>.</summary>
        public bool UsesFacing { get; }

        internal Handle Handle { get; }

        /// <summary>Reads a brain file, and the files that it includes.</summary>
        public static Brain Load(string path)
        {
            CheckLibrary();
            Check(appetite_brain_load(Utf8(path), out var brain));
            return new Brain(brain);
        }

        /// <summary>Reads a brain from text that includes nothing.</summary>
        public static Brain Parse(string text)
        {
            CheckLibrary();
            Check(appetite_brain_parse(Utf8(text), out var brain));
            return new Brain(brain);
        }

        /// <summary>Reads a brain from the text of a file, for a game whose files are packed.</summary>
        /// <param name="text">The file's contents.</param>
        /// <param name="path">Stands for the file in messages. Its stem is the brain's default name.</param>
        /// <param name="resolver">Gives the text of an included file by its path, or null if there is none.</param>
        public static Brain Parse(string text, string path, Func<string, string?>? resolver = null) =>
            Includes.Parse(text, path, resolver);

        /// <summary>A name for the brain at a path, so that two files of one name never collide.</summary>
        public static string NameOf(string path) => path.Replace('\\', ':').Replace('/', ':');

        /// <summary>A new brain with some TOML laid over this brain, as a file is laid over its includes. The name is not inherited.</summary>
        public Brain WithLayer(string toml)
        {
            byte[] text = Utf8(toml);
            Check(appetite_brain_with_layer(Handle, text, text.Length - 1, out var brain));
            return new Brain(brain);
        }

        /// <summary>The same brain under another name, which must not be empty or hold a slash.</summary>
        public Brain WithName(string name)
        {
            Check(appetite_brain_with_name(Handle, Utf8(name), out var brain));
            return new Brain(brain);
        }

        /// <summary>One choice with no crowd, for a behaviour tree or a turn-based game. Null if nothing is eligible.</summary>
        public Chosen? Decide(Situation situation)
        {
            using var pins = new Pins();
            var choice = Sized<Native.Chosen>();
            Check(appetite_brain_decide(Handle, situation.Pin(pins), ref choice));
            var chosen = Chosen.Of(OptionalText(choice.Action), situation.ItemOf(choice.Target), choice.Target, choice.Score);
            // The action's name points into the native brain.
            GC.KeepAlive(Handle);
            return chosen;
        }

        /// <summary>The choice that <see cref="Decide"/> makes, with every option and every value behind it.</summary>
        public Explanation Explain(Situation situation)
        {
            using var pins = new Pins();
            Check(appetite_brain_explain(Handle, situation.Pin(pins), out var explanation));
            return new Explanation(explanation, this, (_, id) => situation.ItemOf(id));
        }

        /// <summary>Frees the brain. A crowd that has the brain keeps its own copy.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
