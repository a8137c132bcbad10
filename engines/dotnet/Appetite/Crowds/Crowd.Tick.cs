#nullable enable
using System;
using System.Collections.Generic;
using static Appetite.Native;

namespace Appetite
{
    // A tick: read what is due, decide, tell the handlers, update.
    public sealed unsafe partial class Crowd
    {
        private ulong[] due = Array.Empty<ulong>();
        private bool isTicking;
        private int invalidCount;

        /// <summary>The most agents that take a turn in one tick. The others stay due. By default there is no limit.</summary>
        public int? Budget { get; set; }

        /// <summary>Lets every agent that is due take its turn, and updates every running action. Call it once a frame.</summary>
        /// <remarks>
        /// A warm tick makes no garbage, except for a start that has picks or a leader, or whose target is a point or only remembered,
        /// and for reading an enum from a property or a method. Spawning, <c>SetGoals</c>, <c>Explain</c>, snapshots and questions that return lists make some too.
        /// </remarks>
        public TickReport Tick(double seconds)
        {
            RefuseInHandler("tick");
            isTicking = true;
            try
            {
                PollBrains();
                CheckNames();
                var report = Handle.IsClosed ? default : Decide(seconds);
                Deliver();
                Update((float)seconds);
                RemoveDead();
                return report;
            }
            finally
            {
                isTicking = false;
            }
        }

        /// <summary>The agents that the next tick of this length will find due.</summary>
        public IReadOnlyList<Agent> GetDue(double seconds)
        {
            _ = CommandHandle;
            nint count = FindDue(seconds);
            return AgentsOf(due, count);
        }

        /// <summary>The first 1,000 options that the last tick could not judge, and why.</summary>
        public IReadOnlyList<InvalidOption> GetInvalid()
        {
            var options = new List<InvalidOption>();
            var invalid = Sized<Invalid>();
            for (int index = 0; index < invalidCount && appetite_crowd_invalid(CommandHandle, index, ref invalid) == Status.Ok; index++)
            {
                if (FindAgent(invalid.Agent) is { } agent)
                {
                    string action = Names[invalid.Action];
                    string message = Text(invalid.Message);
                    string? kind = agent.LoadedBrain.Actions.GetValueOrDefault(action)?.Kind;
                    options.Add(new InvalidOption(agent, action, kind is null ? null : ItemOf(kind, invalid.Target), message));
                }
            }
            return options;
        }

        internal object? ItemOf(string kind, ulong id) => KindOf(kind).Find(id)?.Item;

        private void RefuseInHandler(string what)
        {
            _ = CommandHandle;
            if (isTicking || isDelivering)
            {
                throw new AppetiteException(Status.Busy, $"a handler cannot {what} its own crowd: do this between ticks");
            }
        }

        private TickReport Decide(double seconds)
        {
            var options = Sized<TickOptions>();
            (options.HasBudget, options.Budget) = (Flag(Budget.HasValue), Math.Max(Budget.GetValueOrDefault(), 0));
            options.Threads = threads?.DangerousGetHandle() ?? IntPtr.Zero;
            var report = Sized<Native.TickReport>();
            using (BeginSensing())
            {
                ReadDue(FindDue(seconds));
                using var userData = new UserData(this);
                options.Sensor = SensorPointer;
                options.User = userData.Pointer;
                Check(appetite_crowd_tick(Handle, seconds, options, ref report));
                DropRemovedTargets();
                TakeEvents();
            }
            invalidCount = (int)report.Invalid;
            if (report.RecordingFailed != 0 && EndRecording() is var status and not Status.Ok)
            {
                Report(LastError(status));
            }
            return new TickReport(report);
        }

        private nint FindDue(double seconds)
        {
            if (due.Length < Count)
            {
                due = new ulong[Count * 2];
            }
            fixed (ulong* first = due)
            {
                Check(appetite_crowd_due(Handle, seconds, first, due.Length, out nint count));
                return count;
            }
        }

        private void Update(float seconds)
        {
            // The loop goes by index, since a handler may spawn.
            for (int index = 0; index < spawnOrder.Count; index++)
            {
                if (spawnOrder[index] is { Run: { } run, IsPaused: false })
                {
                    isDelivering = true;
                    Dispatch(Call.Update, run, default, seconds);
                    FinishUnheardExit(run);
                    isDelivering = false;
                    Deliver();
                }
            }
        }

        private void RemoveDead()
        {
            spawnOrder.RemoveAll(agent => !agent.IsAlive);
            foreach (var kind in kinds.Values)
            {
                kind.ForgetUnused();
            }
            SweepRemembered();
        }
    }
}
