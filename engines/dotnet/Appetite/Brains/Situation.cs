#nullable enable
using System.Collections.Generic;
using System.Linq;
using static Appetite.Native;

namespace Appetite
{
    /// <summary>The values for one choice with no crowd. What is not given has its default.</summary>
    public sealed unsafe class Situation
    {
        // A target's id is its index.
        private readonly List<(string Kind, object Item, float Distance, IReadOnlyDictionary<string, float>? Fields)> targets = new();

        /// <summary>Inputs, by name.</summary>
        public Dictionary<string, float> Inputs { get; } = new();

        /// <summary>The switches of actions and groups, by name.</summary>
        public Dictionary<string, bool> Switches { get; } = new();

        /// <summary>An action that the agent has just started.</summary>
        public string? Running { get; set; }

        /// <summary>The running action's target, if the action takes one.</summary>
        public object? RunningTarget { get; set; }

        /// <summary>Decides the draw, in a brain that has <c>variety</c>.</summary>
        public ulong Seed { get; set; }

        /// <summary>Offers any object of the game's as a target.</summary>
        public void AddTarget(string kind, object target, float distance = 0, IReadOnlyDictionary<string, float>? fields = null) =>
            targets.Add((kind, target, distance, fields));

        internal object? ItemOf(ulong id) => id < (ulong)targets.Count ? targets[(int)id].Item : null;

        internal Native.Situation Pin(Pins pins)
        {
            var given = targets.Select(target => new GivenTarget
            {
                Kind = pins.Add(target.Kind),
                Id = IdOf(target.Item),
                Distance = target.Distance,
                Fields = target.Fields is null ? null : Pin(pins, target.Fields),
                FieldCount = target.Fields?.Count ?? 0,
            });
            var situation = Sized<Native.Situation>();
            situation.Inputs = Pin(pins, Inputs);
            situation.InputCount = Inputs.Count;
            situation.Switches = Pin(pins, Switches.ToDictionary(pair => pair.Key, pair => (float)Flag(pair.Value)));
            situation.SwitchCount = Switches.Count;
            situation.Targets = pins.Add(given.ToArray());
            situation.TargetCount = targets.Count;
            situation.Running = pins.Add(Running);
            situation.RunningTarget = IdOf(RunningTarget);
            situation.Seed = Seed;
            return situation;
        }

        private static Setting* Pin(Pins pins, IReadOnlyDictionary<string, float> values) =>
            pins.Add(values.Select(pair => new Setting { Name = pins.Add(pair.Key), Value = pair.Value }).ToArray());

        private ulong IdOf(object? item)
        {
            int index = targets.FindIndex(target => ItemComparer.Instance.Equals(target.Item, item));
            return index < 0 ? None : (ulong)index;
        }
    }
}
