#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;
using static Appetite.Native;

namespace Appetite
{
    // An agent's inputs and position, and where they come from.
    public sealed partial class Agent
    {
        private readonly Dictionary<string, Func<float>> inputSensors = new();
        private Dictionary<string, Func<Target, float>>? fieldSensors;
        private Vector3 position;
        private bool isPaused;

        // The native crowd answers nothing during a tick, so what a sensor may ask is cached beforehand.
        private AgentInfo cachedInfo;
        private double cachedStepElapsed;
        private float[] cachedInputs = Array.Empty<float>();
        private long cachedPass = -1;

        /// <summary>The position that was last written or read.</summary>
        public Vector3 Position
        {
            get => position;
            set => Move(CommandHandle, value);
        }

        /// <summary>Gives the position whenever the agent is due.</summary>
        public Func<Vector3>? PositionSource { get; set; }

        internal AgentInfo Info => IsCached ? cachedInfo : Query();

        internal double StepElapsed => IsCached ? cachedStepElapsed : QueryStepElapsed();

        private bool IsCached => Crowd.IsSensing && cachedPass == Crowd.SensingPass;

        private Handle QueryHandle => IsAlive ? Crowd.Handle : CommandHandle;

        /// <summary>Reads inputs and lazy fields from an object's <see cref="SenseAttribute"/> members, as well as from the actor's.</summary>
        public void AddSenses(object source)
        {
            foreach (var member in Crowd.MembersOf(source, Sort.Input))
            {
                if (member.TakesTarget)
                {
                    (fieldSensors ??= new())[member.Key] = member.TargetReader(source, name => LoadedBrain.NumberOf(member.Key, name));
                }
                else
                {
                    inputSensors[member.Key] = member.Reader(source, name => LoadedBrain.NumberOf(member.Key, name));
                }
            }
        }

        /// <summary>
        /// Reads an input from a function whenever the agent is due, or a lazy input whenever a choice depends on it.
        /// The function may give no command. Null stops this.
        /// </summary>
        public void SetSensor(string input, Func<float>? read) => Crowd.SetSensor(inputSensors, input, Sort.Input, read);

        /// <summary>Reads a lazy field from a function, whenever a choice depends on it. Null stops this.</summary>
        /// <remarks>For a point or a memory, the <see cref="Target"/> is valid only during the call.</remarks>
        public void SetSensor(string kind, string field, Func<Target, float>? read) =>
            Crowd.SetSensor(fieldSensors ??= new(), $"{kind}.{field}", Sort.Field, read);

        /// <summary>Writes an input, which wakes nobody. From then on the input's sensor is not read.</summary>
        public void Set(string input, float value)
        {
            Check(appetite_crowd_set(CommandHandle, Id, Crowd.Names[input], value));
            inputSensors.Remove(Crowd.Names.KeyOf(Crowd.Names[input]));
        }

        /// <summary>Writes an input as 1 or 0.</summary>
        public void Set(string input, bool value) => Set(input, Flag(value));

        /// <summary>Writes an input by the name of one of its <c>values</c>.</summary>
        public void Set(string input, string value)
        {
            Check(appetite_crowd_set_named(CommandHandle, Id, Crowd.Names[input], Utf8(value)));
            inputSensors.Remove(Crowd.Names.KeyOf(Crowd.Names[input]));
        }

        /// <summary>Writes an input by an enum member's name: <c>HoldFire</c> is <c>hold_fire</c>.</summary>
        public void Set(string input, Enum value) => Set(input, EnumNames.Of(value));

        /// <summary>The name of an input's value. Null if the input has no <c>values</c>, or its number stands for none.</summary>
        public string? GetName(string input)
        {
            Check(appetite_crowd_input_name(CommandHandle, Id, Crowd.Names[input], out uint name));
            return name == 0 ? null : Crowd.Names[name];
        }

