#nullable enable

namespace Appetite
{
    /// <summary>An order on an agent's list.</summary>
    public sealed class WaitingOrder
    {
        internal WaitingOrder(Crowd crowd, in Native.WaitingOrder order)
        {
            Action = crowd.Names[order.Action];
            TargetId = Native.OptionalId(order.Target);
            Target = TargetId is ulong id ? crowd.KindOf(order.Kind).Find(id)?.Item : null;
            Priority = float.IsNaN(order.Priority) ? null : order.Priority;
        }

        /// <summary>The action.</summary>
        public string Action { get; }

        /// <summary>The game's object, if the action takes a target, even after that target has been removed.</summary>
        public object? Target { get; }

        /// <summary>The target's id.</summary>
        public ulong? TargetId { get; }

        /// <summary>Null if nothing can win over the order.</summary>
        public float? Priority { get; }
    }
}
