#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;
using System.Runtime.InteropServices;
using static Appetite.Native;

namespace Appetite
{
    // Asking the game for values. One sensor that throws is logged, and spoils nothing else.
    public sealed unsafe partial class Crowd
    {
        // The delegate is kept so that its pointer stays valid.
        private static readonly Sensor Callback = Fetch;
        private static readonly IntPtr SensorPointer = Marshal.GetFunctionPointerForDelegate(Callback);

        private readonly Dictionary<Type, SenseMember[]> members = new();
        // Errors are logged after sensing, so that the log may use the crowd.
        private readonly Queue<Exception> sensorErrors = new();

        internal bool IsSensing { get; private set; }

        /// <summary>Goes up each time that sensing begins, so that an agent can tell whether its cached values are current.</summary>
        internal long SensingPass { get; private set; }

        /// <summary>The agent whose lazy value is being fetched.</summary>
        internal Agent? Asker { get; private set; }

        /// <summary>The target that a sensor is being asked about.</summary>
        internal Target? Asked { get; set; }

        /// <summary>Inside a sensor: where that target is.</summary>
        internal static Vector3? AskedPosition
        {
            get
            {
                var positions = Sized<SensePositions>();
                Check(appetite_sense_positions(ref positions));
                return OptionalPoint(positions.HasTarget, positions.Target);
            }
        }

        internal NameChecker NameChecker { get; } = new();

        internal FieldValues FieldValues { get; } = new();

        internal SenseMember[] MembersOf(object source, Sort sort)
        {
            var type = source.GetType();
            if (!members.TryGetValue(type, out var found))
            {
                members[type] = found = SenseMember.Of(type);
                foreach (var member in found)
                {
                    NameChecker.Add(member.Name, sort, member.Title);
                }
            }
            return found;
        }

        /// <summary>Puts a sensor into an agent's or a target's table, or with null removes it.</summary>
        internal void SetSensor<T>(Dictionary<string, T> sensors, string name, Sort sort, T? read) where T : class
        {
            if (read is null)
            {
                sensors.Remove(SenseMember.KeyOf(name));
                return;
            }
            sensors[SenseMember.KeyOf(name)] = read;
            NameChecker.Add(name, sort, "SetSensor");
        }

        /// <summary>Stands for a memory or a point that has no record, for the length of one sensor's call.</summary>
        internal Target StandIn(Kind kind, ulong id)
        {
            var target = kind.StandIn ??= new Target(this, new TargetIdentity(kind, id), null);
            var known = kind.Find(id);
            (target.Identity.Id, target.Identity.Item, target.Identity.FormerPayload) = (id, known?.Item, known?.FormerPayload);
            return target;
        }

        /// <summary>Refuses commands until the result is disposed of.</summary>
        internal SensingScope BeginSensing()
        {
            FieldValues.Refresh(Handle, Names, brains.Values);
            return new(this);
        }

        internal bool TryRead<T>(Func<T>? read, out T value) where T : struct
        {
            value = default;
            if (read is null)
            {
                return false;
            }
            try
            {
                value = read();
                return true;
            }
            catch (Exception error)
            {
                sensorErrors.Enqueue(error);
                return false;
            }
        }

        internal Explanation Explain(Handle handle, Agent agent)
        {
            IntPtr explanation;
            using (BeginSensing())
            {
                agent.CacheForSensors();
                using var userData = new UserData(this);
                Check(appetite_crowd_explain(handle, agent.Id, Callback, userData.Pointer, out explanation));
            }
            return new Explanation(explanation, agent.Brain, ItemOf);
        }

        [MonoPInvokeCallback(typeof(Sensor))]
        private static float Fetch(IntPtr user, Sense* sense)
        {
            var crowd = UserData.Of<Crowd>(user);
            try
            {
                var agent = crowd.Asker = crowd.agents[sense->Agent];
                crowd.FieldValues.Asker = agent.LoadedBrain;
                return agent.Fetch(*sense);
            }
            catch (Exception error)
            {
                crowd.sensorErrors.Enqueue(error);
                return sense->LastSet;
            }
            finally
            {
                crowd.FieldValues.Asker = null;
                (crowd.Asker, crowd.Asked) = (null, null);
            }
        }

        /// <summary>Waits for a tick that has agents, since by then a scene has added its brains.</summary>
        private void CheckNames()
        {
            if (!NameChecker.HasWork || Count == 0)
            {
                return;
            }
            foreach (string warning in NameChecker.TakeWarnings(Handle, Names, brains.Values))
            {
                TryCall(warning, Warn);
            }
        }

        private void ReadDue(nint count)
        {
            for (int index = 0; index < count; index++)
            {
                TryCall(agents[due[index]], agent => agent.Read());
            }
            for (int index = 0; count > 0 && index < targets.Count; index++)
            {
                if (targets[index] is { IsAlive: true, IsDynamic: true, IsMemory: false } target
                    && (target.Owner is null || Array.BinarySearch(due, 0, (int)count, target.Owner.Id) >= 0))
                {
                    TryCall(target, target => target.Read());
                }
            }
        }

        /// <summary>Runs the game's code outside a tick, as a sensor: it may give no command, and what it throws is logged.</summary>
        private void CallAsSensor<T>(T argument, Action<T> call)
        {
            using (BeginSensing())
            {
                TryCall(argument, call);
            }
        }

        /// <summary>Queues what a call throws for the log, such as the refusal of a position that is not finite.</summary>
        private void TryCall<T>(T argument, Action<T> call)
        {
            try
            {
                call(argument);
            }
            catch (Exception error)
            {
                sensorErrors.Enqueue(error);
            }
        }

        internal readonly struct SensingScope : IDisposable
        {
            private readonly Crowd crowd;

            public SensingScope(Crowd crowd)
            {
                this.crowd = crowd;
                crowd.IsSensing = true;
                crowd.SensingPass++;
            }

            public void Dispose()
            {
                crowd.IsSensing = false;
                while (crowd.sensorErrors.TryDequeue(out var error))
                {
                    crowd.Report(error);
                }
            }
        }
    }
}
