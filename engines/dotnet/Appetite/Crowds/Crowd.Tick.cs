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
        public TickReport Tick(double seconds)
        {
            RefuseInHandler("tick");
            isTicking = true;
            try
            {
                PollBrains();
                CheckSpelling();
                var report = Handle.IsClosed ? default : Decide(seconds);
                Deliver();
                Update((float)seconds);
                Tidy();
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
            _ = Idle;
            nint count = FindDue(seconds);
            return AgentsOf(due, count);
        }

        /// <summary>The first 1,000 options that the last tick could not judge, and why.</summary>
        public IReadOnlyList<InvalidOption> GetInvalid()
        {
            var options = new List<InvalidOption>();
            var it = Sized<Invalid>();
            for (int index = 0; index < invalidCount && appetite_crowd_invalid(Idle, index, ref it) == Status.Ok; index++)
            {
                if (FindAgent(it.Agent) is { } agent)
                {
                    string action = Names[it.Action], message = Text(it.Message);
                    string? kind = agent.Mind.Actions.GetValueOrDefault(action)?.Kind;
                    options.Add(new InvalidOption(agent, action, kind is null ? null : ItemOf(kind, it.Target), message));
                }
            }
            return options;
        }

        private object? ItemOf(string kind, ulong id) => KindOf(Names[kind]).Find(id)?.Item;

        private void RefuseInHandler(string what)
        {
            _ = Idle;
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
            using (Sense())
            {
                ReadDue(FindDue(seconds));
                using var loan = new Loan(this);
                (options.Sensor, options.User) = (SensorPointer, loan.Pointer);
                Check(appetite_crowd_tick(Handle, seconds, options, ref report));
                GoalsSetAside.Clear();
                Collect();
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
            // By index, since a handler may spawn.
            for (int index = 0; index < roster.Count; index++)
            {
                if (roster[index] is { Run: { } run, IsPaused: false })
                {
                    isDelivering = true;
                    Tell(Call.Update, run, default, seconds);
                    isDelivering = false;
                    Deliver();
                }
            }
        }

        private void Tidy()
        {
            roster.RemoveAll(agent => !agent.IsAlive);
            targets.RemoveAll(target => !(target.IsListed = target.IsAlive));
            foreach (var kind in kinds.Values)
            {
                kind.ForgetUnused();
            }
        }
    }
}
