#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Appetite
{
    /// <summary>A component that is in the crowd while it is enabled.</summary>
    /// <remarks>
    /// It joins at the next tick, or when its <c>Agent</c> or <c>Target</c> or the crowd is first read, so its fields can be set after <c>AddComponent</c>.
    /// If one script of its object is destroyed, that script's <c>[Sense]</c> members are still read.
    /// </remarks>
    public abstract class CrowdMember : MonoBehaviour
    {
        /// <summary>Names the component in saves, if set before it joins the crowd. By default components are numbered in order of joining.</summary>
        [Tooltip("Names this in saves. By default components are numbered in order of joining.")]
        public string stableId = "";

        readonly HashSet<MonoBehaviour> knownScripts = new();

        /// <summary>Call this after changing the component's fields from code, or adding a script to the object.</summary>
        public void Refresh() => AppetiteWorld.Refresh(this);

        /// <summary>Adds the component to the crowd, or applies changes to its fields.</summary>
        internal abstract void Apply();

        internal abstract void Leave();

        private protected ulong? Id => stableId == "" ? null : (ulong?)StableId.Of(stableId);

        private protected Func<System.Numerics.Vector3> PositionSource()
        {
            var body = transform;
            return () => body.position.ToNumerics();
        }

        /// <summary>The object's scripts that no earlier call has returned. A script that is missing from the project is skipped.</summary>
        private protected MonoBehaviour[] NewScripts() =>
            Array.FindAll(GetComponents<MonoBehaviour>(), script => script != null && knownScripts.Add(script));

        private protected void ForgetScripts() => knownScripts.Clear();

        private protected void OnEnable() => AppetiteWorld.Add(this);

        private protected void OnDisable() => AppetiteWorld.Remove(this);

        private protected void OnValidate() => AppetiteWorld.RefreshAll();
    }
}
