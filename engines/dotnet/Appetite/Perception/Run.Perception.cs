#nullable enable

namespace Appetite
{
    // What senses add to a run: the memory of its target, and passing that on.
    public readonly partial struct Run
    {
        /// <summary>What the agent now remembers of the target, in a kind with <c>forget</c> or <c>sight</c>.</summary>
        public Memory? Memory => target is not null && Agent.IsAlive ? Agent.MemoryOf(target.Identity.Kind, target.Id) : null;

        /// <summary>A shout about the target, as <see cref="Agent.Tell(string, object, float)"/>. Does nothing if the action has none.</summary>
        public void Tell(float radius)
        {
            if (target is not null && Agent.IsAlive)
            {
                Agent.Tell(target.Identity.Kind, target.Id, radius);
            }
        }
    }
}