        /// <summary>An input as it was last written or read, or its default. A measured one is worked out now, so a sensor cannot ask for it.</summary>
        public float Get(string input)
        {
            uint name = Crowd.Names[input];
            var inputs = LoadedBrain.Inputs;
            for (int index = 0; IsCached && index < inputs.Length; index++)
            {
                if (inputs[index].Name == name)
                {
                    return cachedInputs[index];
                }
            }
            Check(appetite_crowd_get(QueryHandle, Id, name, out float value));
            return value;
        }

        internal void Attach(object? actor)
        {
            Actor = actor;
            if (actor is not null)
            {
                AddSenses(actor);
            }
            if (actor is IPositioned positioned)
            {
                PositionSource = () => positioned.Position;
            }
            if (actor is IFacing looker)
            {
                FacingSource = () => looker.Facing;
            }
            if (actor is IActionHandler handler)
            {
                AddHandler(handler);
            }
        }

        /// <summary>Copies the native crowd's values, after a load, a restore or a change of brain.</summary>
        internal void Sync()
        {
            var info = Query();
            LoadedBrain = Crowd.LoadedBrainOf(info.Brain);
            StepIndex = (int)info.Run.StepIndex;
            position = info.Position;
            isPaused = info.IsPaused != 0;
            SyncFacing();
            SyncOrderedTargets();
        }

        internal void Read()
        {
            foreach (var (name, key, input) in LoadedBrain.Inputs)
            {
                if (!input.IsLazy && !input.IsShared && Crowd.TryRead(inputSensors.GetValueOrDefault(key), out float value))
                {
                    Check(appetite_crowd_set(Crowd.Handle, Id, name, value));
                }
            }
            CacheForSensors();
            if (Crowd.TryRead(PositionSource, out var read) && read != position)
            {
                Move(Crowd.Handle, read);
            }
            ReadFacing();
        }

        internal void CacheForSensors()
        {
            LocateRunTarget();
            var loaded = LoadedBrain;
            if (!loaded.HasLazyValues)
            {
                return;
            }
            Array.Resize(ref cachedInputs, loaded.Inputs.Length);
            for (int index = 0; index < cachedInputs.Length; index++)
            {
                Check(appetite_crowd_get(Crowd.Handle, Id, loaded.Inputs[index].Name, out cachedInputs[index]));
            }
            cachedInfo = Query();
            cachedStepElapsed = cachedInfo.Run.Action == 0 ? 0 : QueryStepElapsed();
            cachedPass = Crowd.SensingPass;
        }

        /// <summary>A lazy value, from the agent's sensor, else the goal's, else the shared target's. With no sensor, the value last set.</summary>
        internal float Fetch(in Sense sense)
        {
            string key = Crowd.Names.KeyOf(sense.Name);
            if (sense.Target == None)
            {
                return inputSensors.GetValueOrDefault(key)?.Invoke() ?? sense.LastSet;
            }
            var kind = Crowd.KindOf(sense.Kind);
            var target = Crowd.Asked = !kind.IsLocatedNatively ? Resolve(kind, sense.Target)
                : (kind.Find(sense.Target) is { } identity ? FindTarget(identity) : null) ?? Crowd.StandIn(kind, sense.Target);
            return fieldSensors?.GetValueOrDefault(LoadedBrain.LazyKeys[LoadedBrain.FieldId(sense.Kind, sense.Name)])?.Invoke(target)
                ?? (target.SensorFor(key) ?? target.Identity.Shared?.SensorFor(key))?.Invoke()
                ?? sense.LastSet;
        }

        private AgentInfo Query()
        {
            var info = Sized<AgentInfo>();
            Check(appetite_crowd_agent(QueryHandle, Id, ref info));
            return info;
        }

        private double QueryStepElapsed()
        {
            Check(appetite_crowd_step_elapsed(QueryHandle, Id, out double seconds));
            return seconds;
        }

        private void Move(Handle handle, Vector3 to)
        {
            Check(appetite_crowd_set_position(handle, Id, to.X, to.Y, to.Z));
            position = to;
        }
    }
}
