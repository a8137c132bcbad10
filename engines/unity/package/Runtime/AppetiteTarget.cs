#nullable enable
using UnityEngine;

namespace Appetite
{
    /// <summary>Makes its object something to act on. The <c>[Sense]</c> members of the object's scripts are its fields.</summary>
    [AddComponentMenu("Appetite/Appetite Target")]
    public sealed class AppetiteTarget : CrowdMember
    {
        /// <summary>A kind that a brain declares under <c>targets</c>.</summary>
        [Tooltip("A kind that a brain declares under [targets].")]
        public string kind = "";

        /// <summary>How many agents may claim the target at once. With -1, as the brain says.</summary>
        [Min(-1), Tooltip("How many agents may claim this target at once. With -1, as the brain says.")]
        public int capacity = -1;

        /// <summary>Whether the target is read again as agents think. Turn this off for scenery.</summary>
        [Tooltip("Whether its position and fields are read again as agents think. Turn this off for scenery.")]
        public bool isDynamic = true;

        Target? target;

        /// <summary>The library's target, for its payload, fields and claimants. Null while the component is disabled, or no agent's brain declares the kind.</summary>
        public Target? Target
        {
            get
            {
                AppetiteWorld.ApplyChanges();
                return target is { IsAlive: true } ? target : null;
            }
        }

        internal override void Apply()
        {
            if (target != null && !CanKeep(target)) Leave();
            AppetiteWorld.Crowd.NameChecker.Add(kind, Native.Sort.Kind, $"The AppetiteTarget of {gameObject.name}");
            if (!AppetiteWorld.Brains.Declares(kind) || !isActiveAndEnabled) return;
            if (target is not { IsAlive: true })
            {
                target = AppetiteWorld.Crowd.AddTarget(kind, gameObject, OwnAgent?.Id ?? Id);
                target.PositionSource = PositionSource();
                ForgetScripts();
            }
            target.IsDynamic = isDynamic;
            if (capacity >= 0) target.SetCapacity(capacity);
            foreach (var script in NewScripts()) target.AddSenses(script);
            target.Refresh();
        }

        internal override void Leave() => target?.Dispose();

        Agent? OwnAgent => AppetiteWorld.Crowd.AgentOf(gameObject);

        /// <summary>A target cannot change its kind or its id, nor give up a capacity.</summary>
        bool CanKeep(Target old) => old.Kind == kind && old.Id == (OwnAgent?.Id ?? old.Id) && (capacity >= 0 || old.Capacity == null);
    }
}
