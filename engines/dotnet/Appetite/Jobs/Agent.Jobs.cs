#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using static Appetite.Native;

namespace Appetite
{
    // An agent's waiting orders, its picks and its party.
    public sealed unsafe partial class Agent
    {
        // Null until the first order waits, since most agents never have one.
        private List<TargetIdentity>? orderedTargets;

        /// <summary>Who invited the agent, while it is a guest in a party.</summary>
        public Agent? Leader => Crowd.FindAgent(Progress.Leader);

        internal bool HasOrderedTargets => orderedTargets?.Count > 0;

        internal Progress Progress
        {
            get
            {
                var progress = Sized<Progress>();
                Check(appetite_crowd_progress(QueryHandle, Id, ref progress));
                return progress;
            }
        }

        /// <summary>Gives an order that may have a priority, or wait behind others. The 257th to wait is refused.</summary>
        /// <param name="action">The action, as the brain names it.</param>
        /// <param name="target">The game's object, if the action takes a target.</param>
        /// <param name="priority">An option of another action and a higher priority can win over the order, which then waits to start again.</param>
        /// <param name="isQueued">Whether the order waits behind the agent's other orders, in place of replacing them.</param>
        public void GiveOrder(string action, object? target = null, float? priority = null, bool isQueued = false)
        {
            var options = Sized<OrderOptions>();
            (options.HasPriority, options.Priority) = (Flag(priority.HasValue), priority.GetValueOrDefault());
            options.IsQueued = Flag(isQueued);
            FinishOrderCommand(appetite_crowd_give_order(CommandHandle, Id, Crowd.Names[action], TargetIdFor(action, target), options));
        }

        /// <summary>As <see cref="Cancel"/>, and empties the agent's list of orders too.</summary>
        public void CancelAll() => FinishOrderCommand(appetite_crowd_cancel_all(CommandHandle, Id));

        /// <summary>Gives up a pick, or a place that was taken with <see cref="Claim"/>. Releasing what is not held is fine.</summary>
        public void Release(string kind, object target) =>
            // An object that was removed is held by nobody, but the crowd still checks the kind.
            Check(appetite_crowd_release(CommandHandle, Id, Crowd.Names[kind], Crowd.FindId(kind, target) ?? None));

        /// <summary>The waiting orders, first to last. The one that the agent is running is not among them.</summary>
        public IReadOnlyList<WaitingOrder> GetOrders() => Array.ConvertAll(
            ReadList((Native.WaitingOrder* orders, nint capacity, out nint count) => appetite_crowd_orders(CommandHandle, Id, orders, capacity, out count)),
            order => new WaitingOrder(Crowd, order));

        /// <summary>What the running action still holds for one of its needs.</summary>
        public IReadOnlyList<Target> GetPicks(string label) =>
            ReadList((Pick* picks, nint capacity, out nint count) => appetite_crowd_picks(CommandHandle, Id, picks, capacity, out count))
                .Where(pick => Crowd.Names[pick.Label] == label).Select(Resolve).ToArray();

        /// <summary>All who are left in the agent's party, the agent too, by id. Empty if it is in none.</summary>
        public IReadOnlyList<Agent> GetParty()
        {
            ulong[] ids = ReadList((ulong* agents, nint capacity, out nint count) => appetite_crowd_party(CommandHandle, Id, agents, capacity, out count));
            return Crowd.AgentsOf(ids, ids.Length);
        }

        internal Target Resolve(Pick pick) => Resolve(Crowd.KindOf(pick.Kind), pick.Target);

        /// <summary>A waiting order keeps its target's id in use, so that the order still knows its object if it is dropped.</summary>
        internal void SyncOrderedTargets()
        {
            orderedTargets?.ForEach(identity => identity.Kind.Release(identity));
            orderedTargets?.Clear();
            if (!IsAlive || appetite_crowd_orders(Crowd.Handle, Id, null, 0, out nint count) != Status.ShortBuffer)
            {
                return;
            }
            var orders = stackalloc Native.WaitingOrder[(int)count];
            Check(appetite_crowd_orders(Crowd.Handle, Id, orders, count, out _));
            for (int index = 0; index < count; index++)
            {
                if (orders[index].Target != None)
                {
                    var identity = Crowd.KindOf(orders[index].Kind).Of(orders[index].Target);
                    identity.Uses++;
                    (orderedTargets ??= new()).Add(identity);
                }
            }
        }

        private void FinishOrderCommand(Status status)
        {
            Check(status);
            SyncOrderedTargets();
            Crowd.FinishCommand();
        }
    }
}
