#nullable enable
using UnityEngine;

namespace Appetite
{
    /// <summary>Ticks the crowd once a frame, ahead of the game's own scripts.</summary>
    [AddComponentMenu(""), DefaultExecutionOrder(-100)]
    internal sealed class Ticker : MonoBehaviour
    {
        public static Ticker Create()
        {
            var holder = new GameObject("Appetite");
            DontDestroyOnLoad(holder);
            return holder.AddComponent<Ticker>();
        }

        void Update()
        {
            // Recompiling during play forgets the statics, and leaves the old ticker behind.
            if (!AppetiteWorld.IsTickedBy(this)) Destroy(gameObject);
            else if (AppetiteWorld.AutoTick && Time.deltaTime > 0 && AppetiteWorld.HasLibrary()) AppetiteWorld.Crowd.Tick(Time.deltaTime);
        }
    }
}
